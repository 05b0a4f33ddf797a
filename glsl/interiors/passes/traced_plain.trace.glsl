#version 460
// The traced tier for rooms without layered materials and motion, whose code would take registers even when unused.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#define PLAIN_ROOMS
#include "interiors/traced.glsl"
