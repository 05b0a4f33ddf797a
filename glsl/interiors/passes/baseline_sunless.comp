#version 460
// A published method, for frames in which no room has sun.
#define SUNLESS
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint
#include "common/launch.glsl"
#include "interiors/baseline_tier.glsl"
