// An open-plan bay is baked as one of an endless row: light that reaches a side wall comes in by the other.

#ifndef INTERIORS_BAKE_BAYS
#define INTERIORS_BAKE_BAYS

#include "interiors/room_rays.glsl"

// The copies that a ray may cross. It then meets a wall.
const uint BAKED_BAYS = 6;
// Metres before a side wall at which a ray wraps round.
const float WRAP_INSET = 5e-4;

// Metres to where a ray wraps round, if nothing stops it; ENDLESS if it does not.
float to_wrap(vec3 origin, vec3 direction) {
    FarHit exit = far_box_exit(job.kind.size - vec3(2.0 * WRAP_INSET, 0.0, 0.0), origin, direction);
    return job.kind.is_open_plan != 0u && exit.face < 2u ? exit.distance : ENDLESS;
}

vec3 wrapped(vec3 point, vec3 direction) {
    return vec3(sign(direction.x) * (WRAP_INSET - 0.5 * job.kind.size.x), point.yz);
}

// The origin from which a ray crosses the copy in which it ends.
vec3 in_last_copy(vec3 origin, vec3 direction) {
    for (uint passed = 0u; passed < BAKED_BAYS; passed++) {
        float distance = to_wrap(origin, direction);
        if (distance == ENDLESS || is_blocked(room_space(job.kind), origin, direction, distance)) break;
        origin = wrapped(origin + direction * distance, direction);
    }
    return origin;
}

// As `transmittance`, to a point that may lie in another copy.
vec3 wrapped_transmittance(vec3 origin, vec3 direction, float reach) {
    vec3 share = vec3(1.0);
    for (uint passed = 0u; passed < BAKED_BAYS; passed++) {
        float distance = to_wrap(origin, direction);
        share *= transmittance(at_rest(job.kind), origin, direction, min(distance, reach));
        if (distance >= reach || share == vec3(0.0)) break;
        origin = wrapped(origin + direction * distance, direction);
        // The ray has skipped both insets, and would otherwise end that far inside a light.
        reach = max(reach - distance - 2.0 * WRAP_INSET / max(abs(direction.x), 0.02), 0.0);
    }
    return share;
}

#endif
