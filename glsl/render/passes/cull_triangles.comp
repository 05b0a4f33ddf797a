#version 460
// Of each cluster, keeps the triangles that face the eye and may cover a pixel's centre.
#include "common/bindings.glsl"
#define ARGS uint // the phase
#include "common/launch.glsl"
#include "render/culling.glsl"

// Pixels by which a rasterizer may move a corner: Vulkan asks for four bits within a pixel.
const float SNAP = 1.0 / 16.0;

bool is_drawn_in_detail(uint face) {
    uint cell = ProxyFaces(frame.world.proxy_faces).at[face].cell;
    return (Uints(frame.district.resident_cells).at[cell / 32u] >> cell % 32u & 1u) != 0u;
}

bool survives(GpuInstance instance, GpuMesh mesh, uint triangle, float handedness) {
    uint tag = Triangles(mesh.triangles).at[triangle].tag;
    mat3 corners = placed_corners(instance, mesh, triangle);
    float away = handedness * dot(cross(corners[1] - corners[0], corners[2] - corners[0]), corners[0]);
    if ((tag & TAG_TWO_SIDED) == 0u && away >= 0.0) return false;
    ScreenBounds bounds = NO_POINTS;
    for (int corner = 0; corner < 3; corner++) enclose(bounds, corners[corner]);
    return may_be_seen(bounds, SNAP, args) && ((tag & TAG_PROXY) == 0u || !is_drawn_in_detail(tag & TAG_INDEX));
}

void run(uint cluster) {
    if (cluster >= min(prefix_total(frame.cull.cluster_sums), frame.cull.most_clusters)) return;
    uint within = cluster, index = prefix_find(frame.cull.cluster_sums, within), first = within * CLUSTER_TRIANGLES;
    uint chosen = Uints(frame.cull.chosen_meshes).at[index], mesh_index = chosen & ~ONLY_BLENDED;
    GpuInstance instance = Instances(frame.world.instances).at[index];
    GpuMesh mesh = Meshes(frame.world.meshes).at[mesh_index];
    float handedness = sign(determinant(instance_axes(instance)));

    for (uint coverage = 0u, survivors = 0u; coverage < COVERAGES; coverage++) {
        bool is_due = coverage == COVERAGE_BLENDED ? args == PHASE_LATE : chosen == mesh_index;
        uint kept = 0u;
        for (uint left = is_due ? coverage_bits(mesh_index, first, coverage) : 0u; left != 0u; left &= left - 1u) {
            uint bit = uint(findLSB(left));
            if (survives(instance, mesh, first + bit, handedness)) kept |= 1u << bit;
        }
        prefix_set(frame.cull.triangle_sums, coverage * frame.cull.most_clusters + cluster, uint(bitCount(kept)));
        survivors |= kept;
        Clusters(frame.cull.clusters).at[cluster] = GpuCluster(index, first, survivors);
    }
}
