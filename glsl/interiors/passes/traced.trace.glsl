#version 460
// The traced tier.
#include "common/bindings.glsl"
#include "common/launch.glsl"
const bool IS_PLAIN = false;
#include "interiors/traced.glsl"
