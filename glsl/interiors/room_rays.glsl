// Rays through a room whose parts may move. No BLAS or TLAS is ever rebuilt: a ray enters each mover
// through the inverse of its pose, so every placed room can be at a phase of its own.

#ifndef INTERIORS_ROOM_RAYS
#define INTERIORS_ROOM_RAYS

#include "common/trace.glsl"
#include "interiors/room_surface.glsl"

// The whole room at rest.
Space room_space(GpuRoomKind kind) {
    return Space(kind.tlas, kind.meshes, MEETS_ALL);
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
    for (uint part = 0u; part <= movers && !(any_hit && nearest.distance >= 0.0); part++) {
        Space space = Space(movers == 0u ? kind.tlas : kind.static_tlas, kind.meshes, MEETS_ALL);
        vec3 start = origin, along = direction;
        if (part > 0u) {
            GpuMover mover = record(GpuMover, kind.movers, part - 1u);
            mat4x3 pose = rest_from_posed(posed, mover);
            start = pose * vec4(origin, 1.0);
            along = pose * vec4(direction, 0.0);
            // A ray of no length misses.
            if (!meets_box(mover.low, mover.high, start, along, reach)) along = vec3(0.0);
            space.tlas = mover.tlas;
        }
        Hit hit = trace(space, start, along, reach, any_hit);
        if (hit.distance >= 0.0) {
            nearest = hit;
            reach = hit.distance;
        }
    }
    return nearest;
}

// The share of light that a ray carries straight through what it has hit.
vec3 through_hit(PosedKind posed, Hit hit, vec3 direction) {
    // A stained shadow needs no finer detail than this many metres.
    const float STAIN_WIDTH = 0.005;
    if ((room_triangle(posed.kind, hit).tag & TAG_CLEAR) == 0u) return vec3(0.0);
    if (is_moving(posed, hit.mesh)) direction = normalize(mat3(mover_pose(posed, hit.mesh)) * direction);
    return room_surface(at_rest(posed.kind), hit, direction, STAIN_WIDTH, 0.0, false).bsdf.through;
}

// A shadow ray, which takes the tint of the clear surfaces on its way.
struct TintedRay {
    vec3 origin;
    vec3 direction;
    float reach;
    vec3 share;
    uint layers; // that it has passed
};

// Moves the ray past the next surface within `reach` metres. False if there is none.
bool pass_layer(PosedKind posed, inout TintedRay ray, float reach) {
    bool is_all_solid = IS_PLAIN || posed.kind.has_clear == 0u;
    Hit hit = trace_room(posed, ray.origin, ray.direction, reach, is_all_solid);
    if (hit.distance < 0.0) return false;
    // The zero is no factor, so that it also ends a ray whose share is not a number.
    ray.share = is_all_solid || ray.layers++ == MOST_LAYERS ? vec3(0.0) : ray.share * through_hit(posed, hit, ray.direction);
    ray.origin += ray.direction * (hit.distance + LAYER_STEP);
    ray.reach -= hit.distance + LAYER_STEP;
    return true;
}

vec3 transmittance(PosedKind posed, vec3 origin, vec3 direction, float reach) {
    TintedRay ray = TintedRay(origin, direction, reach, vec3(1.0), 0u);
    while (pass_layer(posed, ray, ray.reach) && !IS_PLAIN && ray.share != vec3(0.0)) {}
    return ray.share;
}

// The first of the points of a lamp's disc lie on its rim, and mostly agree.
const uint DISC_POINTS = 12;
const uint DISC_RIM_POINTS = 3;

// The share of that disc that a point sees, from at most `count` rays. One alone goes to its middle. `turn` is
// the share of a full turn by which the points are rotated.
vec3 disc_visibility(PosedKind posed, GpuLight lamp, Incoming light, vec3 origin, uint count, float turn) {
    const float GOLDEN_TURN = 0.381966;
    vec3 sum = vec3(0.0);
    if (lamp.radius == 0.0) count = 1u;
    for (uint point = 0u; point < count; point++) {
        if (point == DISC_RIM_POINTS && (sum == vec3(0.0) || sum == vec3(DISC_RIM_POINTS))) return sum / float(DISC_RIM_POINTS);
        vec2 on_disc = vec2(count == 1u ? 0.0 : 1.0 - (float(point) + 0.5) / float(DISC_POINTS), fract(turn + float(point) * GOLDEN_TURN));
        sum += transmittance(posed, origin, towards_lamp(lamp, light, on_disc), reach_to_lamp(lamp, light.distance));
    }
    return sum / float(count);
}

#endif
