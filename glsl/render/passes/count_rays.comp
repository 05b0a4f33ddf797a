#version 460
// Writes the indirect launch size of `outdoor_light`.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/interiors.glsl"
#include "render/frame.glsl"

void run(uint thread) {
    uint count = exit_ray_count();
    for (uint list = 0u; list < RAY_LISTS; list++) count += Uints(frame.rays.list_counts).at[list];
    store_launch_size(frame.rays.launch, 0u, count);
}
