#version 460
// Turns the visibility buffer into the G-buffer.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/g_buffer.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    vec3 direction = pixel_ray(pixel);
    store_surface(pixel, visible_hit(pixel, direction), direction);
}
