// Stream compaction into lists of pixels, which later passes run over. A pass that includes this
// enables GL_KHR_shader_subgroup_ballot.

#ifndef INTERIORS_APPENDING
#define INTERIORS_APPENDING

#include "interiors/pixels.glsl"

// Appends each of four `entries` for which `belong` is true. One atomic add serves the whole subgroup, which also keeps
// neighbours together in the list.
void append_entries(uint list, uvec4 entries, bvec4 belong) {
    uvec4 places;
    uint count = 0u, first = 0u;
    for (int each = 0; each < 4; each++) {
        uvec4 members = subgroupBallot(belong[each]);
        places[each] = count + subgroupBallotExclusiveBitCount(members);
        count += subgroupBallotBitCount(members);
    }
    if (count == 0u) return;
    if (subgroupElect()) first = atomicAdd(MutableUints(interiors.view.list_counts).at[list], count);
    places += subgroupBroadcastFirst(first);
    for (int each = 0; each < 4; each++) {
        if (belong[each]) MutableUints(interiors.view.lists[list]).at[list_slot(list, places[each])] = entries[each];
    }
}

void append_pixel(uint list, ivec2 pixel, bool belongs) {
    append_entries(list, uvec4(pack_pixel(pixel)), bvec4(belongs, false, false, false));
}

#endif
