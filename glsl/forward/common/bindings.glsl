// Takes the place of `common/bindings.glsl`: two plain textures, and only what WebGL 2 has.

#ifndef COMMON_BINDINGS
#define COMMON_BINDINGS

#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_samplerless_texture_functions : require

#include "common/layout/mesh.glsl"
#include "interiors/layout/forward.glsl"

layout(set = 0, binding = 1) uniform texture2D lamplight_tables;
layout(set = 0, binding = 2) uniform texture2D lamplight_light;
layout(set = 0, binding = 3) uniform sampler lamplight_bilinear;

ForwardHeader header;

uint pack_bytes(vec4 shares) {
    uvec4 bytes = uvec4(clamp(shares, 0.0, 1.0) * 255.0 + 0.5);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

vec4 unpack_bytes(uint word) {
    return vec4(uvec4(word, word >> 8, word >> 16, word >> 24) & 255u) / 255.0;
}

// Sums neighbouring bits, then pairs, then nibbles, and then all four bytes in one product.
int count_bits(uint word) {
    word -= word >> 1 & 0x55555555u;
    word = (word & 0x33333333u) + (word >> 2 & 0x33333333u);
    return int((word + (word >> 4) & 0x0F0F0F0Fu) * 0x01010101u >> 24);
}

#define packUnorm4x8 pack_bytes
#define unpackUnorm4x8 unpack_bytes
#define bitCount count_bits
#define findLSB(word) count_bits(~(word) & ((word) - 1u))

uint load_uint(uint at) {
    uvec4 bytes = uvec4(texelFetch(lamplight_tables, ivec2(at % FORWARD_ROW, at / FORWARD_ROW), 0) * 255.5);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

// The build writes this: for each structure of the layouts, `load_NAME(at)`, `load_NAME_FIELD(at)` and `WORDS_OF_NAME`.
#include "loaders.glsl"

// The element `index` of an array of `Type` that starts at the word `first`.
#define element(Type, first, index) load_##Type((first) + (index) * WORDS_OF_##Type)
#define field(Type, name, first, index) load_##Type##_##name((first) + (index) * WORDS_OF_##Type)

vec2 halves_of(uint word) {
    return vec2(word & 0xFFFFu, word >> 16);
}

// `texel` counts from the slice's corner, and is kept within it.
vec4 read_slice(ForwardTexture place, vec2 texel, uint slice) {
    uint columns = place.slices >> 16;
    vec2 size = halves_of(place.size), corner = halves_of(place.corner) + size * vec2(slice % columns, slice / columns);
    return textureLod(sampler2D(lamplight_light, lamplight_bilinear), (corner + clamp(texel, vec2(0.5), size - 0.5)) / vec2(header.atlas_size), 0.0);
}

vec4 sample_layer(uint index, vec3 uv_layer) {
    ForwardTexture place = load_ForwardTexture(index);
    return read_slice(place, uv_layer.xy * halves_of(place.size), uint(uv_layer.z + 0.5));
}

vec4 sample_plane(uint index, vec2 uv) {
    return sample_layer(index, vec3(uv, 0.0));
}

vec4 fetch_layer(uint index, ivec3 texel) {
    return read_slice(load_ForwardTexture(index), vec2(texel.xy) + 0.5, uint(texel.z));
}

vec4 sample_volume(uint index, vec3 uvw) {
    ForwardTexture place = load_ForwardTexture(index);
    float depth = halves_of(place.slices).x, slice = clamp(uvw.z * depth - 0.5, 0.0, depth - 1.0);
    vec2 texel = uvw.xy * halves_of(place.size);
    return mix(read_slice(place, texel, uint(slice)), read_slice(place, texel, uint(ceil(slice))), fract(slice));
}

vec4 sample_mips(uint index, vec2 uv, float lod) {
    vec2 size = halves_of(load_ForwardTexture(index).size);
    lod = min(lod, floor(log2(max(size.x, size.y) + 0.5)));
    return mix(sample_plane(index + uint(lod) * WORDS_OF_ForwardTexture, uv), sample_plane(index + uint(ceil(lod)) * WORDS_OF_ForwardTexture, uv), fract(lod));
}

#endif
