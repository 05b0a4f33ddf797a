#version 460
// The near tier.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
const bool IS_PLAIN = false;
#include "bound/traced.glsl"
