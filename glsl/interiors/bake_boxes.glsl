// What the passes that bake bricks and tiles share. They take `BoxArgs`.

#ifndef INTERIORS_BAKE_BOXES
#define INTERIORS_BAKE_BOXES

#include "interiors/bake_job.glsl"
#include "interiors/room_rays.glsl"
#include "interiors/surface_cache.glsl"

TABLE(Boxes, BakeBox);

// Metres by which a ray overshoots a box at each end, since surfaces lie right on its faces.
const float BOX_MARGIN = 2e-4;

// A ray from a likely viewpoint, which starts on the front. Each group of 16 has one direction, so that its rays
// stay together. A `spread` under 1 favours views from straight ahead.
vec3 likely_direction(uint ray, float spread) {
    // Views vary more in azimuth than in elevation.
    return normalize(vec3(spread, 0.65 * spread, 1.0) * cosine_direction(vec3(0.0, 0.0, -1.0), sobol(ray / 32u, 1u + ray / 16u % 2u)));
}

vec2 likely_place(uint ray) {
    return sobol(ray % 16u, hash(ray / 16u));
}

struct BoxRay {
    vec3 origin;
    vec3 direction;
    float reach;
};

// An axis-aligned ray that enters a box by `face` and leaves by the opposite one. `uv` is as in `far_across`.
BoxRay ray_through(BakeBox box, uint face, vec2 uv) {
    float side = float(1u - face % 2u);
    vec3 share = share_on_face(face, uv, side);
    vec3 along = vec3(equal(uvec3(face / 2u), uvec3(0, 1, 2))), direction = along * (1.0 - 2.0 * side);
    return BoxRay(mix(box.low, box.high, share) - direction * BOX_MARGIN, direction, dot(box.high - box.low, along) + 2.0 * BOX_MARGIN);
}

vec3 face_normal_at(Hit hit) {
    return unpack_direction(room_triangle(job.kind, hit).normal);
}

bool is_shell(Hit hit) {
    return (room_triangle(job.kind, hit).tag & TAG_SHELL) != 0u;
}

// Whether a triangle is shell that lies so close to a face of the room's box that the shell's tiles can show
// it, so that it needs no brick. `bake::boxes` has the same test.
bool is_flush(Hit hit) {
    if (!is_shell(hit)) return false;
    mat3 corners = corner_positions(room_mesh(job.kind, hit.mesh), hit.triangle);
    vec3 low = room_low_corner(job.kind.size);
    vec3 from_low = max(max(corners[0], corners[1]), corners[2]) - low;
    vec3 from_high = low + job.kind.size - min(min(corners[0], corners[1]), corners[2]);
    return min(far_least(from_low), min(from_high.x, from_high.y)) <= args.flush;
}

bool is_panel(Hit hit) {
    return (chart_word(job.kind, job.bake.cache, hit) & CHART_IS_PANEL) != 0u;
}

#endif
