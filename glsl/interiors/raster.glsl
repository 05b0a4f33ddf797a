// The `raster` baseline draws the rooms' real triangles into a visibility buffer with two layers: the nearest solid
// surface, and the nearest clear one. This is what its passes share.

#ifndef INTERIORS_RASTER
#define INTERIORS_RASTER

#include "interiors/animation.glsl"
#include "interiors/movers.glsl"
#include "interiors/pixels.glsl"

TABLE(RasterKinds, GpuRasterKind);
TABLE(RoomClusters, GpuRoomCluster);
TABLE(ClusterInstances, GpuClusterInstance);

const uint LAYER_SOLID = 0;
const uint LAYER_CLEAR = 1;

RasterKinds raster_kind(GpuRoom room) {
    return RasterKinds(bake_of(room).raster);
}

// A room in its pose of this frame, with the meshes of its LODs.
PosedKind rasterized_kind(GpuRoom room) {
    PosedKind posed = posed_kind(room, 1.0);
    posed.lods = raster_kind(room).at[0].meshes;
    return posed;
}

mat3 clip_from_eye() {
    return mat3(interiors.raster.clip_from_eye[0], interiors.raster.clip_from_eye[1], interiors.raster.clip_from_eye[2]);
}

// Metres to the near plane, and to an orthographic camera's far one. Depth is reversed.
const float RASTER_NEAR = 0.01;
const float RASTER_FAR = 1e4;

vec4 raster_clip(vec3 from_eye) {
    vec3 clip = clip_from_eye() * from_eye;
    return interiors.camera.is_orthographic != 0u ? vec4(clip.xy, 1.0 - clip.z / RASTER_FAR, 1.0) : vec4(clip.xy, RASTER_NEAR, clip.z);
}

// From room space to a world-space offset from the eye.
vec3 room_point_from_eye(GpuRoom room, vec3 point) {
    return interior_from_eye(room.position) + world_direction(room, point) * room.scale;
}

// The placed room that was drawn at a pixel, or NONE.
uint rasterized_room(ivec2 pixel, uint layer) {
    if (texelFetch(textures[interiors.raster.depths[layer]], pixel, 0).r == 0.0) return NONE;
    return ClusterInstances(interiors.raster.instances).at[imageLoad(id_images[interiors.raster.ids[layer]], pixel).x / ROOM_CLUSTER_TRIANGLES].room;
}

// Where a pixel's room-space ray meets the triangle that was drawn there. The hit's `instance` is the kind's own
// triangle whose light it takes.
Hit rasterized_room_hit(ivec2 pixel, uint layer, GpuRoom room, PosedKind posed, vec3 origin, vec3 direction) {
    if (texelFetch(textures[interiors.raster.depths[layer]], pixel, 0).r == 0.0) return Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    uint id = imageLoad(id_images[interiors.raster.ids[layer]], pixel).x;
    GpuClusterInstance instance = ClusterInstances(interiors.raster.instances).at[id / ROOM_CLUSTER_TRIANGLES];
    // A person in a nearer bay stands before it.
    if (room_at(instance.room).position != room.position) return Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    uint mesh = instance.counts >> 8 & 0xFFu, triangle = instance.first_triangle + id % ROOM_CLUSTER_TRIANGLES;
    if (is_moving(posed, mesh)) {
        mat4x3 pose = mover_pose(posed, mesh);
        origin = pose * vec4(origin, 1.0);
        direction = pose * vec4(direction, 0.0);
    }
    mat3 corners = corner_positions(record(GpuMesh, posed.lods, mesh), triangle);
    vec3 first = corners[0] - origin;
    vec2 barycentrics = barycentrics_towards(first, corners[1] - corners[0], corners[2] - corners[0], direction).xy;
    // The rasterizer snaps corners, so the exact ray may pass just outside.
    barycentrics = clamp(barycentrics, 0.0, 1.0);
    barycentrics /= max(barycentrics.x + barycentrics.y, 1.0);
    vec3 point = first + mat2x3(corners[1] - corners[0], corners[2] - corners[0]) * barycentrics;
    float distance = max(dot(point, direction) / dot(direction, direction), 0.0);
    return Hit(distance, Uints(raster_kind(room).at[0].sources).at[triangle], mesh, triangle, barycentrics);
}

#endif
