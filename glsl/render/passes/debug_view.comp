#version 460
// Carries a debug view on over all that is not a room. Beside a room's light term, the outdoors is only dimmed.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"

void run(uint thread) {
    const float DIMMED = 0.06;
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    PixelGeometry geometry = geometry_at(pixel);
    if (geometry.window != NONE && frame.has_rooms != 0u) return;
    vec4 shaded = imageLoad(half_images[frame.radiance_image], pixel);
    vec3 colour = interiors.debug_view < DEBUG_OFF ? shaded.rgb * DIMMED : vec3(0.0);
    if (interiors.debug_view > DEBUG_OFF && geometry.distance > 0.0) {
        Material material = geometry.window == NONE ? stored_material(pixel) : Material(vec3(0.0), 0.0, 0.0, unpack_direction(geometry.normal));
        colour = debug_colour(geometry.distance, material.normal, material.albedo, -1.0);
    }
    imageStore(half_images[frame.radiance_image], pixel, vec4(colour, shaded.a));
}
