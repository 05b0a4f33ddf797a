#version 460
#extension GL_EXT_ray_tracing : require
#include "common/bindings.glsl"
#include "common/hit.glsl"

layout(location = 0) rayPayloadInEXT Payload payload;
hitAttributeEXT vec2 barycentrics;

void main() {
    uint triangle = triangle_index(payload.meshes, gl_InstanceCustomIndexEXT, gl_GeometryIndexEXT, gl_PrimitiveID);
    payload.hit = Hit(gl_HitTEXT, gl_InstanceID, gl_InstanceCustomIndexEXT, triangle, barycentrics);
}
