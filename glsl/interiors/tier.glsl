// What the tiers share: the sun's path through the windows, and how a sample is lit and stored.

#ifndef INTERIORS_TIER
#define INTERIORS_TIER

#include "interiors/window.glsl"
#include "interiors/baked_room.glsl"
#include "interiors/light_volume.glsl"

// A pass that defines SUNLESS is compiled without the sun, whose code would hold registers even unused.
bool is_sunlit(GpuRoomLight light) {
#ifdef SUNLESS
    return false;
#else
    return light.sun_bounce.r > 0.0;
#endif
}

RoomSample front_wall(GpuBake bake, vec3 position, uint terms) {
    RoomSample seen = lit_front(bake, position, terms);
    for (uint term = 0u; term < TERMS; term++) seen.terms[term] *= FRONT_WALL_ALBEDO;
    seen.albedo = FRONT_WALL_ALBEDO;
    return seen;
}

// The sun's path to a point through a window, in room space. It ignores furniture, which each tier tests in
// its own way.
struct Sunbeam {
    vec3 to_sun;
    float reach;
    vec3 share;
};

Sunbeam sunbeam_at(RoomRay ray, GpuRoomLight light, RoomSample seen, float width) {
    Sunbeam beam = Sunbeam(room_direction(ray.room, interiors.sky.to_sun), 0.0, vec3(0.0));
    if (!is_sunlit(light) || dot(seen.normal, beam.to_sun) <= 0.0) return beam;
    Exit exit = find_exit(ray.room, seen.position, beam.to_sun);
    if (exit.window == NONE) return beam;
    vec2 uv = window_uv(window_at(exit.window), seen.position + beam.to_sun * exit.distance);
    beam.reach = exit.clear_distance;
    beam.share = window_sunlit(exit.window, uv) * sunbeam_transparency(ray.room, exit, seen.position, beam.to_sun, width);
    return beam;
}

// What a tier found along a pixel's ray.
struct TierResult {
    vec3 radiance; // cd/m²
    vec3 lamps;    // for the AOV
    float distance; // in room space, from the ray's origin
    bool is_furniture;
};

// Corrects the daylight weights for depth in the room. Daylight is baked for a uniform sky and no glass, but
// the back of a room sees only sky near the horizon, squarely through the pane, and the front mostly sees
// steeper light. `sine` is the sine of the elevation of the window's top, seen from a third of the way up a
// wall. The constants are fitted to the path tracer.
void grade_daylight(inout GpuRoomLight light, float room_height, vec3 position) {
    float head = 0.65 * room_height, sine = head * inversesqrt(head * head + position.z * position.z);
    float lowness = min(1.45 * (0.82 - sine), 0.75), through_glass = 1.0 + 0.15 * lowness;
    light.weights[TERM_SKY] = max(mix(light.weights[TERM_SKY], light.low_sky, lowness), 0.0) * through_glass;
    light.weights[TERM_GROUND] *= through_glass;
}

// `share` is how much of the point's light reaches the eye.
void add_sample(inout TierResult result, RoomRay ray, GpuRoomLight light, RoomSample seen, vec3 share) {
    vec3 sunlight = vec3(0.0);
    if (is_sunlit(light)) {
        vec3 to_sun = room_direction(ray.room, interiors.sky.to_sun);
        sunlight = interiors.sky.sun_lux * seen.sun_visibility * max(dot(seen.normal, to_sun), 0.0)
            + light.sun_bounce * bounced_sunlight(bake_of(ray.room), to_sun, seen.position, seen.normal);
    }
    grade_daylight(light, ray.size.y, seen.position);
    result.radiance += share * room_radiance(seen, light, ray.room.tint, sunlight);
    result.lamps += share * (seen.terms[TERM_LAMPS] + seen.terms[TERM_SCREENS]);
}

uint heaviest_tier(vec3 weights) {
    return weights.x >= max(weights.y, weights.z) ? TIER_TRACED : weights.y >= weights.z ? TIER_PARALLAX : TIER_FLAT;
}

// Returns the pre-exposed radiance that this tier adds to the pixel, and records the point seen for the AOVs
// and TAA.
vec3 store_tier(uint tier, ivec2 pixel, RoomRay ray, GpuRoomLight light, TierResult seen) {
    vec3 radiance = seen.radiance * interiors.exposure, lamps = seen.lamps;
    float distance = seen.distance;

    uint index = interior_pixel_index(pixel);
    if (ray.room.faces_several_ways != 0u) {
        GpuBeyond beyond = Beyonds(interiors.view.beyond).at[index];
        if (distance >= beyond.distance) {
            radiance = unpack_colour(beyond.radiance);
            lamps = vec3(0.0);
            distance = beyond.distance;
            seen.is_furniture = false;
        }
    }
    float weight = light.tiers[tier];
    if (tier == heaviest_tier(light.tiers)) {
        // The flat tier has no depth, and gives the pane's.
        SeenPoints(interiors.view.seen).at[index] = GpuSeen(ray.distance + (tier == TIER_FLAT ? 0.0 : distance * ray.room.scale), uint(seen.is_furniture));
    }
    add_to_lamps_aov(pixel, lamps * weight);
    return min(radiance, BRIGHTEST) * weight;
}

// Lights and stores a tier's result where that is a single sample.
vec3 finish_tier(uint tier, ivec2 pixel, RoomRay ray, GpuRoomLight light, RoomSample seen) {
    TierResult result = TierResult(vec3(0.0), vec3(0.0), dot(seen.position - ray.origin, ray.direction), seen.is_furniture);
    add_sample(result, ray, light, seen, vec3(1.0));
    return store_tier(tier, pixel, ray, light, result);
}

void add_interior(uint list, uint thread, vec3 radiance) {
    uint entry = Uints(interiors.view.lists[list]).at[thread];
    ivec2 pixel = unpack_pixel(entry);
    if (entry >= ENTRY_IS_SHARED) radiance += imageLoad(half_images[interiors.view.tiers_image], pixel).rgb;
    imageStore(half_images[interiors.view.tiers_image], pixel, vec4(radiance, 0.0));
}

#endif
