#version 460
// Gives each room in view a LOD, and lists those of its clusters that may show through its windows. A room's clusters
// stay in their order, so that ties in depth fall the same way on every run.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/floors.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/raster.glsl"

MUTABLE_TABLE(MutableClusterInstances, GpuClusterInstance);

// A LOD is drawn while its error is under this many pixels.
const float LOD_PIXELS = 0.08;
// Metres by which the host's glass may stand out of its window's rectangle.
const float PANE_MARGIN = 0.15;

// The low and the high corner, in normalised device coordinates, of the windows that face the eye.
vec4 portal_bounds(GpuRoom room, vec3 eye) {
    // A bay shows through the other windows of its floor too, and has `floor_planes`.
    if (room.floor != NONE) return vec4(-1.0, -1.0, 1.0, 1.0);
    vec4 bounds = vec4(1.0, 1.0, -1.0, -1.0);
    for (uint entry = 0u; entry < room.window_count; entry++) {
        GpuWindow window = window_at(window_of(room, entry));
        if (dot(eye - window.centre, window.normal) < -PANE_MARGIN) continue;
        window.size += 2.0 * PANE_MARGIN;
        for (uint corner = 0u; corner < 8u; corner++) {
            vec3 point = point_on_window(window, vec2(corner & 1u, corner >> 1 & 1u)) + window.normal * (corner < 4u ? PANE_MARGIN : -PANE_MARGIN);
            vec4 clip = raster_clip(room_point_from_eye(room, point));
            if (clip.w < 1e-3) return vec4(-1.0, -1.0, 1.0, 1.0);
            bounds = vec4(min(bounds.xy, clip.xy / clip.w), max(bounds.zw, clip.xy / clip.w));
        }
    }
    return clamp(bounds, -1.0, 1.0);
}

// The lowest sill and the highest head among the windows of a bay and of those that may show it.
vec2 floor_opening(uint index) {
    vec2 heights = vec2(1e9, -1e9);
    for (uint side = 0u; side < 2u; side++) {
        uint last = side == 0u ? room_at(index).neighbours.y : room_at(index).neighbours.x, bay = index;
        for (uint passed = 0u; passed <= MOST_BAYS && bay != NONE; passed++) {
            GpuRoom room = room_at(bay);
            for (uint entry = 0u; entry < room.window_count; entry++) {
                GpuWindow window = window_at(window_of(room, entry));
                // A window that is not in the front bounds nothing.
                float reach = window.normal.z < 0.995 ? ENDLESS_FLOOR : 0.5 * window.size.y + PANE_MARGIN;
                heights = vec2(min(heights.x, window.centre.y - reach), max(heights.y, window.centre.y + reach));
            }
            uint next = room.neighbours.x == last ? room.neighbours.y : room.neighbours.x;
            last = bay;
            bay = next;
        }
    }
    return heights;
}

// The inward normals of the two planes through the eye and those edges. They are zero for any other room.
mat2x3 floor_planes(uint index, vec3 eye) {
    if (room_at(index).floor == NONE || eye.z < 1.0 || interiors.camera.is_orthographic != 0u) return mat2x3(0.0);
    vec2 above_eye = floor_opening(index) - eye.y;
    return mat2x3(normalize(vec3(0.0, eye.z, above_eye.x)), -normalize(vec3(0.0, eye.z, above_eye.y)));
}

// The four planes, in room space and facing inwards, that hold the rays along the sides of those bounds.
mat4 portal_planes(GpuRoom room, vec3 eye) {
    vec4 bounds = portal_bounds(room, eye) * vec4(-1.0, -1.0, 1.0, 1.0);
    vec3 origin = room_direction(room, -interior_from_eye(room.position)) / room.scale;
    bool is_orthographic = interiors.camera.is_orthographic != 0u;
    mat4 planes;
    for (int side = 0; side < 4; side++) {
        vec2 inwards = vec2(side % 2 == 0, side % 2 == 1) * (side < 2 ? 1.0 : -1.0);
        vec3 normal = room_direction(room, vec3(inwards, is_orthographic ? 0.0 : bounds[side]) * clip_from_eye());
        planes[side] = vec4(normal, (is_orthographic ? bounds[side] / room.scale : 0.0) - dot(normal, origin)) / length(normal);
    }
    return planes;
}

// A mover may be anywhere in its room.
bool may_show(GpuRoomCluster cluster, mat4 planes, mat2x3 of_floor, vec3 eye) {
    return cluster.mesh != 0u
        || (all(greaterThan(vec4(cluster.centre, 1.0) * planes, vec4(-cluster.radius))) && all(greaterThanEqual((cluster.centre - eye) * of_floor, vec2(-cluster.radius))));
}

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    uint index = Uints(interiors.view.seen_rooms).at[thread];
    GpuRoom room = room_at(index);
    vec3 eye, size = size_of(room);
    float on_screen = pixels_per_metre(room, size, eye), allowed = LOD_PIXELS / on_screen;
    // A bay may show through a nearer window, which is larger on screen by at most this factor.
    bool shows_from_afar = room.floor != NONE && on_screen * (1.0 + size.z / max(eye.z, 1e-3)) > interiors.flat_band.x;
    if (room_light_at(index).tiers[TIER_PARALLAX] == 0.0 && !shows_from_afar) return;
    uint lod = uint(clamp(floor(log2(allowed / FIRST_LOD_ERROR)) + 1.0, 0.0, float(RASTER_LODS - 1u)));
    mat4 planes = portal_planes(room, eye);
    mat2x3 of_floor = floor_planes(index, eye);
    RasterKinds kind = raster_kind(room);
    RoomClusters clusters = RoomClusters(kind.at[0].clusters);
    for (uint layer = 0u; layer < RASTER_LAYERS; layer++) {
        uint first = kind.at[0].starts[lod * RASTER_LAYERS + layer], end = kind.at[0].starts[lod * RASTER_LAYERS + layer + 1u], count = 0u;
        for (uint each = first; each < end; each++) count += uint(may_show(clusters.at[each], planes, of_floor, eye));
        if (count == 0u) continue;
        uint next = atomicAdd(MutableUints(interiors.raster.draws).at[4u * layer + 1u], count);
        for (uint each = first; each < end && next < interiors.raster.capacities[layer]; each++) {
            GpuRoomCluster cluster = clusters.at[each];
            if (!may_show(cluster, planes, of_floor, eye)) continue;
            GpuMesh mesh = record(GpuMesh, kind.at[0].meshes, cluster.mesh);
            MutableClusterInstances(interiors.raster.instances).at[interiors.raster.first_instances[layer] + next++] = GpuClusterInstance(
                mesh.indices, mesh.vertices, index, cluster.first_triangle, cluster.triangle_count | cluster.mesh << 8 | cluster.has_cut_outs << 16);
        }
    }
}
