#version 460
// Marks the sides of charts that light can reach, by random walks from the front, the side walls and the lamps.
// The insides of closed furniture then need no texels, and what no window shows needs few.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS WalkArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_rays.glsl"
#include "interiors/surface_cache.glsl"

MUTABLE_TABLE(AllChartVisits, ChartVisits);

// Of this many walks, one starts at a side wall and one at a lamp.
const uint WALKS_PER_ROUND = 12;

void run(uint walk) {
    uint state = hash(walk);
    vec3 origin, normal;
    bool is_outside = true, is_in_view = false;
    for (uint step = 0u; step < WALK_STEPS; step++) {
        bool is_first = is_outside;
        if (is_first) {
            vec2 uv = random2(state);
            float side = random(state) < 0.5 ? 1.0 : -1.0;
            is_in_view = walk % WALKS_PER_ROUND != 1u;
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
        bool is_back = dot(face, direction) > 0.0, passes = (triangle.tag & TAG_CLEAR) != 0u && random(state) < 0.7;
        // A walk from a side wall may have begun inside a cupboard.
        is_outside = is_back && is_first && walk % WALKS_PER_ROUND == 0u;
        if (is_outside) continue;
        uint chart = chart_word(job.kind, job.bake.cache, hit) & CHART_INDEX;
        AllChartVisits visits = AllChartVisits(args.visits);
        visits.at[chart].sides[uint(is_back)] = 1u;
        if (is_in_view) atomicAdd(visits.at[chart].views, 1u);
        // No two hits share a rank. So in a second run, one alone finds its own, whatever the order of the threads.
        uint rank = (is_in_view ? RANK_IN_VIEW : 0u) + walk * WALK_STEPS + step + 1u;
        uint slot = walk / WALKS_PER_ROUND % uint(visits.at[chart].hits.length());
        if (atomicMax(visits.at[chart].hits[slot].rank, rank) == rank) {
            visits.at[chart].hits[slot].mesh = hit.mesh;
            visits.at[chart].hits[slot].triangle = hit.triangle;
            visits.at[chart].hits[slot].barycentrics = hit.barycentrics;
        }
        is_in_view = is_in_view && passes;
        normal = is_back == passes ? face : -face;
        // A step back along the ray cannot cross another wall, as one along the normal can in a corner.
        origin += direction * (passes ? hit.distance + LAYER_STEP : max(hit.distance - 2.0 * ROOM_RAY_OFFSET, 0.5 * hit.distance));
    }
}
