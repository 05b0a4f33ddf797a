#version 460
#extension GL_EXT_ray_tracing : require
#include "common/bindings.glsl"
#include "common/hit.glsl"

layout(location = 0) rayPayloadInEXT Payload payload;

void main() {
    payload.hit.distance = -1.0;
}
