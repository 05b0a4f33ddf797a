// Ending a pixel: its radiance, and what the AOVs and TAA want to know of it.

#ifndef BOUND_FACTS
#define BOUND_FACTS

#include "bound/window.glsl"

GpuPixelFacts window_facts(RoomRay ray, WindowLayers layers, GpuSeen seen, vec3 tiers) {
    uint bits = FACT_PANE | (layers.frame.coverage < 0.5 ? FACT_GLASS : 0u) | (seen.is_furniture != 0u ? FACT_FURNITURE : 0u);
    return GpuPixelFacts(seen.distance, ray.room.id, packUnorm4x8(vec4(tiers, 0.0)) | bits);
}

// `motion_distance` is how far away whatever dominates the pixel is; 0 for the sky.
void store_pixel(ivec2 pixel, vec3 radiance, float motion_distance, GpuPixelFacts facts) {
    vec4 exposed = min(vec4(radiance * frame.exposure, motion_distance), BRIGHTEST);
    imageStore(half_images[frame.pixels.radiance_image], pixel, exposed);
    PixelFacts(frame.pixels.facts).at[pixel_index(pixel)] = facts;
}

Finish bar_finish(RoomRay ray, FrameLayer bars, vec3 face) {
    return Finish(bars.albedo, bars.roughness, bars.metallic, leant(ray.room, ray.window, face, bars.bar_slope));
}

#endif
