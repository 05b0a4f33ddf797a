#version 460
// The parallax tier, over its list of pixels.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/parallax.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (interior_pixel(TIER_PARALLAX, thread, pixel)) store_interior(pixel, shade_parallax(pixel));
}
