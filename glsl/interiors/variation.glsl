// Each placed room has colours of its own for three classes of material: walls, fabrics and furniture.

#ifndef INTERIORS_VARIATION
#define INTERIORS_VARIATION

#include "interiors/baked_room.glsl"
#include "interiors/constants.glsl"

bool is_varied(GpuRoom room) {
    return room.variation.x != 0u;
}

// The factor on an albedo that has these shares of the classes.
vec3 variation_of_shares(GpuRoom room, vec3 shares) {
    if (!is_varied(room)) return vec3(1.0);
    mat3 factors = mat3(unpack_colour(room.variation.x), unpack_colour(room.variation.y), unpack_colour(room.variation.z));
    return max(factors * shares + 1.0 - dot(shares, vec3(1.0)), 0.0);
}

// The same on baked light, of which the gloss does not change.
vec3 baked_variation(GpuRoom room, vec3 shares) {
    const float GLOSS_ALBEDO = 0.012;
    for (uint index = 0u; index < 3u; index++) {
        shares[index] /= 1.0 + GLOSS_ALBEDO / (luminance(varied_albedo(room, index)) + 1e-3);
    }
    return variation_of_shares(room, shares);
}

// `variation` is a material's.
vec3 variation_of_material(GpuRoom room, uint variation) {
    return variation_of_shares(room, vec3(equal(uvec3(variation), uvec3(0, 1, 2))));
}

// From 0 to 1: how like each class's own albedo this one is.
vec3 likeness_to_classes(GpuRoom room, vec3 albedo) {
    vec3 likeness;
    for (uint index = 0u; index < 3u; index++) {
        vec3 stops = log2((albedo + 0.01) / (varied_albedo(room, index) + 0.01));
        float lighter = dot(stops, vec3(1.0 / 3.0));
        likeness[index] = (1.0 - smoothstep(0.1, 0.3, length(stops - lighter))) * (1.0 - smoothstep(0.25, 0.6, abs(lighter)));
    }
    return likeness / max(dot(likeness, vec3(1.0)), 1.0);
}

// A tile keeps only its shares of the classes. Where it is mixed, each texel's albedo tells which it belongs to.
vec3 variation_of_tile(GpuRoom room, GpuBake bake, FarHit hit, float width) {
    if (!is_varied(room)) return vec3(1.0);
    FarTexel at = far_texel(hit, bake.atlas_tiles, width);
    vec3 shares = fetch_layer(bake.tile_texture, ivec3(at.coarse * vec2(bake.atlas_tiles), 2)).yzw;
    vec3 doubt = min(12.0 * shares * (1.0 - shares), 1.0) * (1.0 - at.coarseness);
    if (doubt != vec3(0.0)) shares = mix(shares, likeness_to_classes(room, read_atlas(bake, at, ATLAS_ALBEDO, ALBEDO_BIAS)), doubt);
    return baked_variation(room, shares);
}

void vary_sample(inout RoomSample seen, vec3 factor) {
    for (uint term = 0u; term < TERMS; term++) seen.terms[term] *= factor;
    seen.albedo *= factor;
}

// The factor that a room's own colours put on its bounces after the first, which form a geometric series. The front
// wall has its part in those, and keeps its colour.
vec3 variation_of_later_bounces(GpuRoom room, GpuBounceModel model) {
    float lost = max(1.0 - model.albedo - model.returned.x * (1.0 - unpackUnorm4x8(room.open_shares).x), 0.2);
    return lost / max(lost - model.albedo * (variation_of_shares(room, model.varied[1]) - 1.0), 0.5 * lost);
}

// The same on all of its bounced light.
vec3 variation_of_bounces(GpuRoom room, GpuBounceModel model) {
    return variation_of_shares(room, model.varied[0]) * variation_of_later_bounces(room, model);
}

#endif
