#version 460
// Marks the sides of charts that light can reach, by random walks from the front, the side walls and the lamps.
// The insides of closed furniture then need no texels.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS WalkArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_surface.glsl"
#include "interiors/surface_cache.glsl"

// Of this many walks, one starts at a side wall and one at a lamp.
const uint WALKS_PER_ROUND = 12;

void run(uint walk) {
    uint state = hash(walk);
    vec3 origin, normal;
    bool is_outside = true;
    for (uint step = 0u; step < WALK_STEPS; step++) {
        if (is_outside) {
            vec2 uv = random2(state);
            float side = random(state) < 0.5 ? 1.0 : -1.0;
            origin = point_on_front(uv);
            normal = vec3(0.0, 0.0, -1.0);
            if (walk % WALKS_PER_ROUND == 0u) {
                origin = vec3(side * max(0.5 * job.kind.size.x - SHELL_MAP_REACH, 0.0), origin.y, -uv.x * job.kind.size.z);
                normal = vec3(-side, 0.0, 0.0);
            } else if (walk % WALKS_PER_ROUND == 1u && job.kind.lamp_count > 0u) {
                origin = Lights(job.kind.lamps).at[uint(uv.x * float(job.kind.lamp_count))].position;
                normal = vec3(0.0, side, 0.0);
            }
        }
        vec3 direction = cosine_direction(normal, random2(state));
        Hit hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
        is_outside = hit.distance < 0.0;
        if (is_outside) continue;
        GpuTriangle triangle = room_triangle(job.kind, hit);
        vec3 face = unpack_direction(triangle.normal);
        uint side = 2u * (chart_word(job.kind, job.bake.cache, hit) & CHART_INDEX) + uint(dot(face, direction) > 0.0);
        MutableUints(args.reached).at[side] = 1u;
        normal = faceforward(face, direction, face);
        if ((triangle.tag & TAG_CLEAR) != 0u && random(state) < 0.7) normal = -normal;
        origin += direction * hit.distance + normal * ROOM_RAY_OFFSET;
    }
}
