#version 460
// Scatters points over the surfaces that light can reach, by random walks from the front. Points
// placed by area would also land inside closed furniture, and darken the surfaces next to them.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_surface.glsl"

// A slot is one grid node and one axis. Each of its four quadrants keeps the point nearest to the quadrant's
// middle.
void offer_point(uint index, vec3 position, vec3 normal) {
    vec3 at = grid_position(job.kind.size, job.surfel_nodes, position);
    at -= floor(at + 0.5);
    uint axis = facing_axis(normal) / 2u;
    vec2 across = axis == 0u ? at.yz : axis == 1u ? at.xz : at.xy;
    uint quadrant = uint(across.x > 0.0) + 2u * uint(across.y > 0.0);
    // The distance is coarse, so that a cell with several surfaces keeps them in proportion.
    uint off_centre = uint(length(abs(across) - 0.25) * 16.0);
    uint key = (off_centre << 6 | hash(index) >> 26) << POINT_INDEX_BITS | index;
    atomicMin(MutableUints(job.point_keys).at[slot_of(position, normal) * SURFEL_POINTS + quadrant], key);
}

void run(uint walk) {
    uint state = hash(walk);
    vec3 origin, normal;
    bool is_outside = true;
    for (uint index = walk * WALK_STEPS; index < (walk + 1u) * WALK_STEPS; index++) {
        if (is_outside) {
            origin = point_on_front(random2(state));
            normal = vec3(0.0, 0.0, -1.0);
        }
        vec3 direction = cosine_direction(normal, random2(state));
        Hit hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
        is_outside = hit.distance < 0.0;
        if (is_outside) continue;
        RoomSurface surface = room_surface(at_rest(job.kind), hit, direction, 0.05);
        origin = surface.ray_origin;
        normal = surface.face_normal;
        SurfacePoints(job.points).at[index] = SurfacePoint(origin, pack_direction(normal), pack_colour(surface.albedo), float(takes_lamplight(surface)));
        offer_point(index, surface.position, normal);
    }
}
