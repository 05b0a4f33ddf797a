// Reading a room's bake.

#ifndef BOUND_BAKED_ROOM
#define BOUND_BAKED_ROOM

#include "bound/bindings.glsl"
#include "lib/baselines.glsl"
#include "lib/room_sample.glsl"

// The bake that the marches read. Set it before calling one.
GpuBake bake;

vec4 far_fetch_depth(ivec2 texel, uint layer) {
    return unpackUnorm4x8(Uints(bake.depth).at[(layer * bake.far.texels + uint(texel.y)) * bake.far.texels + uint(texel.x)]);
}

uint far_fetch_mask(ivec2 tile) {
    return Uints(bake.mask).at[uint(tile.y) * (bake.far.texels / uint(FAR_TILE)) + uint(tile.x)];
}

float far_fetch_relief(ivec2 texel, uint face) {
    uint index = (face * bake.far.shell_texels + uint(texel.y)) * bake.far.shell_texels + uint(texel.x);
    return (float(Uints(bake.relief).at[index / 4u] >> index % 4u * 8u & 0xFFu) - float(RELIEF_ZERO)) * RELIEF_STEP;
}

vec3 baseline_fetch_first_pair(ivec2 texel) {
    uint bytes = Uints(bake.first_pair).at[uint(texel.y) * bake.far.texels + uint(texel.x)];
    return vec3(unpackUnorm4x8(bytes).xy, bytes >> 16);
}

float baseline_fetch_whole_depth(ivec2 texel) {
    return Floats(bake.whole_depth).at[uint(texel.y) * bake.far.texels + uint(texel.x)];
}

// A hit on furniture and one on the shell differ only in the layers that are read.
RoomSample read_sheet(FarHit hit, bool is_shell, vec3 position, float width, uint terms, bool is_sunlit) {
    uint source = is_shell ? bake.shell_texture : bake.furniture_texture;
    uint sheets = is_shell ? SHELL_FACES : FURNITURE_SHEETS;
    float level = log2(max(width * float(is_shell ? bake.far.shell_texels : bake.far.texels) / hit.texel_metres, 1.0));
    RoomSample seen = black_sample(position, vec3(0.0, 1.0, 0.0));
#define READ(channel) textureLod(texture_arrays[nonuniformEXT(source)], vec3(hit.uv, (channel) * sheets + hit.sheet), level).rgb
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(terms, term)) seen.terms[term] = READ(term);
    }
    if (is_sunlit) {
        seen.albedo = READ(CHANNEL_ALBEDO);
        seen.normal = normalize(2.0 * READ(CHANNEL_NORMAL) - vec3(1.0, 0.999, 1.0));
    }
#undef READ
    seen.is_furniture = !is_shell;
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
