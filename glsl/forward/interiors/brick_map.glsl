// Takes the place of `interiors/brick_map.glsl`: connects the DDA of `far.glsl` to the list of words.

#ifndef INTERIORS_BRICK_MAP
#define INTERIORS_BRICK_MAP

#include "common/bindings.glsl"

GpuPanel panel_of(GpuBake bake, uint panel) {
    return element(GpuPanel, bake.panels.x, panel);
}

uint far_fetch_cell(FarRoom room, uint index) {
    return load_uint(room.cell_table.x + index);
}

uvec2 far_fetch_run(FarRoom room, uint index) {
    return element(uvec2, room.run_table.x, index);
}

uvec4 far_fetch_brick(FarRoom room, uint index) {
    return uvec4(element(uvec2, room.brick_table.x, 2u * index), element(uvec2, room.brick_table.x, 2u * index + 1u));
}

uint far_fetch_depths(FarRoom room, uint index) {
    return load_uint(room.depth_table.x + index / 4u) >> index % 4u * 8u & 0xFFu;
}

#define FAR_FETCH(fetch, room, index) fetch(room, index)
#include "interiors/far.glsl"

#endif
