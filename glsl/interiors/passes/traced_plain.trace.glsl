#version 460
// The traced tier for rooms without gloss and motion, whose code would take registers even when unused.
#include "common/bindings.glsl"
#include "common/launch.glsl"
const bool IS_PLAIN = true;
#include "interiors/traced.glsl"
