// Adding to the frame's lists. A pass that includes this enables GL_KHR_shader_subgroup_ballot.

#ifndef BOUND_APPEND
#define BOUND_APPEND

#include "bound/frame.glsl"

uint list_entry(ivec2 pixel) {
    return uint(pixel.y << 16 | pixel.x);
}

// One reservation for the whole subgroup keeps neighbours together in the list.
void append_entries(uint list, uvec4 entries, bvec4 belong) {
    uvec4 places;
    uint count = 0u, first = 0u;
    for (int each = 0; each < 4; each++) {
        uvec4 members = subgroupBallot(belong[each]);
        places[each] = count + subgroupBallotExclusiveBitCount(members);
        count += subgroupBallotBitCount(members);
    }
    if (count == 0u) return;
    if (subgroupElect()) first = atomicAdd(MutableUints(frame.pixels.list_counts).at[list], count);
    places += subgroupBroadcastFirst(first);
    for (int each = 0; each < 4; each++) {
        if (belong[each]) MutableUints(frame.pixels.lists[list]).at[places[each]] = entries[each];
    }
}

void append_pixel(uint list, ivec2 pixel, bool belongs) {
    append_entries(list, uvec4(list_entry(pixel)), bvec4(belongs, false, false, false));
}

// Each room is listed once, however many pixels show it.
void append_room(uint room) {
    MutableUints stamps = MutableUints(frame.world.room_stamps);
    bool speaks = room != subgroupBroadcastFirst(room);
    speaks = subgroupElect() || speaks;
    if (speaks && stamps.at[room] != frame.stamp && atomicExchange(stamps.at[room], frame.stamp) != frame.stamp) {
        MutableUints(frame.world.seen_rooms).at[atomicAdd(MutableUints(frame.pixels.list_counts).at[LIST_ROOMS], 1u)] = room;
    }
}

#endif
