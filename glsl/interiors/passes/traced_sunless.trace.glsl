#version 460
// The traced tier, for frames in which no room has sun.
#define SUNLESS
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/traced.glsl"
