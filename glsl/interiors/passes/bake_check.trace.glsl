#version 460
// Follows rays from the front both through the finished brick map and through the real triangles.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS BoxArgs
#include "common/launch.glsl"
#include "interiors/bake_boxes.glsl"
#include "interiors/panels.glsl"
#include "interiors/room_shading.glsl"

MUTABLE_TABLE(TileChecks, TileCheck);

// Half of the rays come from nearly straight ahead, where a window shows the most of its room.
const float NARROW_SPREAD = 0.25;

void run(uint ray) {
    vec3 origin = point_on_front(likely_place(ray)), direction = likely_direction(ray, ray / 16u % 2u == 0u ? 1.0 : NARROW_SPREAD);
    FarHit hit = far_march(job.bake.far, origin, direction, far_box_exit(job.kind.size, origin, direction).distance);
    TileCheck check = TileCheck(NONE, 0u, 0u);
    if (hit.distance >= 0.0 && next_panel(job.bake, origin, direction, 0.0, hit.distance).distance < 0.0) {
        RoomSample seen = shade_ray(origin, direction, hit.metres / 8.0, job.kind.terms, Tracing(GLOSS_TRACED, true, false));
        uvec2 texel = uvec2(clamp(hit.uv * 8.0, 0.0, 7.0));
        // Only a screen's own light is in the tiles, and that far outshines what screens give other things.
        vec3 shown = luminance(seen.terms[TERM_SCREENS]) > luminance(seen.terms[TERM_LAMPS]) ? seen.terms[TERM_SCREENS] : vec3(0.0);
        vec3 albedo = daylit_albedo(seen, origin + direction * hit.distance, seen.normal) + seen.head_on;
        check = TileCheck(hit.tile * 64u + texel.y * 8u + texel.x, pack_colour(seen.terms[TERM_LAMPS] + shown), pack_colour(albedo));
    }
    TileChecks(args.results).at[ray] = check;
}
