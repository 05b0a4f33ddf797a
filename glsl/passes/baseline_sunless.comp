#version 460
// A published method, for frames in which no room has sun.
#define SUNLESS
#include "bound/bindings.glsl"
#define ARGS uint
#include "bound/launch.glsl"
#include "bound/baseline.glsl"
