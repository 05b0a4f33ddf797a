#version 460
// Sorts the window pixels into a list for each tier. Inside a cross-fade a pixel is in two. It reads
// nothing that `room_light` writes, so that the two can run side by side.
#extension GL_KHR_shader_subgroup_ballot : require
#include "bound/bindings.glsl"
#define ARGS uint // whether to clear the interiors, for a tier that is blended onto them
#include "bound/launch.glsl"
#include "bound/append.glsl"
#include "bound/hand_over.glsl"

// A bit for each list that a room's pixels belong in.
uint lists_of(uint room_index) {
    if (room_index == NONE) return 0u;
    GpuRoom room = Rooms(frame.world.rooms).at[room_index];
    Kinds kinds = Kinds(frame.world.kinds);
    vec3 size = kinds.at[room.kind].size;
    bool is_plain = gloss_strength(room, size) == 0.0 && (kinds.at[room.kind].mover_count == 0u || !has_feature(FEATURE_MOTION));
    uvec3 bits = uvec3(greaterThan(tier_weights(room, size), vec3(0.0))) << uvec3(is_plain ? LIST_PLAIN : TIER_TRACED, TIER_PARALLAX, TIER_FLAT);
    return bits.x | bits.y | bits.z;
}

// A thread has one pixel in each of four tiles side by side, so that reservations are few.
void run(uint thread) {
    ivec2 first;
    if (!pixel_of(thread, uvec2((frame.size.x + 31u) / 32u * 8u, frame.size.y), first)) return;
    first.x += 3 * (first.x & ~7);
    uvec4 entries, windows, rooms, lists;
    // Each step is taken for all four before the next, so that their reads wait together.
    for (int tile = 0; tile < 4; tile++) {
        ivec2 pixel = first + ivec2(8 * tile, 0);
        entries[tile] = list_entry(pixel);
        windows[tile] = pixel.x < frame.size.x ? Geometries(frame.pixels.geometry).at[pixel_index(pixel)].window : NONE;
        if (args != 0u && windows[tile] != NONE) imageStore(half_images[frame.pixels.interior_image], pixel, vec4(0.0));
    }
    for (int tile = 0; tile < 4; tile++) rooms[tile] = windows[tile] == NONE ? NONE : Windows(frame.world.windows).at[windows[tile]].room;
    for (int tile = 0; tile < 4; tile++) lists[tile] = tile > 0 && rooms[tile] == rooms[tile - 1] ? lists[tile - 1] : lists_of(rooms[tile]);

    append_entries(TIER_FLAT, entries, bvec4(lists >> TIER_FLAT & 1u));
    append_entries(TIER_PARALLAX, entries, bvec4(lists >> TIER_PARALLAX & 1u));
    entries |= (lists >> TIER_PARALLAX & 1u) * ENTRY_IS_SHARED;
    append_entries(TIER_TRACED, entries, bvec4(lists >> TIER_TRACED & 1u));
    append_entries(LIST_PLAIN, entries, bvec4(lists >> LIST_PLAIN & 1u));
}
