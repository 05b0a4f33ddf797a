#version 460
// The near tier without gloss and motion, for frames in which no room has sun.
#define SUNLESS
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
const bool IS_PLAIN = true;
#include "bound/traced.glsl"
