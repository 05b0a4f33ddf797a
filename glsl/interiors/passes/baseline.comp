#version 460
// A published method, in the place of the parallax tier.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint
#include "common/launch.glsl"
#include "interiors/baseline_tier.glsl"
