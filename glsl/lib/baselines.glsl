// The published methods that the far tier is measured against. They share its bake camera, its
// light terms and its mips, so that only the method differs.

#ifndef LIB_BASELINES
#define LIB_BASELINES

#include "lib/far.glsl"

// The depth of furniture and shell together.
float baseline_fetch_whole_depth(ivec2 texel);
// The front and rear of the nearest furniture, and the sheet that has its colour.
vec3 baseline_fetch_first_pair(ivec2 texel);

const int BASELINE_STEPS = 32;
const int BASELINE_REFINEMENTS = 5;

// Interior mapping (van Dongen 2008) with one perspective picture of the furnished room.
FarHit classic_hit(FarRoom room, vec3 origin, vec3 direction, float exit) {
    return far_hit_between(room, origin, direction, vec2(0.0, exit), 1.0, WHOLE_ROOM_SHEET);
}

ivec2 baseline_texel(FarRoom room, vec2 uv) {
    return clamp(ivec2(uv * float(room.texels)), ivec2(0), ivec2(room.texels - 1u));
}

bool baseline_is_solid(FarRoom room, vec3 at, bool dual) {
    ivec2 texel = baseline_texel(room, at.xy);
    if (!dual) return at.z >= baseline_fetch_whole_depth(texel);
    vec2 pair = baseline_fetch_first_pair(texel).xy;
    return at.z >= pair.x && at.z <= pair.y;
}

// Relief mapping's search: even steps to the first point inside, then bisection (Policarpo,
// Oliveira and Comba 2005). Returns the share of the way, or -1.
float relief_search(FarRoom room, vec3 origin, vec3 direction, vec2 span, bool dual) {
    vec3 start = far_project(room, origin + direction * span.x);
    vec3 travel = far_project(room, origin + direction * span.y) - start;
    for (int index = 1; index <= BASELINE_STEPS; index++) {
        float inside = float(index) / float(BASELINE_STEPS);
        if (!baseline_is_solid(room, start + travel * inside, dual)) continue;
        float outside = inside - 1.0 / float(BASELINE_STEPS);
        for (int round = 0; round < BASELINE_REFINEMENTS; round++) {
            float middle = 0.5 * (inside + outside);
            if (baseline_is_solid(room, start + travel * middle, dual)) inside = middle;
            else outside = middle;
        }
        return inside;
    }
    return -1.0;
}

// One depth map of the whole room: everything is solid behind its front.
FarHit single_hit(FarRoom room, vec3 origin, vec3 direction, float exit) {
    float along = relief_search(room, origin, direction, vec2(0.0, exit), false);
    return far_hit_between(room, origin, direction, vec2(0.0, exit), along < 0.0 ? 1.0 : along, WHOLE_ROOM_SHEET);
}

// Dual-depth relief (Policarpo and Oliveira 2006): one front and rear pair, with all the steps
// spent inside the furniture's bounds. A miss takes the shell.
FarHit dual_hit(FarRoom room, vec3 origin, vec3 direction, float exit) {
    vec2 span = far_clip(room.furniture_low, room.furniture_high, origin, direction);
    span = vec2(max(span.x, 0.0), min(span.y, exit));
    float along = span.x < span.y ? relief_search(room, origin, direction, span, true) : -1.0;
    if (along < 0.0) return FarHit(-1.0, 0u, vec2(0.0), 0.0);
    FarHit hit = far_hit_between(room, origin, direction, span, along, 0u);
    ivec2 texel = baseline_texel(room, hit.uv);
    hit.sheet = uint(baseline_fetch_first_pair(texel).z);
    hit.uv = far_keep_on_surface(room, hit.uv, texel, hit.sheet);
    return hit;
}

#endif
