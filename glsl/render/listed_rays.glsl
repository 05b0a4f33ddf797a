// The texels that `outdoor_jobs` has listed, and the choices that they spread their rays over.

#ifndef RENDER_LISTED_RAYS
#define RENDER_LISTED_RAYS

#include "render/half_res_rays.glsl"
#include "render/outdoor_trace.glsl"

uint listed_count(uint list) {
    return Uints(frame.rays.list_counts).at[list];
}

ivec2 listed_pixel(uint list, uint place) {
    return unpack_pixel(Uints(frame.rays.lists[list % RAYS_FROM_GLASS]).at[ray_list_slot(list, place)]);
}

// A coarser LOD may be drawn up to a pixel inside the one that rays meet.
vec3 ray_start(ivec2 pixel, PixelGeometry geometry) {
    return lifted(frame.eye + pixel_point(pixel, geometry.distance), unpack_direction(geometry.normal), pixel_metres(geometry.distance));
}

// Every block of 4 x 4 texels holds one stratified set of directions. Where later passes average the blocks too, every 4 x 4
// of those hold a finer one (Keller and Heidrich 2001, "Interleaved Sampling").
uint ambient_point(ivec2 texel) {
    uvec2 within = uvec2(texel & 3);
    // Turning the members round gives each texel all directions in time.
    uint members = 16u / frame.ray_spacing;
    uint member = ((within.x * 4u + within.y) / frame.ray_spacing + 7u * frame.sample_index) % members;
    // Blocks that are not averaged all take the same directions. Each would otherwise keep an error of its own, and draw a grid.
    if (has_lone_blocks()) return frame.sample_index * members + member;
    // The blocks change places by twice the sample's index in GF(16). The index itself would cancel
    // in Sobol's second dimension, and leave each block with the same few directions.
    uint shuffle = (frame.sample_index << 1 ^ (frame.sample_index >> 3 & 1u) * 3u) % 16u;
    // In an order that keeps neighbours together, as they are in the sequence.
    uvec2 blocks = uvec2(texel >> 2 & 3);
    uint block = (blocks.x & 1u | (blocks.y & 1u) << 1 | (blocks.x & 2u) << 1 | (blocks.y & 2u) << 2) ^ shuffle;
    return (frame.sample_index * 16u + block) * members + member;
}

// Every block of 4 x 4 texels holds a stratified set of choices, and each texel gets all in time.
float lamp_choice(ivec2 texel) {
    const uvec4 BAYER_ROWS = uvec4(0xA280u, 0x6E4Cu, 0x91B3u, 0x5D7Fu);
    uint member = BAYER_ROWS[texel.y & 3] >> 4 * (texel.x & 3) & 15u;
    // The golden ratio, in 32 bits.
    return unit_float((member << 28) + frame.sample_index * 0x9E3779B9u + (1u << 27));
}

#endif
