#version 460
// The parallax tier, for frames in which no room has sun.
#define SUNLESS
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/parallax.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (tier_pixel(TIER_PARALLAX, thread, pixel)) add_interior(TIER_PARALLAX, thread, shade_parallax(pixel));
}
