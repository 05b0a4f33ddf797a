#version 460
// One picture of a room's real triangles, shaded as the traced tier would, for another program.
#include "common/bindings.glsl"
#include "interiors/layout/snapshot.glsl"
#define ARGS SnapshotView
#include "common/launch.glsl"

layout(set = 1, binding = 0, scalar) uniform Constants { SnapshotJob job; };

#include "interiors/room_shading.glsl"

MUTABLE_TABLE(SnapshotTexels, SnapshotTexel);

const uint SAMPLES = 4;
const vec2 ROTATED_GRID[SAMPLES] = vec2[](vec2(3, 1), vec2(7, 3), vec2(1, 5), vec2(5, 7)); // eighths of a texel
const int MAX_CROSSINGS = 48;

// Finds the first surface that the view shows. A face by which the ray leaves a solid is skipped, since it is
// unlit.
bool find_surface(vec3 origin, vec3 direction, out Hit hit, out float distance) {
    bool is_in_solid = false;
    distance = 0.0;
    for (int crossing = 0; crossing < MAX_CROSSINGS; crossing++) {
        hit = nearest_hit(room_space(job.kind), origin + direction * distance, direction, ENDLESS);
        if (hit.distance < 0.0) break;
        distance += hit.distance + 1e-4;
        GpuTriangle triangle = room_triangle(job.kind, hit);
        if ((triangle.tag & TAG_SHELL) != 0u) return args.shows_shell != 0u;
        bool enters = dot(unpack_direction(triangle.normal), direction) < 0.0;
        if ((enters || !is_in_solid) && distance >= args.furniture_from && distance < args.furniture_to) return true;
        is_in_solid = enters;
    }
    return false;
}

void run(uint thread) {
    vec2 place = vec2(thread % args.side, thread / args.side);
    float texel_width = sqrt(length(args.right) * length(args.down)) / float(args.side);
    SnapshotTexel sum = SnapshotTexel(vec3(0.0), vec3(0.0), 0.0);
    for (uint index = 0u; index < SAMPLES; index++) {
        vec2 uv = (place + ROTATED_GRID[index] / 8.0) / float(args.side);
        vec3 origin = args.corner + uv.x * args.right + uv.y * args.down;
        vec3 direction = normalize(args.forward + args.spread * ((uv.x - 0.5) * args.right + (uv.y - 0.5) * args.down));
        Hit hit;
        float distance;
        if (!find_surface(origin, direction, hit, distance)) continue;
        float width = 0.5 * texel_width * (1.0 + args.spread * distance);
        RoomSample seen = shade_point(origin + direction * (distance - 1e-4), direction, width, job.kind.terms, SHARP);
        sum.daylit += (seen.terms[TERM_SKY] + GROUND_SHARE * seen.terms[TERM_GROUND]) / float(SAMPLES);
        sum.lamplit += (seen.terms[TERM_LAMPS] + seen.terms[TERM_SCREENS]) / float(SAMPLES);
        sum.coverage += 1.0 / float(SAMPLES);
    }
    SnapshotTexels(args.texels).at[thread] = sum;
}
