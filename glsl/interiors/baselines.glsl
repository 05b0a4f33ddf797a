// The published methods that the parallax tier is measured against. They share its light terms and its shell.
// Their textures, called sheets, are uncompressed perspective views from one camera in front of the room.

#ifndef INTERIORS_BASELINES
#define INTERIORS_BASELINES

#include "interiors/brick_map.glsl"

// The depth of furniture and shell together.
float baseline_fetch_whole_depth(GpuBaseline room, ivec2 texel);
// The front and rear depth of the nearest furniture. An empty texel has front 1 and rear 0.
vec2 baseline_fetch_pair(GpuBaseline room, ivec2 texel);

const int BASELINE_STEPS = 32;
const int BASELINE_REFINEMENTS = 5;

struct SheetHit {
    float distance; // metres along the ray; negative for a miss
    uint sheet;
    vec2 uv;
    float metres; // the length of the sheet's side, at this depth
};

// The perspective scale of the baselines' camera at a room-space point. It is 1 on the front.
float baseline_shrink(GpuBaseline room, vec3 point) {
    return room.camera_distance / (room.camera_distance - point.z);
}

// Projects a room-space point to (u, v, q), in which a straight ray stays straight. v runs down, and the
// depth q runs from 0 at the front to 1 at the back.
vec3 baseline_project(GpuBaseline room, vec3 point) {
    float shrink = baseline_shrink(room, point);
    vec2 uv = 0.5 + vec2(point.x, 0.5 * room.size.y - point.y) * shrink / room.size.xy;
    return vec3(uv, (1.0 - shrink) * (room.camera_distance + room.size.z) / room.size.z);
}

// The hit that lies a share `along` of the way between the projections of two points of a ray.
SheetHit hit_between(GpuBaseline room, vec3 origin, vec3 direction, vec2 span, float along, uint sheet) {
    float first = baseline_shrink(room, origin + direction * span.x) * (1.0 - along);
    float last = baseline_shrink(room, origin + direction * span.y) * along;
    float distance = mix(span.x, span.y, last / (first + last));
    vec2 uv = baseline_project(room, origin + direction * distance).xy;
    return SheetHit(distance, sheet, uv, sqrt(room.size.x * room.size.y) / (first + last));
}

// Interior mapping (van Dongen 2008) with one perspective picture of the furnished room.
SheetHit classic_hit(GpuBaseline room, vec3 origin, vec3 direction, float exit) {
    return hit_between(room, origin, direction, vec2(0.0, exit), 1.0, WHOLE_ROOM_SHEET);
}

ivec2 baseline_texel(GpuBaseline room, vec2 uv) {
    return clamp(ivec2(uv * float(room.texels)), ivec2(0), ivec2(room.texels - 1u));
}

bool baseline_is_solid(GpuBaseline room, vec3 at, bool dual) {
    ivec2 texel = baseline_texel(room, at.xy);
    if (!dual) return at.z >= baseline_fetch_whole_depth(room, texel);
    vec2 pair = baseline_fetch_pair(room, texel);
    return at.z >= pair.x && at.z <= pair.y;
}

// Relief mapping's search: even steps to the first point inside, then bisection (Policarpo,
// Oliveira and Comba 2005). Returns the share of the way, or -1.
float relief_search(GpuBaseline room, vec3 origin, vec3 direction, vec2 span, bool dual) {
    vec3 start = baseline_project(room, origin + direction * span.x);
    vec3 travel = baseline_project(room, origin + direction * span.y) - start;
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
SheetHit single_hit(GpuBaseline room, vec3 origin, vec3 direction, float exit) {
    float along = relief_search(room, origin, direction, vec2(0.0, exit), false);
    return hit_between(room, origin, direction, vec2(0.0, exit), along < 0.0 ? 1.0 : along, WHOLE_ROOM_SHEET);
}

// Moves `uv` so that bilinear filtering stays on the thing that its texel shows. Otherwise a lamp's
// colour would leave its outline on whatever stands behind it.
vec2 keep_on_surface(GpuBaseline room, vec2 uv) {
    const float SAME_SURFACE = 6.0 / 255.0;
    ivec2 texel = baseline_texel(room, uv);
    vec2 centre = vec2(texel) + 0.5, offset = clamp(uv * float(room.texels) - centre, -0.5, 0.5);
    ivec2 other = clamp(texel + ivec2(sign(offset)), ivec2(0), ivec2(room.texels - 1u));
    vec3 fronts = vec3(baseline_fetch_pair(room, ivec2(other.x, texel.y)).x, baseline_fetch_pair(room, ivec2(texel.x, other.y)).x,
                       baseline_fetch_pair(room, other).x);
    // An empty neighbour has been given this surface's colour.
    vec3 differs = step(SAME_SURFACE, abs(fronts - baseline_fetch_pair(room, texel).x)) * step(fronts, vec3(0.999));
    if (differs.x + differs.y == 0.0) differs.xy = differs.z * step(abs(offset), abs(offset.yx));
    return (centre + offset * (1.0 - differs.xy)) / float(room.texels);
}

// Dual-depth relief (Policarpo and Oliveira 2006): one front and rear pair, with all the steps
// spent inside the furniture's bounds. A miss takes the shell.
SheetHit dual_hit(GpuBaseline room, vec3 origin, vec3 direction, float exit) {
    vec2 span = far_clip(room.furniture_low, room.furniture_high, origin, direction);
    span = vec2(max(span.x, 0.0), min(span.y, exit));
    float along = span.x < span.y ? relief_search(room, origin, direction, span, true) : -1.0;
    if (along < 0.0) return SheetHit(-1.0, 0u, vec2(0.0), 0.0);
    SheetHit hit = hit_between(room, origin, direction, span, along, FURNITURE_SHEET);
    hit.uv = keep_on_surface(room, hit.uv);
    return hit;
}

#endif
