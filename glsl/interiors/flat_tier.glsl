// The farthest tier: the room's mean light along a ray, with no march.

#ifndef INTERIORS_FLAT_TIER
#define INTERIORS_FLAT_TIER

#include "interiors/lamp_map.glsl"
#include "interiors/tier.glsl"

TierResult flat_tier(RoomRay ray, GpuRoomLight light) {
    GpuBake bake = bake_of(ray.room);
    // The table of a bay is that of an endless floor.
    FarHit shell = far_box_exit(vec3(ray.room.floor == NONE ? ray.size.x : ENDLESS_FLOOR, ray.size.yz), ray.origin, ray.direction);
    RoomSample seen = black_sample(ray.origin + ray.direction * shell.distance, far_normal(shell.face));
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(light.terms, term)) seen.terms[term] = read_flat(bake, term, ray.origin, ray.direction);
    }
    if (has_term(light.terms, TERM_LAMPS)) seen.terms[TERM_LAMPS] = sharpen_lamps(bake, seen.terms[TERM_LAMPS], ray, -seen.position.z);
    seen.bounced_share = bake.bounced_share;
    TierResult result = TierResult(mat2x3(0.0), shell.distance, SEEN_SHELL);
    if (is_sunlit(light) || has_side_light(light)) seen.albedo = read_flat(bake, CHANNEL_ALBEDO, ray.origin, ray.direction);
    if (is_sunlit(light)) {
        // The sun's patch is computed for an empty box, and the flat table corrects it for the furniture.
        Sunbeam beam = sunbeam_at(ray, light, seen.position, seen.normal, footprint_in_room(ray, shell.distance));
        seen.sun_lux = beam.lux * read_flat_sun(bake, FLAT_SUN_PATCH, beam.to_sun, ray.direction) / max(seen.albedo, 1e-3);
        vec3 lux_on_front = light.sun_bounce / (daylight_gain(ray.room) * sides_gain(bake.bounces[BY_DAY], ray.room));
        result.light[0] = lux_on_front * read_flat_sun(bake, FLAT_SUN_REST, beam.to_sun, ray.direction) / PI;
    }
    if (ray.room.floor != NONE) seen.position.x -= ray.size.x * round(seen.position.x / ray.size.x);
    result.light = filtered(result.light + weigh_sample(ray, light, seen), variation_of_shares(ray.room, kind_of(ray.room).varied_shares));
    return result;
}

#endif
