#version 460
// Shades the texels of the tiles as the traced tier would, looking straight into each box.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS BoxArgs
#include "common/launch.glsl"
#include "interiors/bake_boxes.glsl"
#include "interiors/room_shading.glsl"

MUTABLE_TABLE(TileTexels, TileTexel);

const uint SAMPLES = 4;
const vec2 ROTATED_GRID[SAMPLES] = vec2[](vec2(3, 1), vec2(7, 3), vec2(1, 5), vec2(5, 7)); // eighths of a texel
const int MAX_SKIPPED = 6;
// Shell with furniture right against it is dark and hardly seen. A low weight keeps it from darkening visible
// shell in the same texel.
const float HIDDEN_WEIGHT = 0.02;

// Finds the first surface that the tile shows along a ray. Returns the sample's weight, or 0 for a miss.
float find_surface(BakeBox box, BoxRay ray, out Hit hit) {
    float travelled = 0.0;
    for (int skipped = 0; skipped < MAX_SKIPPED && travelled < ray.reach; skipped++) {
        hit = nearest_hit(room_space(job.kind), ray.origin + ray.direction * travelled, ray.direction, ray.reach - travelled);
        if (hit.distance < 0.0) break;
        if (box.shows == SHOWS_SHELL) {
            if (is_shell(hit)) return skipped == 0 ? 1.0 : HIDDEN_WEIGHT;
        } else if (!is_flush(hit) && (box.shows == SHOWS_BOTH_SIDES || dot(face_normal_at(hit), ray.direction) < 0.0)) {
            return 1.0;
        }
        travelled += hit.distance + 5e-5;
    }
    return 0.0;
}

void run(uint thread) {
    BakeBox box = Boxes(args.boxes).at[thread / 64u];
    vec2 texel = vec2(thread % 8u, thread / 8u % 8u), sides = far_across(box.face, box.high - box.low);
    float width = sqrt(sides.x * sides.y / float(SAMPLES)) / 8.0;
    vec3 light = vec3(0.0), albedo = vec3(0.0), normal = vec3(0.0);
    float screen = 0.0, total = 0.0;
    for (uint index = 0u; index < SAMPLES; index++) {
        BoxRay ray = ray_through(box, box.face, (texel + ROTATED_GRID[index] / 8.0) / 8.0);
        Hit hit;
        float weight = find_surface(box, ray, hit);
        if (weight == 0.0) continue;
        RoomSample seen = shade_room(job.kind, job.bake, room_surface(at_rest(job.kind), hit, ray.direction, width), 1u << TERM_LAMPS);
        // Only the lamp term was shaded, so the screen term holds just the screens' own emission.
        light += weight * (seen.terms[TERM_LAMPS] + seen.terms[TERM_SCREENS]);
        screen += weight * luminance(seen.terms[TERM_SCREENS]);
        albedo += weight * seen.albedo;
        normal += weight * seen.normal;
        total += weight;
    }
    float scale = 1.0 / max(total, 1e-9);
    TileTexels(args.results).at[thread] = TileTexel(pack_colour(light * scale), pack_colour(albedo * scale),
        packSnorm4x8(vec4(normal * scale, screen / max(luminance(light), 1e-9))), total);
}
