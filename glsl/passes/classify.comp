#version 460
// Sorts the window pixels into a list for each tier. Inside a cross-fade a pixel is in two.
#extension GL_KHR_shader_subgroup_ballot : require
#include "bound/bindings.glsl"
#define ARGS uint // whether to clear the interiors, for a tier that is blended onto them
#include "bound/launch.glsl"
#include "bound/append.glsl"

// A thread has one pixel in each of four tiles side by side, so that reservations are few.
void run(uint thread) {
    ivec2 first;
    if (!pixel_of(thread, uvec2((frame.size.x + 31u) / 32u * 8u, frame.size.y), first)) return;
    first.x += 3 * (first.x & ~7);
    uvec4 entries;
    bvec4 members[TIERS];
    for (int tile = 0; tile < 4; tile++) {
        ivec2 pixel = first + ivec2(8 * tile, 0);
        uint window = pixel.x < frame.size.x ? Geometries(frame.pixels.geometry).at[pixel_index(pixel)].window : NONE;
        vec3 weights = vec3(0.0);
        if (window != NONE) {
            weights = RoomLights(frame.world.room_lights).at[Windows(frame.world.windows).at[window].room].tiers;
            if (args != 0u) imageStore(half_images[frame.pixels.interior_image], pixel, vec4(0.0));
        }
        entries[tile] = list_entry(pixel);
        for (uint tier = 0u; tier < TIERS; tier++) members[tier][tile] = weights[tier] > 0.0;
    }
    // The tiers run from the flat one to the traced one.
    for (int tier = int(TIER_FLAT); tier >= 0; tier--) {
        append_entries(uint(tier), entries, members[tier]);
        entries |= uvec4(members[tier]) * ENTRY_IS_SHARED;
    }
}
