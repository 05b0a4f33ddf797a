#version 460
// Shades the texels of the furniture's sheets or of the shell's, as the traced tier would.
#include "bound/bindings.glsl"
#include "layout/4_bake.glsl"
#define ARGS SheetArgs
#include "bound/launch.glsl"
#include "bound/bake.glsl"
#include "bound/room_shading.glsl"
#include "lib/far.glsl"

// A shell ray starts this many metres inside the box: clear of all that is shell.
const float SHELL_CLEARANCE = 0.06;
const uint SHELL_SAMPLES = 2;
const int MAX_SKIPPED = 6;

// The inverse of `far_face_hit`.
void shell_ray(uint face, vec2 uv, out vec3 origin, out vec3 direction) {
    vec3 at;
    switch (face) {
    case 0u: at = vec3(uv.x, 1.0 - uv.y, 0.0); direction = vec3(0, 0, -1); break;
    case 1u: at = vec3(0.0, 1.0 - uv.y, 1.0 - uv.x); direction = vec3(-1, 0, 0); break;
    case 2u: at = vec3(1.0, 1.0 - uv.y, uv.x); direction = vec3(1, 0, 0); break;
    case 3u: at = vec3(uv.x, 0.0, uv.y); direction = vec3(0, -1, 0); break;
    default: at = vec3(uv.x, 1.0, 1.0 - uv.y); direction = vec3(0, 1, 0); break;
    }
    origin = room_low_corner(job.kind.size) + at * job.kind.size - direction * SHELL_CLEARANCE;
}

// With `wants_shell`, passes through furniture.
Hit find_surface(vec3 origin, vec3 direction, bool wants_shell) {
    Hit hit;
    for (int skipped = 0; skipped < MAX_SKIPPED; skipped++) {
        hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
        if (hit.distance < 0.0 || !wants_shell || (room_triangle(job.kind, hit).tag & TAG_SHELL) != 0u) break;
        origin += direction * (hit.distance + 1e-4);
    }
    return hit;
}

void run(uint thread) {
    uint sheet_texels = args.side * args.side, sheet = thread / sheet_texels, texel = thread % sheet_texels;
    bool is_shell = args.is_shell != 0u;
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    float count = 0.0, relief = 0.0;
    for (uint index = 0u; index < (is_shell ? SHELL_SAMPLES : 1u); index++) {
        vec3 origin, direction;
        float width = sqrt(job.kind.size.x * job.kind.size.y) / float(args.side);
        if (is_shell) {
            vec2 within = vec2(0.25 + 0.5 * float(index));
            shell_ray(sheet, (vec2(texel % args.side, texel / args.side) + within) / float(args.side), origin, direction);
            width *= 0.6;
        } else {
            float front = Floats(job.fronts).at[thread];
            if (front < 0.0) break;
            texel_ray(texel, origin, direction);
            origin += direction * (front - 5e-4);
            width *= 0.7 / far_shrink(job.bake.far, origin);
        }
        Hit hit = find_surface(origin, direction, is_shell);
        if (hit.distance < 0.0) continue;
        RoomSurface surface = room_surface(job.kind, hit, direction, width);
        add_channels(channels, shade_room(job.kind, job.bake, surface, job.kind.terms));
        relief += SHELL_CLEARANCE - distance(origin, surface.position);
        count += 1.0;
    }
    if (is_shell) {
        uint height = uint(clamp(round(relief / max(count, 1.0) / RELIEF_STEP) + float(RELIEF_ZERO), 0.0, 255.0));
        atomicOr(MutableUints(job.bake.relief).at[thread / 4u], height << thread % 4u * 8u);
    }
    MutableFloats(args.coverage).at[thread] = min(count, 1.0);
    for (uint channel = 0u; channel < CHANNELS; channel++) {
        MutableUints(args.texels).at[channel * args.sheets * sheet_texels + thread] = pack_colour(channels[channel] / max(count, 1.0));
    }
}
