// Reading a room's bake.

#ifndef BOUND_BAKED_ROOM
#define BOUND_BAKED_ROOM

#include "bound/bindings.glsl"
#include "bound/light_volume.glsl"
#include "lib/far.glsl"
#include "lib/room_sample.glsl"
#include "lib/sampling.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Bricks { uvec4 at[]; };

// The bake that the marches read. Set it before calling one.
GpuBake bake;

uint far_fetch_cell(uint index) {
    return Uints(bake.cells).at[index];
}

uvec4 far_fetch_brick(uint index) {
    return Bricks(bake.bricks).at[index];
}

uint far_fetch_depths(uint index) {
    return Uints(bake.depths).at[index / 4u] >> index % 4u * 8u & 0xFFu;
}

vec3 read_atlas(FarTexel at, uint layer, float bias) {
    vec3 fine = vec3(0.0), coarse = vec3(0.0);
    if (at.coarseness < 1.0) fine = textureLod(texture_arrays[nonuniformEXT(bake.fine_texture)], vec3(at.fine, layer), 0.0).rgb;
    if (at.coarseness > 0.0) coarse = textureLod(texture_arrays[nonuniformEXT(bake.coarse_texture)], vec3(at.coarse, layer), 0.0).rgb;
    return mix(max(fine - bias, 0.0), coarse, at.coarseness);
}

// Only the lamps cast sharp shadows, so only their light is in the tiles. The other terms come from
// the light volume, exactly as in the traced tier.
RoomSample read_tile(FarHit hit, vec3 position, float width, uint terms, bool is_sunlit) {
    FarTexel at = far_texel(hit, bake.atlas_tiles, width);
    RoomSample seen = black_sample(position, vec3(0.0, 1.0, 0.0));
    seen.is_furniture = hit.is_furniture;
    if (terms >= 1u << TERM_LAMPS) seen.terms[TERM_LAMPS] = read_atlas(at, ATLAS_LIGHT, bake.light_bias);
    if ((terms & ~(1u << TERM_LAMPS)) == 0u && !is_sunlit) return seen;

    vec4 facts = textureLod(textures[nonuniformEXT(bake.normal_texture)], at.coarse, 0.0);
    seen.normal = normalize(facts.xyz + vec3(0.0, 1e-4, 0.0));
    seen.albedo = read_atlas(at, ATLAS_ALBEDO, ALBEDO_BIAS);
    seen.terms[TERM_SCREENS] = seen.terms[TERM_LAMPS] * facts.w;
    seen.terms[TERM_LAMPS] *= 1.0 - facts.w;
    for (uint term = 0u; term < TERMS; term++) {
        if (term != TERM_LAMPS && has_term(terms, term)) seen.terms[term] += seen.albedo / PI * baked_irradiance(bake, term, position, seen.normal);
    }
    return seen;
}

// `slice` may lie between two, which are then blended.
vec3 read_flat_table(uint channel, vec3 on_front, float slice) {
    vec2 uv = vec2(0.5 + on_front.x / bake.far.size.x, 1.0 - on_front.y / bake.far.size.y);
    float w = (float(channel * FLAT_SLICES) + slice + 0.5) / float(CHANNELS * FLAT_SLICES);
    return textureLod(volumes[nonuniformEXT(bake.flat_texture)], vec3(uv, w), 0.0).rgb;
}

// The room's mean along rays like this one.
vec3 read_flat(uint channel, vec3 on_front, vec3 direction) {
    vec2 place = clamp(0.5 + 0.5 * direction.xy, 0.0, 0.9999) * float(FLAT_DIRECTIONS - 1u);
    float slice = floor(place.y) * float(FLAT_DIRECTIONS) + place.x;
    return mix(read_flat_table(channel, on_front, slice), read_flat_table(channel, on_front, slice + float(FLAT_DIRECTIONS)), fract(place.y));
}

// What a white sheet on the front would show to the room.
RoomSample lit_front(vec3 on_front, uint terms) {
    RoomSample seen = black_sample(on_front, vec3(0.0, 0.0, -1.0));
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(terms, term)) seen.terms[term] = read_flat_table(term, on_front, float(FLAT_SLICES - 1u));
    }
    return seen;
}

#endif
