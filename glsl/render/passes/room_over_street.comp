#version 460
// Puts the room that the eye is in over the finished street.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    InsidePixel inside = inside_at(pixel);
    vec4 street = imageLoad(half_images[frame.radiance_image], pixel);
    vec3 radiance = inside.radiance + inside.transparency * street.rgb / frame.exposure;
    if (inside.seen.distance < 0.0) store_radiance(pixel, radiance, street.a);
    else store_pixel(pixel, radiance, inside.seen.distance, inside_aovs(inside.seen));
}
