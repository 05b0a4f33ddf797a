#version 460
// Lists the rooms in view, and sorts the window pixels into a list for each tier. Inside a cross-fade a
// pixel is in two.
#extension GL_KHR_shader_subgroup_ballot : require
#include "common/bindings.glsl"
#define ARGS uint // whether to clear the tiers' image, for a host that blends the parallax tier onto it
#include "common/launch.glsl"
#include "interiors/appending.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/inside.glsl"

// A bit for each list that a room's pixels belong in.
uint lists_of(uint room_index) {
    if (room_index == NONE) return 0u;
    GpuRoom room = room_at(room_index);
    vec3 size = size_of(room);
    bool is_plain = kind_of(room).has_layers == 0u && room.floor == NONE && (kind_of(room).mover_count == 0u || !has_feature(FEATURE_MOTION));
    uvec3 bits = uvec3(greaterThan(tier_weights(room, size), vec3(0.0))) << uvec3(is_plain ? LIST_PLAIN : TIER_TRACED, TIER_PARALLAX, TIER_FLAT);
    return bits.x | bits.y | bits.z | (room.faces_several_ways | uint(room.floor != NONE)) << LIST_OPEN_SIDES;
}

// Each room is listed once, however many pixels show it. False if it had been.
bool list_once(uint room) {
    MutableUints stamps = MutableUints(interiors.view.room_stamps);
    if (stamps.at[room] == interiors.stamp || atomicExchange(stamps.at[room], interiors.stamp) == interiors.stamp) return false;
    MutableUints(interiors.view.seen_rooms).at[atomicAdd(MutableUints(interiors.view.list_counts).at[LIST_ROOMS], 1u)] = room;
    return true;
}

// A window of an open-plan floor may show any of its bays. Whoever lists a bay goes on to the next.
void list_room(uint room) {
    // Most subgroups see one room, and one thread then does the atomic for all.
    bool is_first = room != subgroupBroadcastFirst(room);
    is_first = subgroupElect() || is_first;
    if (!is_first || !list_once(room)) return;
    for (uint side = 0u; side < 2u; side++) {
        uint last = room, bay = side == 0u ? room_at(room).neighbours.x : room_at(room).neighbours.y;
        while (bay != NONE && list_once(bay)) {
            uvec2 neighbours = room_at(bay).neighbours;
            uint next = neighbours.x == last ? neighbours.y : neighbours.x;
            last = bay;
            bay = next;
        }
    }
}

void list_pixels(uint list, uvec4 entries, uvec4 lists) {
    append_entries(list, entries, bvec4(lists >> list & 1u));
}

// A thread has one pixel in each of four tiles, so that 32 threads list a block of 16 x 8 with one atomic add.
void run(uint thread) {
    ivec2 first;
    if (thread == 0u && eye_room() != NONE) list_room(eye_room());
    if (!pixel_of(thread, (interiors.size + 15u) / 16u * 8u, first)) return;
    first += first & ivec2(~7, ~3);
    uvec4 entries, rooms, lists;
    // All four pixels are read before any is used, so that the loads' latencies overlap.
    for (int tile = 0; tile < 4; tile++) {
        ivec2 pixel = first + ivec2(8, 4) * ivec2(tile % 2, tile / 2);
        entries[tile] = pack_pixel(pixel);
        rooms[tile] = all(lessThan(pixel, ivec2(interiors.size))) ? room_at_pixel(pixel) : NONE;
    }
    for (int tile = 0; tile < 4; tile++) {
        bool repeats = tile > 0 && rooms[tile] == rooms[tile - 1];
        lists[tile] = repeats ? lists[tile - 1] : lists_of(rooms[tile]);
        if (!repeats && rooms[tile] != NONE) list_room(rooms[tile]);
        if (args != 0u && rooms[tile] != NONE) imageStore(half_images[interiors.view.tiers_image], unpack_pixel(entries[tile]), vec4(0.0));
    }

    list_pixels(LIST_OPEN_SIDES, entries, lists);
    list_pixels(TIER_FLAT, entries, lists);
    list_pixels(TIER_PARALLAX, entries, lists);
    entries |= (lists >> TIER_PARALLAX & 1u) * ENTRY_IS_SHARED;
    list_pixels(TIER_TRACED, entries, lists);
    list_pixels(LIST_PLAIN, entries, lists);
}
