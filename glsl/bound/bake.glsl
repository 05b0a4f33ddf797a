// What every pass of the baker sees.

#ifndef BOUND_BAKE
#define BOUND_BAKE

#include "bound/light_volume.glsl"
#include "layout/4_bake.glsl"
#include "lib/packing.glsl"
#include "lib/room_sample.glsl"
#include "lib/sampling.glsl"

layout(binding = 0, scalar) uniform Constants { BakeJob job; };

MUTABLE_TABLE(SurfacePoints, SurfacePoint);
MUTABLE_TABLE(Surfels, Surfel);
MUTABLE_TABLE(DirectLights, DirectLight);

const uint SURFEL_LINKS = BATCHES * BATCH_LINKS;
// Links that end on no surfel: out by the front, or on something too small to have one.
const uint LINK_OUTSIDE = 0xFFFFFFFEu;
const uint LINK_LOST = NONE;
// A point's key is its distance from the ideal place, above this many bits of its index.
const uint POINT_INDEX_BITS = 23;

uint facing_axis(vec3 normal) {
    vec3 size = abs(normal);
    uint axis = size.x > max(size.y, size.z) ? 0u : size.y > size.z ? 1u : 2u;
    return 2u * axis + uint(normal[axis] < 0.0);
}

uint node_index(uvec3 node) {
    return (node.z * job.bake.light_nodes.y + node.y) * job.bake.light_nodes.x + node.x;
}

uint slot_of(vec3 position, vec3 normal) {
    return node_index(uvec3(grid_position(job.kind.size, job.bake.light_nodes, position) + 0.5)) * AXES + facing_axis(normal);
}

// `uv` runs right and down.
vec3 point_on_front(vec2 uv) {
    return vec3((uv.x - 0.5) * job.kind.size.x, (1.0 - uv.y) * job.kind.size.y, 0.0);
}

// The bake camera's ray through a texel, from the front on.
void texel_ray(uint texel, out vec3 origin, out vec3 direction) {
    FarRoom far = job.bake.far;
    origin = point_on_front((vec2(texel % far.texels, texel / far.texels) + 0.5) / float(far.texels));
    direction = normalize(origin - vec3(0.0, 0.5 * far.size.y, far.camera_distance));
}

// The channels of a sheet or of the flat table.
void add_channels(inout vec3 channels[CHANNELS], RoomSample seen) {
    for (uint term = 0u; term < TERMS; term++) channels[term] += seen.terms[term];
    channels[CHANNEL_ALBEDO] += seen.albedo;
    channels[CHANNEL_NORMAL] += 0.5 + 0.5 * seen.normal;
}

#define BLACK_CHANNELS vec3[](vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0))

#endif
