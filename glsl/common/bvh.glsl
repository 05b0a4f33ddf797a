// Rays through the compute back end's two-level BVH, which `gpu::acceleration` builds.
//
// Nodes have eight children with 8-bit boxes, and are visited in an order set by the ray's octant:
// Ylitie, Karras and Laine 2017, "Efficient Incoherent Ray Traversal on GPUs Through Compressed
// Wide BVHs". An instance is one more kind of node, so one loop and one stack serve both levels.

#ifndef COMMON_BVH
#define COMMON_BVH

#include "common/hit.glsl"

// Every field is 16 bytes, to be one load. Children and triangles are stored in the order of their slots,
// without gaps. An instance node uses the fields differently: its meaning follows the | in each comment.
struct BvhNode {
    // The box's low corner; and which things are present: bit 24 + s for a node in slot s, and
    // bits 3s to 3s + 2 for triangles there. | Its origin, and its label.
    uvec4 corner;
    // The grid's steps, as the high halves of floats: x and y, then z; the first child; the first
    // triangle. | Its BLAS's address; its index; NONE.
    uvec4 links;
    // For each axis, a byte for each slot's low plane, then for its high one. | The inverse of its axes.
    uvec4 planes_x;
    uvec4 planes_y;
    uvec4 planes_z;
};

