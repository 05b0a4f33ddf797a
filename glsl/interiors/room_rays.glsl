// Rays through a room whose parts may move. No BLAS or TLAS is ever rebuilt: a ray enters each mover
// through the inverse of its pose, so every placed room can be at a phase of its own.

#ifndef INTERIORS_ROOM_RAYS
#define INTERIORS_ROOM_RAYS

#include "common/trace.glsl"
#include "interiors/posed_kind.glsl"
#include "common/sampling.glsl"

TABLE(Movers, GpuMover);
TABLE(Poses, GpuPose);

// The whole room at rest. A hit's mesh index is 0 for the static part, and 1 + i for mover i.
Space room_space(GpuRoomKind kind) {
    return Space(kind.tlas, kind.meshes, MEETS_ALL);
}

bool is_moving(PosedKind posed, uint mesh) {
    return mesh != 0u && posed.seconds >= 0.0;
}

// The share of its loop that a mover has played. The loop is taken as a circle, which shrinks
// towards the rest phase as liveliness falls, and the phase is the bearing from the old centre. So a
// mover stays rigid and on its route: it first lingers near rest, then only sways about it.
float loop_phase(PosedKind posed, GpuMover mover) {
    float phase = fract(posed.seconds / mover.seconds);
    if (posed.liveliness >= 1.0) return phase;
    float angle = 2.0 * PI * (phase - mover.rest_phase);
    vec2 on_circle = mix(vec2(1.0, 0.0), vec2(cos(angle), sin(angle)), posed.liveliness);
    return fract(mover.rest_phase + atan(on_circle.y, on_circle.x + 1e-6) / (2.0 * PI));
}

// The transform from a mover's current pose to its rest pose. It is all zero while the mover is scaled to
// nothing.
mat4x3 rest_from_posed(PosedKind posed, GpuMover mover) {
    uint index = uint(loop_phase(posed, mover) * float(mover.pose_count) + 0.5) % mover.pose_count;
    GpuPose pose = Poses(mover.poses).at[index];
    return mat4x3(pose.axis_x, pose.axis_y, pose.axis_z, pose.origin);
}

bool meets_box(vec3 low, vec3 high, vec3 origin, vec3 direction, float reach) {
    vec3 reciprocal = 1.0 / mix(direction, vec3(1e-8), lessThan(abs(direction), vec3(1e-8)));
    vec3 a = (low - origin) * reciprocal, b = (high - origin) * reciprocal, near = min(a, b), far = max(a, b);
    return max(max(near.x, near.y), max(near.z, 0.0)) <= min(min(far.x, far.y), min(far.z, reach));
}

// A ray keeps its parameter under an affine map, so hit distances in all parts can be compared. The parts
// share one call of `trace`, since each call site is expensive in a ray-tracing pipeline.
Hit trace_room(PosedKind posed, vec3 origin, vec3 direction, float reach, bool any_hit) {
    GpuRoomKind kind = posed.kind;
    uint movers = posed.seconds < 0.0 ? 0u : kind.mover_count;
    Hit nearest = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    for (uint part = 0u; part <= movers; part++) {
        Space space = Space(movers == 0u ? kind.tlas : kind.static_tlas, kind.meshes, MEETS_ALL);
        vec3 start = origin, along = direction;
        if (part > 0u) {
            GpuMover mover = Movers(kind.movers).at[part - 1u];
            mat4x3 pose = rest_from_posed(posed, mover);
            start = pose * vec4(origin, 1.0);
            along = pose * vec4(direction, 0.0);
            if (along == vec3(0.0) || !meets_box(mover.low, mover.high, start, along, reach)) continue;
            space.tlas = mover.tlas;
        }
        Hit hit = trace(space, start, along, reach, any_hit);
        if (hit.distance < 0.0) continue;
        nearest = hit;
        reach = hit.distance;
        if (any_hit) break;
    }
    return nearest;
}

#endif
