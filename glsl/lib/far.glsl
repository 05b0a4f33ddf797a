// The far tier: where a ray meets a baked room. This file stands alone, so that it can be ported.
//
// Room space is in metres: x spans -W/2..W/2, y 0..H, and z runs from 0 at the front to -D.
// The host declares `FarRoom` (size, camera_distance, furniture_low, furniture_high, texels,
// shell_texels) and defines the three fetches below.

#ifndef LIB_FAR
#define LIB_FAR

// Front, rear, front and rear of pairs 2 * layer and 2 * layer + 1. Empty is front 1, rear 0.
vec4 far_fetch_depth(ivec2 texel, uint layer);
// A bit for each of 32 depth bins that is occupied in this 8 x 8 tile, or within 4 texels of it.
uint far_fetch_mask(ivec2 tile);
// Metres by which the shell stands proud of a face of the box: pictures, doors, cornices.
float far_fetch_relief(ivec2 texel, uint face);

const float FAR_TILE = 8.0;
const int FAR_STEPS_PER_TILE = 8;
const int FAR_MAX_STEPS = 96;
const float FAR_MAX_RELIEF = 0.05;

struct FarHit {
    float distance; // metres along the ray; negative for a miss
    uint sheet;     // the pair that was hit, or the face of the shell
    vec2 uv;
    float texel_metres; // for a sheet one texel wide: divide by its side to choose a mip level
};

// How much the bake camera shrinks things at this point.
float far_shrink(FarRoom room, vec3 point) {
    return room.camera_distance / (room.camera_distance - point.z);
}

// To (u, v, q), in which a straight ray stays straight. v runs down, and q from front to back.
vec3 far_project(FarRoom room, vec3 point) {
    float shrink = far_shrink(room, point);
    vec2 uv = 0.5 + vec2(point.x, 0.5 * room.size.y - point.y) * shrink / room.size.xy;
    return vec3(uv, (1.0 - shrink) * (room.camera_distance + room.size.z) / room.size.z);
}

vec3 far_reciprocal(vec3 direction) {
    return 1.0 / mix(direction, vec3(1e-8), lessThan(abs(direction), vec3(1e-8)));
}

// Where a ray enters and leaves a box. It misses if the first is the greater.
vec2 far_clip(vec3 low, vec3 high, vec3 origin, vec3 direction) {
    vec3 reciprocal = far_reciprocal(direction);
    vec3 a = (low - origin) * reciprocal, b = (high - origin) * reciprocal;
    vec3 near = min(a, b), far = max(a, b);
    return vec2(max(max(near.x, near.y), near.z), min(min(far.x, far.y), far.z));
}

// The faces are back, left, right, floor, ceiling and front. The walls' pictures are upright as seen
// from inside, and the front has none.
FarHit far_face_hit(vec3 size, vec3 origin, vec3 direction, int axis, float distance) {
    vec3 at = (origin + direction * distance) / size + vec3(0.5, 0.0, 1.0);
    bool is_low = direction[axis] < 0.0;
    if (axis == 2) return FarHit(distance, is_low ? 0u : 5u, vec2(at.x, 1.0 - at.y), sqrt(size.x * size.y));
    if (axis == 0) return FarHit(distance, is_low ? 1u : 2u, vec2(is_low ? 1.0 - at.z : at.z, 1.0 - at.y), sqrt(size.z * size.y));
    return FarHit(distance, is_low ? 3u : 4u, vec2(at.x, is_low ? at.z : 1.0 - at.z), sqrt(size.x * size.z));
}

// Along a ray from inside, to the face ahead of it on each axis.
vec3 far_face_distances(vec3 size, vec3 origin, vec3 direction) {
    vec3 reciprocal = far_reciprocal(direction);
    return max((size * (step(0.0, reciprocal) - vec3(0.5, 0.0, 1.0)) - origin) * reciprocal, 0.0);
}

// Where a ray from inside leaves the bare box.
FarHit far_box_exit(vec3 size, vec3 origin, vec3 direction) {
    vec3 distances = far_face_distances(size, origin, direction);
    int axis = distances.z <= min(distances.x, distances.y) ? 2 : distances.x <= distances.y ? 0 : 1;
    return far_face_hit(size, origin, direction, axis, distances[axis]);
}

// Where it meets the shell: a few steps through the relief of each face that it comes close to.
FarHit far_shell(FarRoom room, vec3 origin, vec3 direction) {
    const float STEP_METRES = 0.04;
    vec3 distances = far_face_distances(room.size, origin, direction);
    FarHit nearest = far_box_exit(room.size, origin, direction);
    float exit = nearest.distance, limit = 1e9;
    for (int axis = 0; axis < 3; axis++) {
        float slope = max(abs(direction[axis]), 1e-6);
        vec2 span = vec2(max(distances[axis] - FAR_MAX_RELIEF / slope, 0.0), min(exit, limit));
        if (span.x >= span.y || (axis == 2 && direction.z > 0.0)) continue;
        float steps = clamp(ceil((span.y - span.x) / STEP_METRES), 1.0, 8.0), stride = (span.y - span.x) / steps;
        for (float index = 0.0; index < steps; index++) {
            float from = span.x + stride * index;
            FarHit probe = far_face_hit(room.size, origin, direction, axis, from + 0.5 * stride);
            ivec2 texel = clamp(ivec2(probe.uv * float(room.shell_texels)), ivec2(0), ivec2(room.shell_texels - 1u));
            float distance = max(distances[axis] - far_fetch_relief(texel, probe.sheet) / slope, from);
            // The face that the ray leaves by stops it even where it lies a little beyond the box.
            bool is_last = distances[axis] == exit && index == steps - 1.0;
            if (distance < limit && (distance <= from + stride || is_last)) {
                limit = min(distance, exit + 2.0 * FAR_MAX_RELIEF);
                nearest = far_face_hit(room.size, origin, direction, axis, limit);
                break;
            }
        }
    }
    return nearest;
}

