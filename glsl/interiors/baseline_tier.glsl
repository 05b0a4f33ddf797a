// Draws a published method in place of the parallax tier. `args` is one of the BASELINE_ constants.

#ifndef INTERIORS_BASELINE_TIER
#define INTERIORS_BASELINE_TIER

#include "interiors/parallax.glsl"
#include "interiors/baselines.glsl"

TABLE(Baselines, GpuBaseline);

vec2 baseline_fetch_pair(GpuBaseline room, ivec2 texel) {
    return unpackUnorm4x8(Uints(room.pairs).at[uint(texel.y) * room.texels + uint(texel.x)]).xy;
}

float baseline_fetch_whole_depth(GpuBaseline room, ivec2 texel) {
    return Floats(room.whole_depth).at[uint(texel.y) * room.texels + uint(texel.x)];
}

RoomSample read_sheet(GpuBaseline room, SheetHit hit, RoomRay ray, GpuRoomLight light) {
    float level = log2(max(footprint_in_room(ray, hit.distance) * float(room.texels) / hit.metres, 1.0));
    RoomSample seen = black_sample(ray.origin + ray.direction * hit.distance, vec3(0.0, 1.0, 0.0));
#define READ(channel) textureLod(texture_arrays[nonuniformEXT(room.sheets)], vec3(hit.uv, (channel) * SHEETS + hit.sheet), level).rgb
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(light.terms, term)) seen.terms[term] = READ(term);
    }
    seen.bounced_share = bake_of(ray.room).bounced_share;
    if (is_sunlit(light) || has_side_light(light)) {
        seen.albedo = READ(CHANNEL_ALBEDO);
        seen.normal = normalize(2.0 * READ(CHANNEL_NORMAL) - vec3(1.0, 0.999, 1.0));
    }
#undef READ
    return seen;
}

void run(uint thread) {
    // Metres by which a march towards the sun starts clear of a sheet's coarse surface.
    const float SUN_CLEARANCE = 0.05;
    ivec2 pixel;
    if (!interior_pixel(TIER_PARALLAX, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    GpuBake bake = bake_of(ray.room);
    GpuRoomLight light = room_light_at(ray.window.room);
    GpuBaseline room = Baselines(bake.baseline).at[0];
    FarHit shell = far_shell(bake.far, ray.origin, ray.direction);
    SheetHit hit;
    if (args == BASELINE_CLASSIC) hit = classic_hit(room, ray.origin, ray.direction, shell.distance);
    else if (args == BASELINE_SINGLE) hit = single_hit(room, ray.origin, ray.direction, shell.distance);
    else hit = dual_hit(room, ray.origin, ray.direction, shell.distance);

    RoomSample seen;
    if (hit.distance < 0.0) {
        seen = far_sample(ray, light, ray.origin, ray.direction, shell, footprint_in_room(ray, shell.distance));
    } else {
        seen = read_sheet(room, hit, ray, light);
        // The picture of the whole room shows both furniture and shell.
        seen.is_furniture = args == BASELINE_DUAL || (args == BASELINE_SINGLE && hit.distance < shell.distance - 0.1);
    }
    Sunbeam beam = sunbeam_at(ray, light, seen.position, seen.normal, footprint_in_room(ray, distance(ray.origin, seen.position)));
    // With one picture of the room, the furniture casts no shadow in the sun.
    seen.sun_lux = args == BASELINE_DUAL ? past_bricks(bake, beam, seen, seen.is_furniture ? SUN_CLEARANCE : 0.0) : beam.lux;
    TierResult result = TierResult(weigh_sample(ray, light, seen), dot(seen.position - ray.origin, ray.direction), seen.is_furniture);
    if (seen.head_on != vec3(0.0)) {
        FarGloss gloss = far_gloss(ray, light, seen, -ray.direction);
        result.light += gloss.glints + gloss.blurred;
    }
    add_interior(TIER_PARALLAX, thread, store_tier(TIER_PARALLAX, pixel, ray, light, result));
}

#endif
