#version 460
// Turns the lengths of the lists into `gpu::LaunchSize`s.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/frame.glsl"
#include "bound/tally.glsl"

MUTABLE_TABLE(Sizes, uvec3);

uint thread_count(uint launch) {
    if (launch < LISTS) return list_length(launch);
    if (launch == LAUNCH_WINDOW_RAYS) return list_length(LIST_WINDOWS) * window_ray_count();
    if (launch == LAUNCH_CLUSTERS) return max(tally_total(frame.cull.cluster_tally), COVERAGES);
    return list_length(LIST_SUN) + list_length(LIST_AMBIENT) + list_length(LIST_MIRROR) + list_length(LIST_BEYOND);
}

void run(uint launch) {
    uint count = thread_count(launch), groups = (count + GROUP_THREADS - 1u) / GROUP_THREADS;
    Sizes(frame.pixels.launches).at[2u * launch] = uvec3(count, 1u, 1u);
    Sizes(frame.pixels.launches).at[2u * launch + 1u] = uvec3(min(groups, ROW_GROUPS), (groups + ROW_GROUPS - 1u) / ROW_GROUPS, 1u);
}
