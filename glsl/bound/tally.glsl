// Prefix sums without a scan. Adding to a tree of sums has no order, so threads can pack their
// output into the same places on every run. The sums must start at zero.

#ifndef BOUND_TALLY
#define BOUND_TALLY

#include "layout/3_frame.glsl"

void tally_set(Tally tally, uint index, uint count) {
    MutableUints(tally.counts).at[index] = count;
    if (count == 0u) return;
    for (uint level = 0u; level < tally.levels; level++) {
        index /= TALLY_RADIX;
        atomicAdd(MutableUints(tally.sums).at[tally.level_starts[level] + index], count);
    }
}

uint tally_older_siblings(Address values, uint start, uint index) {
    uint sum = 0u;
    for (uint other = index - index % TALLY_RADIX; other < index; other++) sum += Uints(values).at[start + other];
    return sum;
}

// The sum of the counts before `index`. Only those in its own run of TALLY_RADIX need have been set.
uint tally_before(Tally tally, uint index) {
    uint sum = tally_older_siblings(tally.counts, 0u, index);
    for (uint level = 0u; level < tally.levels; level++) {
        index /= TALLY_RADIX;
        sum += tally_older_siblings(tally.sums, tally.level_starts[level], index);
    }
    return sum;
}

// The top level always has a free last place.
uint tally_total(Tally tally) {
    return tally_older_siblings(tally.sums, tally.level_starts[tally.levels - 1u], TALLY_RADIX - 1u);
}

// The index whose count holds `place`, which becomes a place within that count.
uint tally_find(Tally tally, inout uint place) {
    uint index = 0u;
    for (int level = int(tally.levels) - 1; level >= -1; level--) {
        Uints values = Uints(level < 0 ? tally.counts : tally.sums);
        uint start = level < 0 ? 0u : tally.level_starts[level];
        index *= TALLY_RADIX;
        for (uint tried = 1u; tried < TALLY_RADIX; tried++) {
            uint count = values.at[start + index];
            if (place < count) break;
            place -= count;
            index++;
        }
    }
    return index;
}

#endif
