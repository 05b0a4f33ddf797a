#version 460
// Lists the rooms in view, and sorts the window pixels into a list for each tier. Inside a cross-fade a
// pixel is in two.
#extension GL_KHR_shader_subgroup_ballot : require
#include "common/bindings.glsl"
#define ARGS uint // whether to clear the tiers' image, for a host that blends the parallax tier onto it
#include "common/launch.glsl"
#include "interiors/appending.glsl"
#include "interiors/inside.glsl"
#include "interiors/solved_rooms.glsl"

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
    // Positive floats are in the order of their bits.
    MutableUints sizes = MutableUints(interiors.view.kind_sizes);
    uint size = floatBitsToUint(sizes_on_screen(room_at(room), size_of(room_at(room))).y);
    if (size > sizes.at[room_at(room).kind]) atomicMax(sizes.at[room_at(room).kind], size);
    count_to_solve(room);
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

// A thread has a quad, and each eight threads a block of 8 x 4 pixels.
void run(uint thread) {
    ivec2 corner;
    if (!pixel_of(thread & ~12u | thread << 1 & 8u | thread >> 1 & 4u, (interiors.size + 1u) / 2u, corner)) return;
    corner *= 2;
    uvec4 rooms, lists;
    // All four pixels are read before any is used, so that the loads' latencies overlap.
    for (uint member = 0u; member < 4u; member++) {
        ivec2 pixel = pixel_in_quad(corner, member);
        rooms[member] = all(lessThan(pixel, ivec2(interiors.size))) ? room_at_pixel(pixel) : NONE;
    }
    for (uint member = 0u; member < 4u; member++) {
        bool repeats = member > 0u && rooms[member] == rooms[member - 1u];
        lists[member] = repeats ? lists[member - 1u] : lists_of(rooms[member]);
        if (args != 0u && rooms[member] != NONE) imageStore(half_images[interiors.view.tiers_image], pixel_in_quad(corner, member), vec4(0.0));
    }
    // No quad may be in both traced lists, and the full shader can draw a plain room.
    if (((lists.x | lists.y | lists.z | lists.w) >> TIER_TRACED & 1u) != 0u) lists = lists & ~(1u << LIST_PLAIN) | (lists >> LIST_PLAIN & 1u) << TIER_TRACED;
    for (uint list = 0u; list < QUAD_LISTS; list++) {
        uvec4 bits = (lists >> list & 1u) << uvec4(0, 1, 2, 3);
        uint members = bits.x | bits.y | bits.z | bits.w;
        append_entry(list, interiors.view.lists[list], pack_quad(corner, members), members != 0u);
    }
    // The rooms come last. Vulkan does not promise that a subgroup comes together again after loops that diverge, and the
    // appending relies on its staying the same.
    for (uint member = 0u; member < 4u; member++) {
        if (rooms[member] != NONE && (member == 0u || rooms[member] != rooms[member - 1u])) list_room(rooms[member]);
    }
    if (thread == 0u && eye_room() != NONE) list_room(eye_room());
}
