// The poses of a room's moving parts. A mesh index is 0 for the static part, and 1 + i for mover i.

#ifndef INTERIORS_MOVERS
#define INTERIORS_MOVERS

#include "common/hit.glsl"
#include "common/sampling.glsl"
#include "interiors/posed_kind.glsl"

RECORDS(GpuMover);
TABLE(Poses, GpuPose);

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

// The same for the mover that has this mesh.
mat4x3 mover_pose(PosedKind posed, uint mesh) {
    return rest_from_posed(posed, record(GpuMover, posed.kind.movers, mesh - 1u));
}

#endif
