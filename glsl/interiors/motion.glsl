// Where the point that a pixel shows in a room was a moment ago.

#ifndef INTERIORS_MOTION
#define INTERIORS_MOTION

#include "interiors/animation.glsl"
#include "interiors/inside.glsl"
#include "interiors/movers.glsl"
#include "interiors/people.glsl"

// Where a point of a figure was, in its space. Only heads and forearms move.
vec3 earlier_on_figure(Figure now, Figure earlier, vec3 point) {
    // Metres from the middle of a head, and from a forearm's bone, over which the motion fades.
    const vec2 HEAD = vec2(0.13, 0.2), FOREARM = vec2(0.06, 0.1);
    vec3 from_head = point - now.pose.head;
    vec3 moved = mix(now.to_head * from_head * earlier.to_head, from_head, smoothstep(HEAD.x, HEAD.y, length(from_head))) - from_head;
    for (int side = 0; side < 2; side++) {
        vec3 elbow = now.pose.elbows[side], arm = now.pose.wrists[side] - elbow;
        // The hand reaches on beyond the wrist.
        float along = clamp(dot(point - elbow, arm) / dot(arm, arm), 0.0, 1.6);
        moved += (earlier.pose.wrists[side] - now.pose.wrists[side]) * along * (1.0 - smoothstep(FOREARM.x, FOREARM.y, distance(point, elbow + arm * along)));
    }
    return point + moved;
}

vec3 earlier_on_person(GpuRoom room, vec3 point, float seconds_ago) {
    vec3 earlier = point;
    float nearest = ENDLESS;
    for (uint present = people_in(room); present != 0u; present &= present - 1u) {
        Occupant occupant = occupant_of(room, uint(findLSB(present)));
        Figure figure = figure_of(room, occupant);
        vec3 own = in_figure_space(occupant, point);
        float away = figure_distance(figure, own);
        if (away >= nearest) continue;
        nearest = away;
        Figure before = figure_of(People(kind_of(room).people).at[occupant.index], occupant.seed, interiors.seconds - seconds_ago);
        earlier = point + (earlier_on_figure(figure, before, own) - own) * occupant.turn * occupant.stature;
    }
    return earlier;
}

vec3 earlier_on_mover(PosedKind posed, uint mesh, vec3 point, float seconds_ago) {
    vec3 at_rest = mover_pose(posed, mesh) * vec4(point, 1.0);
    posed.seconds = max(posed.seconds - seconds_ago, 0.0);
    mat4x3 earlier = mover_pose(posed, mesh);
    // A mover that was scaled to nothing came from nowhere.
    return determinant(mat3(earlier)) == 0.0 ? point : inverse(mat3(earlier)) * (at_rest - earlier[3]);
}

// The world-space offset from a point seen to where it was so many seconds ago. `ray` is the pixel's, in the bay where it ends,
// and `traced` its weight in the traced tier.
vec3 room_motion(RoomRay ray, SeenPoint seen, float traced, float seconds_ago) {
    if (seen.thing < SEEN_PERSON || !has_feature(FEATURE_MOTION)) return vec3(0.0);
    vec3 point = ray.origin + ray.direction * (seen.distance - ray.distance) / ray.room.scale;
    vec3 earlier = seen.thing == SEEN_PERSON ? earlier_on_person(ray.room, point, seconds_ago)
        : earlier_on_mover(posed_kind(ray.room, traced * traced), seen.thing - SEEN_FIRST_MOVER + 1u, point, seconds_ago);
    return world_direction(ray.room, earlier - point) * ray.room.scale;
}

#endif
