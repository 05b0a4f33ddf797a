// `trace`, with an implementation for each ray-tracing back end, so that its callers are written once.

#ifndef COMMON_TRACE
#define COMMON_TRACE

#include "common/hit.glsl"

// A room or the outdoors: its TLAS, and the table of meshes that its instances' custom indices point into.
struct Space {
    Address tlas;
    Address meshes;
    uint meets;
};

#ifndef COMPUTE_RAYS
uint ray_flags(Space space, bool any_hit) {
    uint culled = space.meets == MEETS_OPAQUE ? gl_RayFlagsCullNoOpaqueEXT : space.meets == MEETS_OTHERS ? gl_RayFlagsCullOpaqueEXT : gl_RayFlagsNoneEXT;
    return any_hit ? culled | gl_RayFlagsTerminateOnFirstHitEXT : culled;
}
#endif

#if defined(RAY_QUERY)

Hit traverse(Space space, vec3 origin, vec3 direction, float reach, bool any_hit) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(space.tlas), ray_flags(space, any_hit), 0xFFu, origin, 0.0, direction, reach);
    while (rayQueryProceedEXT(query)) {
        GpuMesh mesh = record(GpuMesh, space.meshes, rayQueryGetIntersectionInstanceCustomIndexEXT(query, false));
        uint triangle = mesh.first_cut_out + rayQueryGetIntersectionPrimitiveIndexEXT(query, false);
        if (!is_cut_out(mesh, triangle, rayQueryGetIntersectionBarycentricsEXT(query, false))) {
            rayQueryConfirmIntersectionEXT(query);
        }
    }
    Hit hit = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    if (rayQueryGetIntersectionTypeEXT(query, true) != gl_RayQueryCommittedIntersectionNoneEXT) {
        hit.distance = rayQueryGetIntersectionTEXT(query, true);
        hit.instance = rayQueryGetIntersectionInstanceIdEXT(query, true);
        hit.mesh = rayQueryGetIntersectionInstanceCustomIndexEXT(query, true);
        hit.triangle = triangle_index(space.meshes, hit.mesh, rayQueryGetIntersectionGeometryIndexEXT(query, true),
                                      rayQueryGetIntersectionPrimitiveIndexEXT(query, true));
        hit.barycentrics = rayQueryGetIntersectionBarycentricsEXT(query, true);
    }
    return hit;
}

#elif defined(RAY_PIPELINE)

layout(location = 0) rayPayloadEXT Payload payload;

Hit traverse(Space space, vec3 origin, vec3 direction, float reach, bool any_hit) {
    payload = Payload(Hit(0.0, 0u, 0u, 0u, vec2(0.0)), space.meshes);
    uint flags = ray_flags(space, any_hit) | (any_hit ? gl_RayFlagsSkipClosestHitShaderEXT : gl_RayFlagsNoneEXT);
    traceRayEXT(accelerationStructureEXT(space.tlas), flags, 0xFFu, 0, 0, 0, origin, 0.0, direction, reach, 0);
    return payload.hit;
}

#elif defined(COMPUTE_RAYS)

#include "common/bvh.glsl"

Hit traverse(Space space, vec3 origin, vec3 direction, float reach, bool any_hit) {
    return traverse_bvh(space.tlas, space.meshes, space.meets, origin, direction, reach, any_hit);
}

#endif

// A ray that is not finite, or has no length, misses. Vulkan leaves its traversal undefined, and it may enter every box.
Hit trace(Space space, vec3 origin, vec3 direction, float reach, bool any_hit) {
    float size = dot(direction, direction);
    // The bits are compared, since a compiler may assume that no float is NaN.
    uvec3 bits = floatBitsToUint(vec3(reach, size, size + dot(origin, origin)));
    if (any(greaterThanEqual(bits - 1u, uvec3(floatBitsToUint(3e38))))) return Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    return traverse(space, origin, direction, reach, any_hit);
}

Hit nearest_hit(Space space, vec3 origin, vec3 direction, float reach) {
    return trace(space, origin, direction, reach, false);
}

bool is_blocked(Space space, vec3 origin, vec3 direction, float reach) {
    return trace(space, origin, direction, reach, true).distance >= 0.0;
}

#endif
