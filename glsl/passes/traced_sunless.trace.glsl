#version 460
// The near tier, for frames in which no room has sun.
#define SUNLESS
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
const bool IS_PLAIN = false;
#include "bound/traced.glsl"
