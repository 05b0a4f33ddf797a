#version 460
// The traced tier.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/traced.glsl"
