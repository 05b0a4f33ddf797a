#version 460
// Finds what each texel of a tile shows by looking straight into its box, and shades that as the traced tier
// would for an eye in front of the room.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS BoxArgs
#include "common/launch.glsl"
#include "interiors/bake_boxes.glsl"
#include "interiors/room_shading.glsl"

MUTABLE_TABLE(TileTexels, TileTexel);

const uint SAMPLES = 4;
const vec2 ROTATED_GRID[SAMPLES] = vec2[](vec2(3, 1), vec2(7, 3), vec2(1, 5), vec2(5, 7)); // eighths of a texel
const uint ALL_BUT_SCREENS = (1u << TERM_SCREENS) - 1u;
const int MAX_SKIPPED = 8;
// Shell with furniture right against it is dark and hardly seen. A low weight keeps it from darkening visible
// shell in the same texel.
const float HIDDEN_WEIGHT = 0.02;

// Over all views, a side wall is seen at about this cosine.
const float LEAST_COSINE = 0.6;

// Finds the first surface that the tile shows along a ray. Returns the sample's weight, or 0 for a miss.
float find_surface(BakeBox box, BoxRay ray, out Hit hit, out vec3 position) {
    float travelled = 0.0;
    for (int skipped = 0; skipped < MAX_SKIPPED && travelled < ray.reach; skipped++) {
        hit = nearest_hit(room_space(job.kind), ray.origin + ray.direction * travelled, ray.direction, ray.reach - travelled);
        if (hit.distance < 0.0) break;
        position = ray.origin + ray.direction * (travelled + hit.distance);
        if (box.shows == SHOWS_SHELL) {
            if (is_shell(hit)) return skipped == 0 ? 1.0 : HIDDEN_WEIGHT;
        } else if (box.shows >= SHOWS_PANEL) {
            if ((chart_word(job.kind, job.bake.cache, hit) & CHART_INDEX) == box.chart) return 1.0;
        } else if (!is_flush(hit) && !is_panel(hit) && (box.shows == SHOWS_BOTH_SIDES || dot(face_normal_at(hit), ray.direction) < 0.0)) {
            return 1.0;
        }
        travelled += hit.distance + 5e-5;
    }
    return 0.0;
}

// A bit for each of the first lamps that a point sees.
uint lamps_seen(vec3 origin, vec3 normal) {
    uint bits = 0u;
    for (uint lamp = 0u; lamp < min(job.kind.lamp_count, FAR_GLINTS); lamp++) {
        mat2x3 lux = lamp_irradiance(lamp, origin, normal);
        if (luminance(lux[0]) > 0.5 * luminance(lux[1])) bits |= 1u << lamp;
    }
    return bits;
}

void run(uint thread) {
    BakeBox box = Boxes(args.boxes).at[thread / 64u];
    vec2 texel = vec2(thread % 8u, thread / 8u % 8u), sides = far_across(box.face, box.high - box.low);
    float width = sqrt(sides.x * sides.y / float(SAMPLES)) / 8.0;
    bool shows_panel = box.shows >= SHOWS_PANEL;
    vec3 light = vec3(0.0), albedo = vec3(0.0), normal = vec3(0.0), varied = vec3(0.0), glossy_point;
    vec4 probe_scale = vec4(0.0);
    vec3 brightnesses = vec3(1e-4);
    float screen = 0.0, bounced = 0.0, head_on = 0.0, roughness = 0.0, total = 0.0;
    for (uint index = 0u; index < SAMPLES; index++) {
        BoxRay ray = ray_through(box, box.face, (texel + ROTATED_GRID[index] / 8.0) / 8.0);
        Hit hit;
        vec3 position;
        float weight = find_surface(box, ray, hit, position);
        // Beside its triangles, a panel is wholly clear.
        total += shows_panel ? 1.0 : weight;
        if (box.shows == SHOWS_TRANSMITTANCE) albedo += weight == 0.0 ? vec3(1.0) : through_hit(at_rest(job.kind), hit, ray.direction);
        if (weight == 0.0 || box.shows == SHOWS_TRANSMITTANCE) continue;
        vec3 face = faceforward(face_normal_at(hit), ray.direction, face_normal_at(hit));
        RoomSample seen = shade_point(position, usual_view(position, face, LEAST_COSINE), width, ALL_BUT_SCREENS, Tracing(GLOSS_TRACED, !shows_panel, shows_panel));
        // The screens' own emission is all that is wanted of their term.
        vec3 shown = (room_triangle(job.kind, hit).tag & TAG_SCREEN) != 0u ? seen.terms[TERM_SCREENS] : vec3(0.0);
        light += weight * (seen.terms[TERM_LAMPS] + shown);
        screen += weight * luminance(shown);
        bounced += weight * luminance(seen.terms[TERM_LAMPS]) * seen.bounced_share;
        // What is seen through a small clear thing is lit as if it lay on that thing.
        if (distance(seen.position, position) > 1e-3) seen.normal = face;
        normal += weight * seen.normal;
        varied += weight * vec3(equal(uvec3(variation_of(job.kind, room_triangle(job.kind, hit).tag)), uvec3(0, 1, 2)));
        vec3 daylit = daylit_albedo(seen, position, seen.normal);
        albedo += weight * (seen.albedo + seen.head_on);
        CachedLight cached = cached_light(job.bake, chart_word(job.kind, job.bake.cache, hit), face != face_normal_at(hit), position, vec3(0.0), 0u);
        brightnesses += weight * vec3(luminance(seen.albedo), luminance(daylit), luminance(seen.albedo) * cached.sun_factor);
        head_on += weight * luminance(seen.head_on);
        roughness += weight * luminance(seen.head_on) * seen.roughness;
        if (seen.head_on == vec3(0.0)) continue;
        glossy_point = position + face * ROOM_RAY_OFFSET;
        probe_scale = cached.probe_scale;
    }
    float scale = 1.0 / max(total, 1e-9), per_light = 1.0 / max(luminance(light), 1e-9);
    vec3 gloss = head_on > 0.0 ? vec3(sqrt(head_on * scale), roughness / head_on, float(lamps_seen(glossy_point, normalize(normal))) / 255.0) : vec3(0.0);
    TileTexels(args.results).at[thread] = TileTexel(pack_colour(light * scale), pack_colour(albedo * scale),
        packSnorm4x8(vec4(normal * scale, screen * per_light)), packUnorm4x8(vec4(gloss, bounced * per_light)), packUnorm4x8(probe_scale), packUnorm4x8(vec4(varied * scale, 0.0)),
        brightnesses * scale, total);
}
