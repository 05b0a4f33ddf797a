#version 460
// Writes the indirect launch size of the passes that work on clusters.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/culling.glsl"

void run(uint thread) {
    // The first threads also write the draws.
    store_launch_size(frame.cull.launch, 0u, max(min(prefix_total(frame.cull.cluster_sums), frame.cull.most_clusters) * CLUSTER_THREADS, COVERAGES));
}
