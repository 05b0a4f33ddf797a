#version 460
// Writes the indirect launch size of the passes that take a thread for each cluster.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/culling.glsl"

void run(uint thread) {
    // The first threads also write the draws.
    store_launch_size(frame.cull.launch, 0u, max(prefix_total(frame.cull.cluster_sums), COVERAGES));
}
