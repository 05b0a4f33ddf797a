// Adding to the frame's lists. A pass that includes this enables GL_KHR_shader_subgroup_ballot.

#ifndef BOUND_APPEND
#define BOUND_APPEND

#include "bound/frame.glsl"

// One reservation for the whole subgroup keeps neighbours together in the list.
void append_pixel(uint list, ivec2 pixel, bool belongs) {
    uvec4 members = subgroupBallot(belongs);
    uint count = subgroupBallotBitCount(members), first = 0u;
    if (count == 0u) return;
    if (subgroupElect()) first = atomicAdd(MutableUints(frame.pixels.list_counts).at[list], count);
    uint place = subgroupBroadcastFirst(first) + subgroupBallotExclusiveBitCount(members);
    if (belongs) MutableUints(frame.pixels.lists[list]).at[place] = uint(pixel.y << 16 | pixel.x);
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
