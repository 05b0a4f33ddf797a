// The parallax tier at a pixel, for both the compute and the fragment pass.

#ifndef INTERIORS_PARALLAX
#define INTERIORS_PARALLAX

#include "interiors/parallax_tier.glsl"
#include "interiors/tier_output.glsl"

// Whether a pixel's room has any weight in the parallax tier.
bool is_in_parallax_tier(ivec2 pixel) {
    uint room = room_at_pixel(pixel);
    return room != NONE && room_light_at(room).tiers[TIER_PARALLAX] > 0.0;
}

// The pre-exposed radiance that the parallax tier adds to a pixel.
vec3 shade_parallax(ivec2 pixel) {
    RoomRay ray = ray_in_last_bay(pixel_room_ray(pixel), pixel);
    TierResult result = parallax_tier(ray);
    return store_tier(TIER_PARALLAX, pixel, ray, result);
}

#endif
