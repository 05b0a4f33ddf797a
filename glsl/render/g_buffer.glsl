// Writes the G-buffer.

#ifndef RENDER_G_BUFFER
#define RENDER_G_BUFFER

#include "render/outdoor_surface.glsl"

void store_surface(ivec2 pixel, Hit hit, vec3 direction) {
    PixelGeometry geometry = PixelGeometry(0.0, NONE, 0u);
    if (hit.distance > 0.0) {
        OutdoorSurface surface = outdoor_surface(hit, direction, footprint_at(hit.distance));
        geometry = PixelGeometry(hit.distance, surface.window, pack_direction(surface.face_normal));
        if (surface.window == NONE) {
            Material material = surface.material;
            uvec2 steps = uvec2(clamp(vec2(material.roughness, material.metallic), 0.0, 1.0) * vec2(1023.0, 63.0) + 0.5);
            uint finish = steps.x | steps.y << 10 | (hit.instance < frame.first_vehicle ? NO_VEHICLE : min(hit.instance - frame.first_vehicle, NO_VEHICLE)) << 16;
            Surfaces(frame.g_buffer.surfaces).at[pixel_index(pixel)] =
                GpuSurface(pack_direction(material.normal), pack_colour(material.albedo), finish, pack_colour(surface.emission * frame.exposure));
        }
    }
    imageStore(float_images[frame.g_buffer.distance_image], pixel, vec4(geometry.distance));
    imageStore(id_images[frame.g_buffer.window_image], pixel, uvec4(geometry.window));
    imageStore(id_images[frame.g_buffer.normal_image], pixel, uvec4(geometry.normal));
}

#endif
