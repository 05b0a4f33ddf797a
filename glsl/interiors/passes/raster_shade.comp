#version 460
// The `raster` baseline's shading, in the place of the parallax tier.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/raster_shading.glsl"
