#version 460
// A published method, in the place of the parallax tier.
#include "bound/bindings.glsl"
#define ARGS uint
#include "bound/launch.glsl"
#include "bound/baseline.glsl"
