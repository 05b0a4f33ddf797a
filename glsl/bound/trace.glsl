// One `trace`, with an implementation for each back end. All above it is written once.

#ifndef BOUND_TRACE
#define BOUND_TRACE

#include "bound/hit.glsl"

const float ENDLESS = 1e6; // metres

// A room or the outdoors: its instances, and the meshes that their labels index.
struct Space {
    Address structure;
    Address meshes;
};

#if defined(RAY_QUERY)

Hit trace(Space space, vec3 origin, vec3 direction, float reach, bool any_will_do) {
    rayQueryEXT query;
    rayQueryInitializeEXT(query, accelerationStructureEXT(space.structure),
                          any_will_do ? gl_RayFlagsTerminateOnFirstHitEXT : gl_RayFlagsNoneEXT, 0xFFu,
                          origin, 0.0, direction, max(reach, 0.0));
    while (rayQueryProceedEXT(query)) {
        GpuMesh mesh = Meshes(space.meshes).at[rayQueryGetIntersectionInstanceCustomIndexEXT(query, false)];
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

Hit trace(Space space, vec3 origin, vec3 direction, float reach, bool any_will_do) {
    payload = Payload(Hit(0.0, 0u, 0u, 0u, vec2(0.0)), space.meshes);
    uint flags = any_will_do ? gl_RayFlagsTerminateOnFirstHitEXT | gl_RayFlagsSkipClosestHitShaderEXT : gl_RayFlagsNoneEXT;
    traceRayEXT(accelerationStructureEXT(space.structure), flags, 0xFFu, 0, 0, 0, origin, 0.0, direction, max(reach, 0.0), 0);
    return payload.hit;
}

#elif defined(COMPUTE_RAYS)

#include "bound/tree.glsl"

Hit trace(Space space, vec3 origin, vec3 direction, float reach, bool any_will_do) {
    return walk_tree(space.structure, space.meshes, origin, direction, reach, any_will_do);
}

#endif

Hit nearest_hit(Space space, vec3 origin, vec3 direction, float reach) {
    return trace(space, origin, direction, reach, false);
}

bool is_blocked(Space space, vec3 origin, vec3 direction, float reach) {
    return trace(space, origin, direction, reach, true).distance >= 0.0;
}

#endif
