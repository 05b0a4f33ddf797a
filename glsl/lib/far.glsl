// The far tier: where a ray meets a baked room. This file stands alone, so that it can be ported.
//
// Room space is in metres: x spans -W/2..W/2, y 0..H, and z runs from 0 at the front to -D.
// The host declares `FarRoom` (size, camera_distance, furniture_low, furniture_high, texels, pairs)
// and defines the two fetches below.

#ifndef LIB_FAR
#define LIB_FAR

// Front, rear, front and rear of pairs 2 * layer and 2 * layer + 1. Empty is front 1, rear 0.
vec4 far_fetch_depth(ivec2 texel, uint layer);
// A bit for each of 32 depth bins that is occupied in this 8 x 8 tile, or within 4 texels of it.
uint far_fetch_mask(ivec2 tile);

const float FAR_TILE = 8.0;
const int FAR_STEPS_PER_TILE = 8;
const int FAR_MAX_FETCHES = 128;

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

// Where a ray from inside leaves the box. The faces are back, left, right, floor, ceiling and
// front; the walls' pictures are upright as seen from inside, and the front has none.
FarHit far_shell(vec3 size, vec3 origin, vec3 direction) {
    vec3 low = vec3(-0.5 * size.x, 0.0, -size.z);
    vec3 reciprocal = far_reciprocal(direction);
    vec3 distances = (low + size * step(0.0, reciprocal) - origin) * reciprocal;
    float distance = max(min(min(distances.x, distances.y), distances.z), 0.0);
    vec3 at = (origin + direction * distance - low) / size;
    if (distances.z <= min(distances.x, distances.y)) {
        return FarHit(distance, direction.z < 0.0 ? 0u : 5u, vec2(at.x, 1.0 - at.y), sqrt(size.x * size.y));
    }
    if (distances.x <= distances.y) {
        bool left = direction.x < 0.0;
        return FarHit(distance, left ? 1u : 2u, vec2(left ? 1.0 - at.z : at.z, 1.0 - at.y), sqrt(size.z * size.y));
    }
    bool down = direction.y < 0.0;
    return FarHit(distance, down ? 3u : 4u, vec2(at.x, down ? at.z : 1.0 - at.z), sqrt(size.x * size.z));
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
    int steps = max(int(ceil(max(abs(travel.x), abs(travel.y)) / FAR_TILE * float(FAR_STEPS_PER_TILE))), 2);
    vec3 stride = travel / float(steps);
    ivec2 last_texel = ivec2(room.texels - 1u);

    int fetches = 0;
    for (int first = 0; first < steps && fetches < FAR_MAX_FETCHES; first += FAR_STEPS_PER_TILE) {
        int end = min(first + FAR_STEPS_PER_TILE, steps);
        ivec2 middle = clamp(ivec2(start.xy + stride.xy * (0.5 * float(first + end))), ivec2(0), last_texel);
        vec2 depths = far_ordered(start.z + stride.z * float(first), start.z + stride.z * float(end));
        fetches++;
        if ((far_fetch_mask(middle / int(FAR_TILE)) & far_depth_bins(depths)) == 0u) continue;

        for (int index = first; index < end; index++) {
            vec3 from = start + stride * float(index);
            ivec2 texel = clamp(ivec2(from.xy + 0.5 * stride.xy), ivec2(0), last_texel);
            depths = far_ordered(from.z, from.z + stride.z);
            for (uint pair = 0u; pair < room.pairs; pair += 2u) {
                vec4 layers = far_fetch_depth(texel, pair / 2u);
                fetches++;
                bool hits_near = layers.x <= depths.y && layers.y >= depths.x;
                if (hits_near || (layers.z <= depths.y && layers.w >= depths.x)) {
                    float front = hits_near ? layers.x : layers.z;
                    float within = stride.z > 1e-7 ? clamp((front - from.z) / stride.z, 0.0, 1.0) : 0.5;
                    float along = (float(index) + within) / float(steps);
                    return far_hit_between(room, origin, direction, span, along, hits_near ? pair : pair + 1u);
                }
                // Pairs are in order of depth, so the rest lie behind this step.
                if (layers.z >= min(depths.y, 1.0)) break;
            }
        }
    }
    return MISS;
}

#endif
