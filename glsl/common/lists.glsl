// Stream compaction into lists of pixels, which later passes run over. A pass that includes this
// enables GL_KHR_shader_subgroup_ballot.

#ifndef COMMON_LISTS
#define COMMON_LISTS

#include "common/packing.glsl"

// Appends each of four `entries` for which `belong` is true. The list's length is word `counter` of `counts`.
// One atomic add serves the whole subgroup, which also keeps neighbours together in the list.
void append_entries(Address list, Address counts, uint counter, uvec4 entries, bvec4 belong) {
    uvec4 places;
    uint count = 0u, first = 0u;
    for (int each = 0; each < 4; each++) {
        uvec4 members = subgroupBallot(belong[each]);
        places[each] = count + subgroupBallotExclusiveBitCount(members);
        count += subgroupBallotBitCount(members);
    }
    if (count == 0u) return;
    if (subgroupElect()) first = atomicAdd(MutableUints(counts).at[counter], count);
    places += subgroupBroadcastFirst(first);
    for (int each = 0; each < 4; each++) {
        if (belong[each]) MutableUints(list).at[places[each]] = entries[each];
    }
}

void append_pixel(Address list, Address counts, uint counter, ivec2 pixel, bool belongs) {
    append_entries(list, counts, counter, uvec4(pack_pixel(pixel)), bvec4(belongs, false, false, false));
}

#endif
