#version 460
// The near tier for rooms without gloss and motion. Their code would hold registers even unused.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
const bool IS_PLAIN = true;
#include "bound/traced.glsl"
