// Draws a published method in place of the parallax tier. `args` is one of the BASELINE_ constants.

#ifndef INTERIORS_BASELINE_TIER
#define INTERIORS_BASELINE_TIER

#include "interiors/baseline_sample.glsl"

// One depth pair leaves holes in furniture that stands behind other furniture, and they show the unlit wall within it.
// A port would paint that over, so it is given the room's mean light along the ray.
void fill_buried(inout RoomSample seen, RoomRay ray, uint terms) {
    const vec2 BURIED = vec2(0.005, 0.03); // its light over that mean
    // A wall in the open may well get none of one term, so all must be dark.
    vec3 usual[TERM_SCREENS];
    float brightest = 0.0;
    for (uint term = 0u; term < TERM_SCREENS; term++) {
        usual[term] = has_term(terms, term) ? read_flat(bake_of(ray.room), term, ray.origin, ray.direction) : vec3(0.0);
        brightest = max(brightest, luminance(seen.terms[term]) / (luminance(usual[term]) + 1e-9));
    }
    for (uint term = 0u; term < TERM_SCREENS; term++) seen.terms[term] += usual[term] * (1.0 - smoothstep(BURIED.x, BURIED.y, brightest));
}

void run(uint thread) {
    // Metres by which a march towards the sun starts clear of a sheet's coarse surface.
    const float SUN_CLEARANCE = 0.05;
    ivec2 pixel;
    if (!interior_pixel(TIER_PARALLAX, thread, pixel)) return;
    RoomRay ray = ray_in_last_bay(pixel_room_ray(pixel), pixel);
    SheetHit hit = baseline_hit(args, ray);
    reload_records(ray);
    GpuBake bake = bake_of(ray.room);
    GpuRoomLight light = room_light_at(ray.bay);
    FarHit shell = far_shell(bake.far, ray.origin, ray.direction);

    RoomSample seen;
    if (hit.distance < 0.0) {
        seen = far_sample(ray, light, ray.origin, ray.direction, shell, footprint_in_room(ray, shell.distance));
        fill_buried(seen, ray, light.terms);
    } else {
        seen = read_sheet(baseline_of(ray.room), hit, ray, light, is_sunlit(light) || has_side_light(light));
        // The picture of the whole room shows both furniture and shell.
        seen.is_furniture = args == BASELINE_DUAL || (args == BASELINE_SINGLE && hit.distance < shell.distance - 0.1);
    }
    Sunbeam beam = sunbeam_at(ray, light, seen.position, seen.normal, footprint_in_room(ray, distance(ray.origin, seen.position)));
    // With one picture of the room, the furniture casts no shadow in the sun.
    seen.sun_lux = args == BASELINE_DUAL ? past_bricks(bake, beam, seen.position + seen.normal * SUN_CLEARANCE * float(seen.is_furniture)) : beam.lux;
    Daylight daylight = daylight_at(ray, light, seen.position, seen.normal);
    vec3 other = other_daylight(ray, light, daylight, seen);
    TierResult result = TierResult(weigh_sample(ray, light, seen, daylight, other), dot(seen.position - ray.origin, ray.direction), uint(seen.is_furniture) + SEEN_MIRROR);
    if (seen.head_on != vec3(0.0)) {
        FarGloss gloss = far_gloss(ray, light, seen, daylight, other, -ray.direction);
        result.light += gloss.glints + gloss.blurred;
    }
    store_interior(pixel, store_tier(TIER_PARALLAX, pixel, ray, result));
}

#endif
