#version 460
// The flat tier, over its list of pixels.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/flat_tier.glsl"
#include "interiors/tier_output.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!interior_pixel(TIER_FLAT, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    GpuRoomLight light = room_light_at(ray.window.room);
    TierResult result = flat_tier(ray, light);
    // The parallax tier may be writing `tiers_image` now, so this tier uses the output image, which is not
    // yet needed.
    imageStore(half_images[interiors.host.radiance_image], pixel, vec4(store_tier(TIER_FLAT, pixel, ray, result), 0.0));
}
