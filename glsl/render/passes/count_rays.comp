#version 460
// Writes the indirect launch sizes of `outdoor_light`.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/interiors.glsl"
#include "render/frame.glsl"

void run(uint is_for_glass) {
    uint count = is_for_glass != 0u ? exit_ray_count() : 0u;
    for (uint list = 0u; list < RAY_LISTS; list++) count += Uints(frame.rays.list_counts).at[list] * uint(uint(list >= RAYS_GLASS_SUN) == is_for_glass);
    store_launch_size(frame.rays.launch, is_for_glass, count);
}
