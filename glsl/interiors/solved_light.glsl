// Reads a near room's radiosity solution, which is a factor on the ambient light that the tiers would give it.

#ifndef INTERIORS_SOLVED_LIGHT
#define INTERIORS_SOLVED_LIGHT

#include "interiors/brick_map.glsl"
#include "interiors/constants.glsl"
#include "interiors/solved_gains.glsl"

// `sum` is of weighted gains.
vec3 faded_in(uint solution, vec4 sum) {
    return mix(vec3(1.0), sum.rgb / sum.w, float(solution & SOLUTION_WEIGHT) / float(SOLUTION_WEIGHT));
}

// A point's place among the middles of the cells.
vec3 among_cells(GpuBake bake, vec3 position) {
    vec3 cells = vec3(bake.radiosity.cells);
    return clamp(far_share(bake.far.size, position) * cells - 0.5, vec3(0.0), max(cells - 1.001, 0.0));
}

// The elements round a point form ambient cubes.
vec3 solved_gain(GpuBake bake, uint solution, vec3 position, vec3 normal) {
    if (solution == 0u) return vec3(1.0);
    vec3 at = among_cells(bake, position), axes = max(normal * normal - 0.05, 0.0);
    uvec3 cells = bake.radiosity.cells;
    vec4 sum = vec4(1e-12);
    for (uint waiting = uint(axes.x > 0.0) | uint(axes.y > 0.0) << 1 | uint(axes.z > 0.0) << 2; waiting != 0u; waiting &= waiting - 1u) {
        uint axis = uint(findLSB(waiting));
        float along = dot(normal, far_normal(2u * axis));
        for (uint corner = 0u; corner < 8u; corner++) {
            uvec3 step = uvec3(corner, corner >> 1, corner >> 2) & 1u, cell = min(uvec3(at) + step, cells - 1u);
            vec3 nearness = 1.0 - abs(fract(at) - vec3(step));
            uint entry = (((2u * axis + uint(along < 0.0)) * cells.z + cell.z) * cells.y + cell.y) * cells.x + cell.x;
            uint element = by_cell_word(bake, entry / 2u) >> entry % 2u * 16u & 0xFFFFu;
            sum += (along * along - 0.05) * nearness.x * nearness.y * nearness.z * weighted_gain(solution, element);
        }
    }
    return faded_in(solution, sum);
}

// The same on the front, where it is a factor on all the light that falls on it from within.
vec3 solved_front_gain(GpuBake bake, uint solution, vec3 position) {
    if (solution == 0u) return vec3(1.0);
    vec2 at = among_cells(bake, position).xy;
    vec4 sum = vec4(1e-12);
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec2 step = uvec2(corner & 1u, corner >> 1), cell = min(uvec2(at) + step, bake.radiosity.cells.xy - 1u);
        vec2 nearness = 1.0 - abs(fract(at) - vec2(step));
        sum += nearness.x * nearness.y * weighted_gain(solution, cell.y * bake.radiosity.cells.x + cell.x);
    }
    return faded_in(solution, sum);
}

#endif
