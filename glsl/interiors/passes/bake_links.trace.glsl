#version 460
// Finds each texel's links, and the daylight that reaches it without a bounce. The front is sampled both by
// area and by the links, and the two are combined with the balance heuristic (Veach 1997).
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS LinkArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/surface_cache.glsl"
#include "interiors/bake_bays.glsl"

MUTABLE_TABLE(BatchDaylights, BatchDaylight);

const uint BATCH_FRONT_RAYS = 4;
const uint BATCH_SUNS = 2;
const uint SUN_RAYS = 2;

// The first surface at which a ray stops, and where. It passes a clear one as often as its least channel would.
Hit stopping_hit(inout vec3 origin, vec3 direction, float choice) {
    for (uint layer = 0u;; layer++) {
        Hit hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
        if (hit.distance < 0.0) return hit;
        origin += direction * hit.distance;
        float passes = job.kind.has_clear != 0u && layer < MOST_LAYERS ? min(far_least(through_hit(at_rest(job.kind), hit, direction)), 0.99) : 0.0;
        if (!takes_place(passes, choice)) return hit;
        origin += direction * LAYER_STEP;
    }
}

// The texel that stands best for a point.
uint texel_at(Hit hit, vec3 position, vec3 direction) {
    bool is_back = dot(unpack_direction(room_triangle(job.kind, hit).normal), direction) > 0.0;
    CacheTaps taps = cache_taps(job.bake.cache.bounced, chart_word(job.kind, job.bake.cache, hit), is_back, position);
    vec4 weights = taps.weights;
    float most = max(max(weights.x, weights.y), max(weights.z, weights.w));
    return taps.is_borrowed ? LINK_LOST : weights.x == most ? taps.texels.x : weights.y == most ? taps.texels.y : weights.z == most ? taps.texels.z : taps.texels.w;
}

uint front_cell(vec3 on_front) {
    uvec2 cells = job.bake.radiosity.cells.xy, cell = uvec2(clamp(far_share(job.kind.size, on_front).xy, 0.0, 0.9999) * vec2(cells));
    return cell.y * cells.x + cell.x;
}

// Near the direction of one of the sun's terms.
vec3 sun_direction(uint term, vec2 u) {
    vec2 angles = FIRST_SUN_ANGLES + (vec2(term % SUN_AZIMUTHS, term / SUN_AZIMUTHS) + 0.4 * (u - 0.5)) * SUN_ANGLE_STEPS;
    return vec3(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
}

// Links, rays to the front and rays to the sun share one loop, and so its call of `trace`.
void run(uint thread) {
    uint texel = thread / BATCHES, batch = thread % BATCHES, scramble = hash(texel);
    TexelPoint point = TexelPoints(args.points).at[texel];
    BatchDaylight found = BatchDaylight(float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.0), float[](0.0, 0.0));
    vec3 size = job.kind.size;
    for (uint ray = 0u; ray < BATCH_LINKS + BATCH_FRONT_RAYS + BATCH_SUNS * SUN_RAYS && point.normal != vec3(0.0); ray++) {
        uint front_ray = ray - BATCH_LINKS, sun_ray = front_ray - BATCH_FRONT_RAYS;
        bool is_link = ray < BATCH_LINKS, is_sun = ray >= BATCH_LINKS + BATCH_FRONT_RAYS;
        vec3 direction;
        if (is_link) direction = above_face(point.face_normal, cosine_direction(point.normal, sobol(batch * BATCH_LINKS + ray, scramble)));
        else if (is_sun) direction = sun_direction(batch * BATCH_SUNS + sun_ray / SUN_RAYS, sobol(sun_ray % SUN_RAYS, scramble + 4u));
        else direction = normalize(point_on_front(sobol(batch * BATCH_FRONT_RAYS + front_ray, scramble + 2u)) - point.position + vec3(0.0, 0.0, 1e-6));
        float cosine = dot(point.normal, direction), to_front = -point.position.z / max(direction.z, 1e-4);
        vec3 end = point.position, on_front = end + direction * to_front;
        bool is_beside_front = abs(on_front.x) > 0.5 * size.x;
        if (!is_link && (cosine <= 0.0 || dot(point.face_normal, direction) <= 0.0 || (is_beside_front && job.kind.is_open_plan == 0u) || on_front.y > size.y)) continue;
        end = in_last_copy(end, direction);
        Hit hit = stopping_hit(end, direction, unit_float(hash(scramble, batch * 128u + ray)));

        uint half_of_sky = uint(direction.y <= 0.0), target = LINK_FRONT + 2u * front_cell(on_front) + half_of_sky;
        if (hit.distance >= 0.0) {
            if (!is_link) continue;
            target = texel_at(hit, end, direction);
            bool is_side_wall = (room_triangle(job.kind, hit).tag & TAG_SHELL) != 0u && abs(end.x) > 0.5 * size.x - SHELL_MAP_REACH && end.x * direction.x > 0.0;
            if (is_side_wall) found.terms[(end.x < 0.0 ? 2u : 4u) + half_of_sky] += PI / float(BATCHES * BATCH_LINKS);
        } else if (is_sun) {
            found.sun[sun_ray / SUN_RAYS] += cosine / (direction.z * float(SUN_RAYS));
        } else if (direction.z > 1e-4 && cosine > 0.0) {
            float by_area = is_beside_front ? 0.0 : to_front * to_front / (direction.z * size.x * size.y);
            found.terms[half_of_sky] += cosine / (float(BATCHES) * (float(BATCH_LINKS) * cosine / PI + float(BATCH_FRONT_RAYS) * by_area));
        }
        if (!is_link) continue;
        ivec2 slope = ivec2(round(clamp(8.0 * vec2(dot(direction, point.axis_u), dot(direction, point.axis_v)) / max(cosine, 0.1), -31.0, 31.0)));
        MutableUints(args.links).at[thread * BATCH_LINKS + ray] = target | uint(slope.x & 63) << 20 | uint(slope.y) << 26;
    }
    BatchDaylights(args.daylight).at[thread] = found;
}