struct BvhTriangle {
    uvec4 a; // XYZ is a corner, and W the triangle's index in the mesh
    uvec4 b; // XYZ is a corner, and W is whether the triangle is alpha-tested
    uvec4 c;
    uvec4 normal;
};

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer BvhNodes { BvhNode at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer BvhTriangles { BvhTriangle at[]; };

const uint BVH_STACK = 40; // twice `MOST_LEVELS` in `gpu::acceleration::bvh`
const uint CHILD_BITS = 0xFF000000u;
// OR-ing a byte with these bits gives the half-precision float PLANE_BIAS + byte. That takes a GPU less time
// than converting an integer.
const uint PLANE_BIAS_BITS = 0x64006400u;
const float PLANE_BIAS = 1024.0;

struct BvhRay {
    vec3 origin;
    vec3 direction;
    vec3 reciprocal;
    uint octant; // bits 4, 2 and 1 are set where the direction's x, y and z are not negative
};

BvhRay bvh_ray(vec3 origin, vec3 direction) {
    bvec3 grows = greaterThanEqual(direction, vec3(0.0));
    vec3 reciprocal = 1.0 / max(abs(direction), 1e-15);
    uint octant = (grows.x ? 4u : 0u) | (grows.y ? 2u : 0u) | (grows.z ? 1u : 0u);
    return BvhRay(origin, direction, mix(-reciprocal, reciprocal, grows), octant);
}

// The distances along the ray to four planes, one for each byte.
vec4 plane_distances(uint bytes, float per_step, float offset) {
    vec2 even = unpackHalf2x16(bytes & 0x00FF00FFu | PLANE_BIAS_BITS);
    vec2 odd = unpackHalf2x16(bytes >> 8 & 0x00FF00FFu | PLANE_BIAS_BITS);
    return vec4(even.x, odd.x, even.y, odd.y) * per_step + offset;
}

// Which of four slots the ray enters within `reach`, as all the bits that `BvhNode.corner.w` has for them.
uint entered_slots(uvec3 near, uvec3 far, vec3 per_step, vec3 near_offset, vec3 far_offset, float reach, uint first_slot) {
    vec4 enter = max(max(plane_distances(near.x, per_step.x, near_offset.x), plane_distances(near.y, per_step.y, near_offset.y)),
                     max(plane_distances(near.z, per_step.z, near_offset.z), 0.0));
    vec4 leave = min(min(plane_distances(far.x, per_step.x, far_offset.x), plane_distances(far.y, per_step.y, far_offset.y)),
                     min(plane_distances(far.z, per_step.z, far_offset.z), reach));
    uvec4 slots = first_slot + uvec4(0, 1, 2, 3);
    uvec4 bits = mix(uvec4(0), uvec4(0x01000000) << slots | uvec4(7) << 3u * slots, lessThanEqual(enter, leave));
    return bits.x | bits.y | bits.z | bits.w;
}

// The bits of `node.corner.w` for the children and triangles whose boxes the ray enters.
uint entered_things(BvhNode node, BvhRay ray, float reach) {
    vec3 steps = uintBitsToFloat(uvec3(node.links.x & 0xFFFF0000u, node.links.x << 16, node.links.y));
    vec3 to_corner = uintBitsToFloat(node.corner.xyz) - ray.origin;
    // Boxes grow by a few roundings of the largest term, so that no hit triangle is passed over.
    float margin = 4e-7 * dot(abs(to_corner) + PLANE_BIAS * steps, vec3(1.0));
    vec3 per_step = steps * ray.reciprocal, offset = (to_corner - PLANE_BIAS * steps) * ray.reciprocal;
    vec3 near_offset = offset - margin * abs(ray.reciprocal), far_offset = offset + margin * abs(ray.reciprocal);
    uvec4 x = ray.reciprocal.x > 0.0 ? node.planes_x : node.planes_x.zwxy;
    uvec4 y = ray.reciprocal.y > 0.0 ? node.planes_y : node.planes_y.zwxy;
    uvec4 z = ray.reciprocal.z > 0.0 ? node.planes_z : node.planes_z.zwxy;
    return node.corner.w
        & (entered_slots(uvec3(x.x, y.x, z.x), uvec3(x.z, y.z, z.z), per_step, near_offset, far_offset, reach, 0u)
         | entered_slots(uvec3(x.y, y.y, z.y), uvec3(x.w, y.w, z.w), per_step, near_offset, far_offset, reach, 4u));
}

// Moves the child bit of slot s to s ^ octant, which puts the nearest highest.
uint in_ray_order(uint bits, uint octant) {
    if ((octant & 4u) != 0u) bits = (bits & 0x0F000000u) << 4 | bits >> 4 & 0x0F000000u;
    if ((octant & 2u) != 0u) bits = (bits & 0x33000000u) << 2 | bits >> 2 & 0x33000000u;
    if ((octant & 1u) != 0u) bits = (bits & 0x55000000u) << 1 | bits >> 1 & 0x55000000u;
    return bits;
}

// Two axes at right angles to the ray, of no particular length.
mat2x3 across_ray(vec3 direction) {
    vec3 first = abs(direction.x) > abs(direction.z) ? vec3(-direction.y, direction.x, 0.0) : vec3(0.0, -direction.z, direction.y);
    return mat2x3(first, cross(direction, first));
}

vec2 seen_along_ray(uvec4 corner, vec3 origin, mat2x3 across) {
    precise vec3 to = uintBitsToFloat(corner.xyz) - origin;
    precise vec2 seen = vec2(fma(to.x, across[0].x, fma(to.y, across[0].y, to.z * across[0].z)),
                             fma(to.x, across[1].x, fma(to.y, across[1].y, to.z * across[1].z)));
    return seen;
}

// Unnormalised barycentrics, which all have one sign if the ray is inside the triangle. After Woop, Benthin
// and Wald 2013, "Watertight Ray/Triangle Intersection": with nothing fused or reordered, two triangles find
// exactly opposite values for the edge that they share, so no ray slips between.
vec3 corner_weights(vec2 a, vec2 b, vec2 c) {
    precise vec3 weights = vec3(b.x * c.y - b.y * c.x, c.x * a.y - c.y * a.x, a.x * b.y - a.y * b.x);
    return weights;
}

Hit traverse_bvh(Address tlas, Address meshes, uint meets, vec3 origin, vec3 direction, float reach, bool any_hit) {
    Hit hit = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));

    // An entry is a group of siblings. x is the first sibling's index. y has the unvisited ones in
    // CHILD_BITS, in the ray's order, and a bit for each occupied slot in its low byte.
    uvec2 stack[BVH_STACK];
    uint depth = 0u, index = 0u;
    uint instance_depth = NONE, instance_node = 0u;
    Address bvh = tlas;
    BvhRay ray = bvh_ray(origin, direction);
    mat2x3 across = mat2x3(0.0);
    while (true) {
        BvhNode node = BvhNodes(bvh).at[index];
        if (node.links.w == NONE) {
            mat3 local_from_parent = mat3(uintBitsToFloat(node.planes_x.xyz), uintBitsToFloat(node.planes_y.xyz), uintBitsToFloat(node.planes_z.xyz));
            ray = bvh_ray(local_from_parent * (origin - uintBitsToFloat(node.corner.xyz)), local_from_parent * direction);
            across = across_ray(ray.direction);
            instance_depth = depth;
            instance_node = index;
            bvh = node.links.xy;
            node = BvhNodes(bvh).at[0];
        }
        uint entered = entered_things(node, ray, reach), present = node.corner.w;

        for (uint waiting = entered & ~CHILD_BITS; waiting != 0u; waiting &= waiting - 1u) {
            uint at = node.links.w + bitCount(present & ~waiting & (waiting - 1u));
            uvec4 a = BvhTriangles(bvh).at[at].a, b = BvhTriangles(bvh).at[at].b, c = BvhTriangles(bvh).at[at].c;
            if (meets == (b.w != 0u ? MEETS_OPAQUE : MEETS_OTHERS)) continue;
            vec3 weights = corner_weights(seen_along_ray(a, ray.origin, across), seen_along_ray(b, ray.origin, across),
                                          seen_along_ray(c, ray.origin, across));
            // All three are zero for a triangle seen edge on.
            if ((min(weights.x, min(weights.y, weights.z)) < 0.0) == (max(weights.x, max(weights.y, weights.z)) > 0.0)) continue;
            // The distance comes from the plane, since the barycentrics are too coarse for a triangle as
            // large as the ground.
            vec3 normal = uintBitsToFloat(BvhTriangles(bvh).at[at].normal.xyz);
            float distance = dot(uintBitsToFloat(a.xyz) - ray.origin, normal) / dot(ray.direction, normal);
            if (!(distance > 0.0 && distance < reach)) continue;
            vec2 barycentrics = weights.yz / (weights.x + weights.y + weights.z);
            if (b.w != 0u && is_cut_out(record(GpuMesh, meshes, BvhNodes(tlas).at[instance_node].corner.w), a.w, barycentrics)) continue;
            reach = distance;
            hit = Hit(distance, instance_node, 0u, a.w, barycentrics);
            if (any_hit) break;
        }
        if (any_hit && hit.distance > 0.0) break;

        uvec2 siblings = uvec2(node.links.z, in_ray_order(entered & CHILD_BITS, ray.octant) | present >> 24);
        if ((entered & CHILD_BITS) == 0u) {
            if (depth == 0u) break;
            if (depth == instance_depth) {
                ray = bvh_ray(origin, direction);
                instance_depth = NONE;
                bvh = tlas;
            }
            siblings = stack[--depth];
        }
        uint bit = findMSB(siblings.y), slot = (bit - 24u) ^ ray.octant;
        index = siblings.x + bitCount(siblings.y & ((1u << slot) - 1u));
        siblings.y ^= 1u << bit;
        if ((siblings.y & CHILD_BITS) != 0u) stack[depth++] = siblings;
    }
    if (hit.distance > 0.0) {
        hit.mesh = BvhNodes(tlas).at[hit.instance].corner.w;
        hit.instance = BvhNodes(tlas).at[hit.instance].links.z;
    }
    return hit;
}

#endif
