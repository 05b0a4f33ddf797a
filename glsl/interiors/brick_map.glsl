// Connects the DDA of `far.glsl` to brick map tables that are reached by buffer device address.

#ifndef INTERIORS_BRICK_MAP
#define INTERIORS_BRICK_MAP

#include "interiors/layout/room.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer Bricks { uvec4 at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) readonly buffer BrickRuns { uvec2 at[]; };

TABLE(Panels, GpuPanel);

GpuPanel panel_of(GpuBake bake, uint panel) {
    return Panels(bake.panels).at[panel];
}

// A pass that defines COUNTS_STEPS learns how many cells, columns and texels its marches have tested.
uint march_steps = 0u;

void count_step() {
#ifdef COUNTS_STEPS
    march_steps++;
#endif
}

uint far_fetch_cell(FarRoom room, uint index) {
    count_step();
    return Uints(room.cell_table).at[index];
}

uvec2 far_fetch_run(FarRoom room, uint index) {
    return BrickRuns(room.run_table).at[index];
}

uvec4 far_fetch_brick(FarRoom room, uint index) {
    return Bricks(room.brick_table).at[index];
}

uint far_fetch_depths(FarRoom room, uint index) {
    count_step();
    return Uints(room.depth_table).at[index / 4u] >> index % 4u * 8u & 0xFFu;
}

#define FAR_FETCH(fetch, room, index) fetch(room, index)
#include "interiors/far.glsl"

#endif
