#version 460
// The near tier for rooms without gloss and motion. Their code would hold registers even unused.
#include "common/bindings.glsl"
#include "common/launch.glsl"
const bool IS_PLAIN = true;
#include "interiors/traced.glsl"
