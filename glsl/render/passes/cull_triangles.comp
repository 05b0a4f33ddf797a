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
    vec3 sight = frame.camera.is_orthographic != 0u ? frame.camera.forward : corners[0];
    float away = handedness * dot(cross(corners[1] - corners[0], corners[2] - corners[0]), sight);
    if ((tag & TAG_TWO_SIDED) == 0u && away >= 0.0) return false;
    ScreenBounds bounds = NO_POINTS;
    for (int corner = 0; corner < 3; corner++) enclose(bounds, corners[corner]);
    return may_be_seen(bounds, SNAP, args) && ((tag & TAG_PROXY) == 0u || !is_drawn_in_detail(tag & TAG_INDEX));
}

// A bit for each of this thread's triangles that survives culling.
uint own_survivors(uint thread, GpuCluster cluster, uint mesh_index) {
    uint first = cluster.first_triangle, due = 0u, kept = 0u;
    for (uint coverage = 0u; coverage < COVERAGES; coverage++) due |= coverage_bits(mesh_index, first, coverage);
    GpuInstance instance = record(GpuInstance, frame.world.instances, cluster.instance);
    GpuMesh mesh = record(GpuMesh, frame.world.meshes, mesh_index);
    float handedness = sign(determinant(instance_axes(instance)));
    for (uint left = due & own_bits(thread); left != 0u; left &= left - 1u) {
        uint bit = uint(findLSB(left));
        if (survives(instance, mesh, first + bit, handedness)) kept |= 1u << bit;
    }
    return kept;
}

shared uint found[GROUP_THREADS];

// The launch is indirect, so every thread of a group gets here and meets the barrier.
void run(uint thread) {
    uint index = thread / CLUSTER_THREADS, chosen = NONE, local = gl_LocalInvocationID.x;
    GpuCluster cluster;
    if (index < min(prefix_total(frame.cull.cluster_sums), frame.cull.most_clusters)) {
        uint within = index, instance = prefix_find(frame.cull.cluster_sums, within);
        cluster = GpuCluster(instance, within * CLUSTER_TRIANGLES, 0u);
        chosen = Uints(frame.cull.chosen_meshes).at[instance];
        found[local] = own_survivors(thread, cluster, chosen);
    }
    barrier();
    if (chosen == NONE || thread % CLUSTER_THREADS != 0u) return;
    for (uint other = 0u; other < CLUSTER_THREADS; other++) cluster.survivors |= found[local + other];
    Clusters(frame.cull.clusters).at[index] = cluster;
    for (uint coverage = 0u; coverage < COVERAGES; coverage++) {
        uint kept = cluster.survivors & coverage_bits(chosen, cluster.first_triangle, coverage);
        prefix_set(frame.cull.triangle_sums, coverage * frame.cull.most_clusters + index, uint(bitCount(kept)));
    }
}
