#version 460
// The parallax tier, over its list of pixels.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/parallax.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (interior_pixel(TIER_PARALLAX, thread, pixel)) add_interior(TIER_PARALLAX, thread, shade_parallax(pixel));
}
