// How a tier's result is stored.

#ifndef INTERIORS_TIER_OUTPUT
#define INTERIORS_TIER_OUTPUT

#include "interiors/pixels.glsl"
#include "interiors/tier.glsl"

// Whether a pixel's ray leaves by a second window before it meets what lies at `distance`.
bool sees_through(ivec2 pixel, RoomRay ray, float distance) {
    return ray.room.faces_several_ways != 0u && distance >= Beyonds(interiors.view.beyond).at[interior_pixel_index(pixel)].distance;
}

// Returns the pre-exposed radiance that this tier adds to the pixel, and records the point seen for the AOVs
// and TAA.
vec3 store_tier(uint tier, ivec2 pixel, RoomRay ray, TierResult seen, bool shows_beyond) {
    vec3 radiance = seen.light[0] * ray.room.tint * interiors.exposure, lamps = seen.light[1];
    float distance = seen.distance;

    if (shows_beyond) {
        GpuBeyond beyond = Beyonds(interiors.view.beyond).at[interior_pixel_index(pixel)];
        radiance = unpack_colour(beyond.radiance);
        lamps = vec3(0.0);
        distance = beyond.distance;
        seen.thing = SEEN_SHELL;
    }
    vec3 tiers = tiers_at(pixel);
    float weight = tiers[tier];
    if (tier == heaviest_tier(tiers)) {
        // The flat tier has no depth, and gives the pane's.
        store_seen(pixel, SeenPoint(ray.distance + (tier == TIER_FLAT ? 0.0 : distance * ray.room.scale), seen.thing));
    }
    add_to_lamps_aov(pixel, lamps * weight);
    return min(radiance, BRIGHTEST) * weight;
}

vec3 store_tier(uint tier, ivec2 pixel, RoomRay ray, TierResult seen) {
    return store_tier(tier, pixel, ray, seen, sees_through(pixel, ray, seen.distance));
}

void store_interior(ivec2 pixel, vec3 radiance) {
    imageStore(half_images[interiors.view.tiers_image], pixel, vec4(radiance, 0.0));
}

#endif
