#version 460
// The traced tier.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/traced.glsl"
