#version 460
// Packs the surviving triangles into one list, by coverage, and writes the draws that read it.
#include "common/bindings.glsl"
#define ARGS uint // the phase
#include "common/launch.glsl"
#include "render/culling.glsl"

MUTABLE_TABLE(MutableDrawn, GpuDrawn);
MUTABLE_TABLE(Draws, GpuDraw);

// The late phase's triangles follow the early one's.
uint place_of(uint coverage, uint cluster) {
    GpuDraw last_early = Draws(frame.cull.draws).at[COVERAGES - 1u];
    uint base = args == PHASE_LATE ? (last_early.first_vertex + last_early.vertex_count) / 3u : 0u;
    return min(base + prefix_before(frame.cull.triangle_sums, coverage * frame.cull.most_clusters + cluster), frame.cull.most_drawn);
}

void run(uint thread) {
    if (thread < COVERAGES) {
        uint start = place_of(thread, 0u);
        Draws(frame.cull.draws).at[args * COVERAGES + thread] = GpuDraw(3u * (place_of(thread + 1u, 0u) - start), 1u, 3u * start, 0u);
    }
    uint index = thread / CLUSTER_THREADS;
    if (index >= min(prefix_total(frame.cull.cluster_sums), frame.cull.most_clusters)) return;
    GpuCluster cluster = Clusters(frame.cull.clusters).at[index];
    if ((cluster.survivors & own_bits(thread)) == 0u) return;
    uint mesh_index = Uints(frame.cull.chosen_meshes).at[cluster.instance];
    GpuInstance instance = record(GpuInstance, frame.world.instances, cluster.instance);
    GpuMesh mesh = record(GpuMesh, frame.world.meshes, mesh_index);
    for (uint coverage = 0u; coverage < COVERAGES; coverage++) {
        uint kept = cluster.survivors & coverage_bits(mesh_index, cluster.first_triangle, coverage), left = kept & own_bits(thread);
        if (left == 0u) continue;
        uint earlier = uint(bitCount(kept & (1u << findLSB(left)) - 1u));
        for (uint place = place_of(coverage, index) + earlier; left != 0u && place < frame.cull.most_drawn; left &= left - 1u) {
            uint triangle = cluster.first_triangle + uint(findLSB(left));
            mat3 corners = placed_corners(instance, mesh, triangle);
            MutableDrawn(frame.cull.drawn).at[place++] = GpuDrawn(vec3[](corners[0], corners[1], corners[2]), cluster.instance, mesh_index, triangle);
        }
    }
}
