#version 460
// Gives each room in view a LOD, and lists those of its clusters that may show through its windows. A room's clusters
// stay in their order, so that ties in depth fall the same way on every run.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/raster.glsl"

MUTABLE_TABLE(MutableClusterInstances, GpuClusterInstance);

// A LOD is drawn while its error is under this many pixels.
const float LOD_PIXELS = 0.08;
// Metres by which the host's glass may stand out of its window's rectangle.
const float PANE_MARGIN = 0.15;

// The low and the high corner, in normalised device coordinates, of the windows that face the eye.
vec4 portal_bounds(GpuRoom room, vec3 eye) {
    // A bay shows through the other windows of its floor too.
    if (room.floor != NONE) return vec4(-1.0, -1.0, 1.0, 1.0);
    vec4 bounds = vec4(1.0, 1.0, -1.0, -1.0);
    for (uint entry = room.first_window; entry < room.first_window + room.window_count; entry++) {
        GpuWindow window = window_at(Uints(interiors.tables.room_windows).at[entry]);
        if (dot(eye - window.centre, window.normal) < -PANE_MARGIN) continue;
        window.size += 2.0 * PANE_MARGIN;
        for (uint corner = 0u; corner < 8u; corner++) {
            vec3 point = point_on_window(window, vec2(corner & 1u, corner >> 1 & 1u)) + window.normal * (corner < 4u ? PANE_MARGIN : -PANE_MARGIN);
            vec3 clip = clip_from_eye() * room_point_from_eye(room, point);
            if (clip.z < 1e-3) return vec4(-1.0, -1.0, 1.0, 1.0);
            bounds = vec4(min(bounds.xy, clip.xy / clip.z), max(bounds.zw, clip.xy / clip.z));
        }
    }
    return clamp(bounds, -1.0, 1.0);
}

// The inward normals, in room space, of the four planes through the eye and the sides of those bounds.
mat4x3 portal_planes(GpuRoom room, vec3 eye) {
    vec4 bounds = portal_bounds(room, eye);
    mat4x3 planes = transpose(clip_from_eye()) * mat4x3(1.0, 0.0, -bounds.x, 0.0, 1.0, -bounds.y, -1.0, 0.0, bounds.z, 0.0, -1.0, bounds.w);
    for (int side = 0; side < 4; side++) planes[side] = room_direction(room, normalize(planes[side]));
    return planes;
}

// A mover may be anywhere in its room.
bool may_show(GpuRoomCluster cluster, mat4x3 planes, vec3 eye) {
    return cluster.mesh != 0u || all(greaterThan((cluster.centre - eye) * planes, vec4(-cluster.radius)));
}

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    uint index = Uints(interiors.view.seen_rooms).at[thread];
    GpuRoom room = room_at(index);
    if (room_light_at(index).tiers[TIER_PARALLAX] == 0.0 && room.floor == NONE) return;
    vec3 eye;
    float allowed = LOD_PIXELS / pixels_per_metre(room, kind_of(room).size, eye);
    uint lod = uint(clamp(floor(log2(allowed / FIRST_LOD_ERROR)) + 1.0, 0.0, float(RASTER_LODS - 1u)));
    mat4x3 planes = portal_planes(room, eye);
    RasterKinds kind = raster_kind(room);
    RoomClusters clusters = RoomClusters(kind.at[0].clusters);
    for (uint layer = 0u; layer < RASTER_LAYERS; layer++) {
        uint first = kind.at[0].starts[lod * RASTER_LAYERS + layer], end = kind.at[0].starts[lod * RASTER_LAYERS + layer + 1u], count = 0u;
        for (uint each = first; each < end; each++) count += uint(may_show(clusters.at[each], planes, eye));
        if (count == 0u) continue;
        uint next = atomicAdd(MutableUints(interiors.raster.draws).at[4u * layer + 1u], count);
        for (uint each = first; each < end && next < interiors.raster.capacities[layer]; each++) {
            GpuRoomCluster cluster = clusters.at[each];
            if (!may_show(cluster, planes, eye)) continue;
            GpuMesh mesh = Meshes(kind.at[0].meshes).at[cluster.mesh];
            MutableClusterInstances(interiors.raster.instances).at[interiors.raster.first_instances[layer] + next++] = GpuClusterInstance(
                mesh.indices, mesh.vertices, index, cluster.first_triangle, cluster.triangle_count | cluster.mesh << 8 | cluster.has_cut_outs << 16);
        }
    }
}
