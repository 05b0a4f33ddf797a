// Where a room's radiosity solution is kept.

#ifndef INTERIORS_SOLVED_GAINS
#define INTERIORS_SOLVED_GAINS

#include "interiors/tables.glsl"

// An element's factor times a weight, and then that weight, in half precision. A bright element weighs more, so that
// the wall behind a chest, whose factor may be anything, does not show beside it.
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer SolvedGains { uvec2 at[]; };

vec4 weighted_gain(uint solution, uint element) {
    uvec2 halves = SolvedGains(interiors.view.solved_gains).at[(solution >> SOLUTION_SLOT_SHIFT) * MOST_ELEMENTS + element];
    return vec4(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y));
}

uint by_cell_word(GpuBake bake, uint word) {
    return Uints(bake.radiosity.by_cell).at[word];
}

#endif