// The hit that lies a share `along` of the way between the projections of two points of a ray.
FarHit far_hit_between(FarRoom room, vec3 origin, vec3 direction, vec2 span, float along, uint sheet) {
    float first = far_shrink(room, origin + direction * span.x) * (1.0 - along);
    float last = far_shrink(room, origin + direction * span.y) * along;
    float distance = mix(span.x, span.y, last / (first + last));
    vec2 uv = far_project(room, origin + direction * distance).xy;
    return FarHit(distance, sheet, uv, sqrt(room.size.x * room.size.y) / (first + last));
}

uint far_depth_bins(vec2 depths) {
    uvec2 bins = uvec2(clamp(depths * 32.0, 0.0, 31.0));
    return (0xFFFFFFFFu << bins.x) & (0xFFFFFFFFu >> (31u - bins.y));
}

vec2 far_ordered(float a, float b) {
    return vec2(min(a, b), max(a, b));
}

vec2 far_fetch_pair(FarRoom room, ivec2 texel, uint pair) {
    vec4 layer = far_fetch_depth(clamp(texel, ivec2(0), ivec2(room.texels - 1u)), pair / 2u);
    return pair % 2u == 0u ? layer.xy : layer.zw;
}

// Moves `uv` so that bilinear filtering stays on the thing that `texel` shows. Otherwise a lamp's
// colour would leave its outline on whatever stands behind it.
vec2 far_keep_on_surface(FarRoom room, vec2 uv, ivec2 texel, uint pair) {
    const float SAME_SURFACE = 6.0 / 255.0;
    vec2 centre = vec2(texel) + 0.5, offset = clamp(uv * float(room.texels) - centre, -0.5, 0.5);
    ivec2 towards = ivec2(sign(offset));
    vec3 fronts = vec3(far_fetch_pair(room, texel + ivec2(towards.x, 0), pair).x,
                       far_fetch_pair(room, texel + ivec2(0, towards.y), pair).x, far_fetch_pair(room, texel + towards, pair).x);
    // An empty neighbour has been given this surface's colour.
    vec3 differs = step(SAME_SURFACE, abs(fronts - far_fetch_pair(room, texel, pair).x)) * step(fronts, vec3(0.999));
    if (differs.x + differs.y == 0.0) differs.xy = differs.z * step(abs(offset), abs(offset.yx));
    return (centre + offset * (1.0 - differs.xy)) / float(room.texels);
}

// The first furniture that a ray meets within `reach` metres. A step hits a pair when their depth
// ranges overlap, so that thin things are not stepped over.
FarHit far_march(FarRoom room, vec3 origin, vec3 direction, float reach) {
    const FarHit MISS = FarHit(-1.0, 0u, vec2(0.0), 0.0);
    vec2 span = far_clip(room.furniture_low, room.furniture_high, origin, direction);
    span = vec2(max(span.x, 0.0), min(span.y, reach));
    if (span.x >= span.y) return MISS;

    vec3 to_texels = vec3(vec2(room.texels), 1.0);
    vec3 start = far_project(room, origin + direction * span.x) * to_texels;
    vec3 travel = far_project(room, origin + direction * span.y) * to_texels - start;
    int steps = max(int(ceil(max(abs(travel.x), abs(travel.y)) / FAR_TILE * float(FAR_STEPS_PER_TILE))), FAR_STEPS_PER_TILE);
    vec3 stride = travel / float(steps);
    ivec2 last_texel = ivec2(room.texels - 1u);

    int taken = 0;
    for (int first = 0; first < steps && taken < FAR_MAX_STEPS; first += FAR_STEPS_PER_TILE) {
        int end = min(first + FAR_STEPS_PER_TILE, steps);
        ivec2 middle = clamp(ivec2(start.xy + stride.xy * (0.5 * float(first + end))), ivec2(0), last_texel);
        uint bins = far_fetch_mask(middle / int(FAR_TILE));
        if ((bins & far_depth_bins(far_ordered(start.z + stride.z * float(first), start.z + stride.z * float(end)))) == 0u) continue;

        for (int index = first; index < end; index++) {
            vec3 from = start + stride * float(index);
            vec2 depths = far_ordered(from.z, from.z + stride.z);
            if ((bins & far_depth_bins(depths)) == 0u) continue;
            taken++;
            ivec2 texel = clamp(ivec2(from.xy + 0.5 * stride.xy), ivec2(0), last_texel);
            vec4 near = far_fetch_depth(texel, 0u), far = far_fetch_depth(texel, 1u);
            vec4 fronts = vec4(near.xz, far.xz), overlaps = step(fronts, depths.yyyy) * step(depths.xxxx, vec4(near.yw, far.yw));
            if (overlaps == vec4(0.0)) continue;
            uint pair = overlaps.x > 0.0 ? 0u : overlaps.y > 0.0 ? 1u : overlaps.z > 0.0 ? 2u : 3u;
            float within = stride.z > 1e-7 ? clamp((fronts[pair] - from.z) / stride.z, 0.0, 1.0) : 0.5;
            FarHit hit = far_hit_between(room, origin, direction, span, (float(index) + within) / float(steps), pair);
            hit.uv = far_keep_on_surface(room, hit.uv, texel, pair);
            return hit;
        }
    }
    return MISS;
}

#endif
