#version 460
// The `raster` baseline's shading for frames in which nothing shines into the rooms.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#define SUNLESS
#include "interiors/raster_shading.glsl"
