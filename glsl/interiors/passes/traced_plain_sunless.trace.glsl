#version 460
// The traced tier without layered materials and motion, for frames in which no room has sun.
#define SUNLESS
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#define PLAIN_ROOMS
#include "interiors/traced.glsl"
