#version 460
// Draws one layer's listed clusters, an instance for each.
#include "common/bindings.glsl"
#include "interiors/raster.glsl"

layout(push_constant, scalar) uniform Push { uint layer; };
// The id for the visibility buffer, the room, and 1 if there are cut-outs.
layout(location = 0) flat out uvec3 drawn;
layout(location = 1) out vec2 barycentrics;
// Metres beyond the left and the right side, where those are open.
layout(location = 2) out vec2 beyond_sides;

void main() {
    // Triangles that do not exist shrink to a point.
    gl_Position = vec4(0.0, 0.0, 0.0, 1.0);
    drawn = uvec3(0u);
    beyond_sides = vec2(-1.0);
    barycentrics = vec2(gl_VertexIndex % 3 == 1, gl_VertexIndex % 3 == 2);
    if (gl_InstanceIndex >= interiors.raster.capacities[layer]) return;
    uint index = interiors.raster.first_instances[layer] + gl_InstanceIndex, triangle = gl_VertexIndex / 3;
    GpuClusterInstance instance = ClusterInstances(interiors.raster.instances).at[index];
    if (triangle >= (instance.counts & 0xFFu)) return;
    vec3 point = Vertices(instance.vertices).at[Uints(instance.indices).at[3u * instance.first_triangle + gl_VertexIndex]].position;
    GpuRoom room = room_at(instance.room);
    uint mesh = instance.counts >> 8 & 0xFFu;
    if (mesh != 0u && has_feature(FEATURE_MOTION)) {
        mat4x3 pose = mover_pose(posed_kind(room, 1.0), mesh);
        if (determinant(mat3(pose)) == 0.0) return;
        point = inverse(mat3(pose)) * (point - pose[3]);
    }
    beyond_sides = mix(vec2(open_side(room, 0u) - point.x, point.x - open_side(room, 1u)), vec2(-1.0), equal(room.neighbours, uvec2(NONE)));
    gl_Position = raster_clip(room_point_from_eye(room, point));
    drawn = uvec3(index * ROOM_CLUSTER_TRIANGLES + triangle, instance.room, instance.counts >> 16);
}
