// Stream compaction into lists of pixels, which later passes run over. A pass that includes this
// enables GL_KHR_shader_subgroup_ballot.

#ifndef INTERIORS_APPENDING
#define INTERIORS_APPENDING

#include "interiors/pixels.glsl"

// Appends `entry` to the list at `entries`, if it `belongs`. One atomic add serves the whole subgroup, which also keeps
// neighbours together in the list.
void append_entry(uint list, Address entries, uint entry, bool belongs) {
    uvec4 members = subgroupBallot(belongs);
    uint count = subgroupBallotBitCount(members), first = 0u;
    if (count == 0u) return;
    if (subgroupElect()) first = atomicAdd(MutableUints(interiors.view.list_counts).at[list], count);
    first = subgroupBroadcastFirst(first);
    if (belongs) MutableUints(entries).at[list_slot(list, first + subgroupBallotExclusiveBitCount(members))] = entry;
}

#endif
