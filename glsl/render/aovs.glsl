// Stores a finished pixel: its radiance, its AOVs, and the distance that TAA reprojects it from.

#ifndef RENDER_AOVS
#define RENDER_AOVS

#include "interiors/interiors.glsl"
#include "render/frame.glsl"

// Of a pixel that is neither sky nor glass.
Material stored_material(ivec2 pixel) {
    GpuSurface stored = Surfaces(frame.g_buffer.surfaces).at[pixel_index(pixel)];
    vec2 surface = unpackUnorm2x16(stored.roughness_metallic);
    return Material(unpack_colour(stored.albedo), surface.x, surface.y, unpack_direction(stored.normal));
}

GpuAovs window_aovs(WindowHit hit, GpuSeen seen, vec3 tiers) {
    uint bits = AOV_PANE | (hit.layers.frame.coverage < 0.5 ? AOV_GLASS : 0u) | (seen.is_furniture != 0u ? AOV_FURNITURE : 0u);
    return GpuAovs(seen.distance, hit.ray.room.id, packUnorm4x8(vec4(tiers, 0.0)) | bits);
}

// `motion_distance` is how far away whatever dominates the pixel is; 0 for the sky.
void store_pixel(ivec2 pixel, vec3 radiance, float motion_distance, GpuAovs aovs) {
    vec4 exposed = min(vec4(radiance * frame.exposure, motion_distance), BRIGHTEST);
    imageStore(half_images[frame.radiance_image], pixel, exposed);
    Aovs(frame.aovs).at[pixel_index(pixel)] = aovs;
}

#endif
