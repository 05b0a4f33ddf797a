#version 460
// Chooses the instances that a phase draws, and each one's LOD.
#include "common/bindings.glsl"
#define ARGS uint // the phase
#include "common/launch.glsl"
#include "render/culling.glsl"

// A coarser LOD is drawn when what it lacks is under this many pixels.
const float TOLERATED_PIXELS = 1.25;
// An instance without windows is left out when its radius is under this many pixels.
const float SMALLEST_PIXELS = 0.5;

// NONE if it cannot be seen.
uint visible_mesh(GpuInstance instance) {
    Shapes shapes = Shapes(frame.world.shapes);
    GpuShape shape = shapes.at[instance.mesh];
    mat3 axes = instance_axes(instance);
    vec3 centre = axes * shape.centre + from_eye(instance.origin);
    mat3 reach = mat3(axes[0] * shape.half_size.x, axes[1] * shape.half_size.y, axes[2] * shape.half_size.z);
    float radius = length(abs(reach[0]) + abs(reach[1]) + abs(reach[2]));
    float pixel = pixel_metres(max(length(centre) - radius, 0.0));
    if (radius < SMALLEST_PIXELS * pixel && shape.has_windows == 0u) return NONE;

    ScreenBounds bounds = NO_POINTS;
    for (int corner = 0; corner < 8; corner++) enclose(bounds, centre + reach * (2.0 * vec3(corner & 1, corner >> 1 & 1, corner >> 2) - 1.0));
    // Half a pixel of slack keeps the jitter from moving small things between the phases.
    if (!may_be_seen(bounds, 0.5, args)) return NONE;

    float scale = max(length(axes[0]), max(length(axes[1]), length(axes[2])));
    uint mesh = instance.mesh;
    while (shapes.at[mesh].next_lod != NONE && shapes.at[mesh].next_lod_error * scale < TOLERATED_PIXELS * pixel) {
        mesh = shapes.at[mesh].next_lod;
    }
    return mesh;
}

void run(uint index) {
    GpuInstance instance = record(GpuInstance, frame.world.instances, index);
    bool was_seen = Uints(frame.cull.was_seen).at[index] != 0u;
    uint mesh = NONE, triangles = 0u;
    if ((was_seen || args == PHASE_LATE) && instance.mesh != NONE) mesh = visible_mesh(instance);
    // The HLOD proxy is one mesh, and most of it is hidden: drawn late, it is culled by triangle.
    if (args == PHASE_LATE) MutableUints(frame.cull.was_seen).at[index] = uint(mesh != NONE && index != frame.world.proxy_instance);
    if (mesh != NONE && !(was_seen && args == PHASE_LATE)) {
        triangles = Shapes(frame.world.shapes).at[mesh].ends[COVERAGES - 1u];
        MutableUints(frame.cull.chosen_meshes).at[index] = mesh;
    }
    prefix_set(frame.cull.cluster_sums, index, (triangles + CLUSTER_TRIANGLES - 1u) / CLUSTER_TRIANGLES);
}
