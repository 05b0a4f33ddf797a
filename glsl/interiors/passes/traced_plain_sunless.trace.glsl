#version 460
// The traced tier without gloss and motion, for frames in which no room has sun.
#define SUNLESS
#include "common/bindings.glsl"
#include "common/launch.glsl"
const bool IS_PLAIN = true;
#include "interiors/traced.glsl"
