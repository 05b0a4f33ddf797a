// Stores a finished pixel: its radiance, its AOVs, and the distance that its motion vector is for.

#ifndef RENDER_AOVS
#define RENDER_AOVS

#include "interiors/interiors.glsl"
#include "render/frame.glsl"

GpuAovs window_aovs(WindowHit hit, SeenPoint seen, vec3 tiers) {
    uint bits = AOV_PANE | (hit.layers.frame.coverage < 0.5 ? AOV_GLASS : 0u) | (is_furniture(seen.thing) ? AOV_FURNITURE : 0u);
    return GpuAovs(seen.distance, hit.ray.room.id, packUnorm4x8(vec4(tiers, 0.0)) | bits);
}

// The room that the eye is in counts as seen through glass.
GpuAovs inside_aovs(SeenPoint seen) {
    return GpuAovs(seen.distance, room_at(eye_room()).id, 255u << 8u * TIER_TRACED | AOV_PANE | AOV_GLASS | (is_furniture(seen.thing) ? AOV_FURNITURE : 0u));
}

// The sky that the eye sees directly. It is black where it is left out.
vec3 background(vec3 direction) {
    return frame.matte_image != NONE ? vec3(0.0) : visible_sky(interiors.sky, direction);
}

void store_matte(ivec2 pixel, float coverage) {
    if (frame.matte_image != NONE) imageStore(half_images[frame.matte_image], pixel, vec4(coverage));
}

// `motion_distance` is how far away whatever dominates the pixel is; 0 for the sky.
void store_radiance(ivec2 pixel, vec3 radiance, float motion_distance) {
    // One sample that is not finite would leave a white dot in the mean, and on an H100 `reference` gives about one in
    // three million. The bits are compared, since a compiler may assume that no float is NaN.
    if ((floatBitsToUint(radiance.r + radiance.g + radiance.b) & 0x7FFFFFFFu) >= 0x7F800000u) radiance = vec3(0.0);
    imageStore(half_images[frame.radiance_image], pixel, min(vec4(radiance * frame.exposure, motion_distance), BRIGHTEST));
}

void store_pixel(ivec2 pixel, vec3 radiance, float motion_distance, GpuAovs aovs) {
    store_radiance(pixel, radiance, motion_distance);
    if (frame.aovs != Address(0u)) Aovs(frame.aovs).at[pixel_index(pixel)] = aovs;
}

#endif
