// What a published method finds along a ray. `method` is one of the BASELINE_ constants.

#ifndef INTERIORS_BASELINE_SAMPLE
#define INTERIORS_BASELINE_SAMPLE

#include "interiors/parallax.glsl"
#include "interiors/baselines.glsl"

TABLE(Baselines, GpuBaseline);

vec2 baseline_fetch_pair(GpuBaseline room, ivec2 texel) {
    count_step();
    return unpackUnorm4x8(Uints(room.pairs).at[uint(texel.y) * room.texels + uint(texel.x)]).xy;
}

float baseline_fetch_whole_depth(GpuBaseline room, ivec2 texel) {
    count_step();
    return Floats(room.whole_depth).at[uint(texel.y) * room.texels + uint(texel.x)];
}

RoomSample read_sheet(GpuBaseline room, SheetHit hit, RoomRay ray, GpuRoomLight light, bool needs_albedo) {
    float level = log2(max(footprint_in_room(ray, hit.distance) * float(room.texels) / hit.metres, 1.0));
    RoomSample seen = black_sample(ray.origin + ray.direction * hit.distance, vec3(0.0, 1.0, 0.0));
#define READ(channel) textureLod(texture_arrays[nonuniformEXT(room.sheets)], vec3(hit.uv, (channel) * SHEETS + hit.sheet), level).rgb
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(light.terms, term)) seen.terms[term] = READ(term);
    }
    seen.bounced_share = bake_of(ray.room).bounced_share;
    if (needs_albedo || is_varied(ray.room)) {
        seen.albedo = READ(CHANNEL_ALBEDO);
        seen.normal = normalize(2.0 * READ(CHANNEL_NORMAL) - vec3(1.0, 0.999, 1.0));
    }
#undef READ
    if (!is_varied(ray.room)) return seen;
    // The room's colours tint its bounced light alone, and the sheets do not keep that apart.
    if (has_term(light.terms, TERM_LAMPS)) {
        GpuBake bake = bake_of(ray.room);
        vec3 bounced = seen.albedo / PI * irradiance_at(bake, light_place(bake, seen.position, seen.normal), TERM_LAMPS);
        seen.bounced_share = min(luminance(bounced) / (luminance(seen.terms[TERM_LAMPS]) + 1e-9), 1.0);
    }
    vary_sample(seen, baked_variation(ray.room, likeness_to_classes(ray.room, seen.albedo)));
    return seen;
}

GpuBaseline baseline_of(GpuRoom room) {
    return Baselines(bake_of(room).baseline).at[0];
}

SheetHit baseline_hit(uint method, RoomRay ray) {
    float exit = far_box_exit(ray.size, ray.origin, ray.direction).distance;
    if (method == BASELINE_CLASSIC) return classic_hit(baseline_of(ray.room), ray.origin, ray.direction, exit);
    if (method == BASELINE_SINGLE) return single_hit(baseline_of(ray.room), ray.origin, ray.direction, exit);
    return dual_hit(baseline_of(ray.room), ray.origin, ray.direction, exit);
}

#endif
