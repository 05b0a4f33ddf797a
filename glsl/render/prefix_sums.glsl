// Prefix sums without a scan: threads add their counts atomically to a tree of sums. The result does not
// depend on their order, so compaction is deterministic. The sums must start at zero.

#ifndef RENDER_PREFIX_SUMS
#define RENDER_PREFIX_SUMS

#include "render/layout/culling.glsl"

void prefix_set(PrefixSums tree, uint index, uint count) {
    MutableUints(tree.counts).at[index] = count;
    if (count == 0u) return;
    for (uint level = 0u; level < tree.levels; level++) {
        index /= PREFIX_RADIX;
        atomicAdd(MutableUints(tree.sums).at[tree.level_starts[level] + index], count);
    }
}

uint prefix_older_siblings(Address values, uint start, uint index) {
    uint sum = 0u;
    for (uint other = index - index % PREFIX_RADIX; other < index; other++) sum += Uints(values).at[start + other];
    return sum;
}

// The sum of the counts before `index`. Only those in its own run of PREFIX_RADIX need have been set.
uint prefix_before(PrefixSums tree, uint index) {
    uint sum = prefix_older_siblings(tree.counts, 0u, index);
    for (uint level = 0u; level < tree.levels; level++) {
        index /= PREFIX_RADIX;
        sum += prefix_older_siblings(tree.sums, tree.level_starts[level], index);
    }
    return sum;
}

// The sum of all counts. The top level never uses its last entry, so this is the sum of the entries before
// that.
uint prefix_total(PrefixSums tree) {
    return prefix_older_siblings(tree.sums, tree.level_starts[tree.levels - 1u], PREFIX_RADIX - 1u);
}

// Finds the index whose range of the prefix sum contains `place`, and makes `place` relative to that range's
// start.
uint prefix_find(PrefixSums tree, inout uint place) {
    uint index = 0u;
    for (int level = int(tree.levels) - 1; level >= -1; level--) {
        Uints values = Uints(level < 0 ? tree.counts : tree.sums);
        uint start = level < 0 ? 0u : tree.level_starts[level];
        index *= PREFIX_RADIX;
        for (uint tried = 1u; tried < PREFIX_RADIX; tried++) {
            uint count = values.at[start + index];
            if (place < count) break;
            place -= count;
            index++;
        }
    }
    return index;
}

#endif
