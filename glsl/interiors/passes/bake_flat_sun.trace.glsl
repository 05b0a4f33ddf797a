#version 460
// The flat tier computes the sun's patch as if the room were an empty box. This bakes two corrections for the
// furniture, by view and sun direction: the patch's effective albedo (FLAT_SUN_PATCH), and the sunlight
// reflected by all other surfaces for each lux on the front (FLAT_SUN_REST).
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS FlatArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/gloss.glsl"
#include "interiors/bake_bays.glsl"

// The table's directions are far apart, so a glint is spread as on a surface of this roughness.
const float GLINT_SPREAD = 0.6;

// The cosine at which the sun would light the empty box where a ray leaves it.
float empty_box_cosine(vec3 origin, vec3 direction, vec3 to_sun) {
    vec3 size = vec3(job.kind.is_open_plan != 0u ? ENDLESS_FLOOR : job.kind.size.x, job.kind.size.yz);
    FarHit exit = far_box_exit(size, origin, direction);
    vec3 point = origin + direction * exit.distance;
    bool is_lit = far_box_exit(size, point, to_sun).face == FAR_FRONT_WALL;
    return is_lit ? max(dot(far_normal(exit.face), to_sun), 0.0) : 0.0;
}

void run(uint thread) {
    const uint PLACES = FLAT_COLUMNS * FLAT_ROWS;
    uvec2 sun = uvec2(thread % FLAT_COLUMNS, thread / FLAT_COLUMNS % FLAT_ROWS);
    uvec2 view = uvec2(thread / PLACES % FLAT_AZIMUTHS, thread / PLACES / FLAT_AZIMUTHS);
    vec3 direction = flat_direction(vec2(view) / vec2(FLAT_AZIMUTHS - 1u, FLAT_CHANNELS - 1u));
    vec2 angles = ((vec2(sun) + 0.5) / vec2(FLAT_COLUMNS, FLAT_ROWS) - vec2(0.5, 0.0)) * vec2(PI, 0.5 * PI);
    vec3 to_sun = vec3(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
    vec3 in_patch = vec3(0.0), elsewhere = vec3(0.0);
    float patch_cosines = 0.0;
    for (uint index = 0u; index < args.samples; index++) {
        vec3 origin = point_on_front(sobol(index, thread / PLACES));
        float box_cosine = empty_box_cosine(origin, direction, to_sun);
        patch_cosines += box_cosine;
        Hit hit = nearest_hit(room_space(job.kind), in_last_copy(origin, direction), direction, ENDLESS);
        if (hit.distance < 0.0) continue;
        RoomSurface surface = room_surface(at_rest(job.kind), hit, direction, 0.1, GLINT_SPREAD, false);
        float cosine = dot(surface.smooth_normal, to_sun);
        if (cosine <= 0.0) continue;
        // A clear surface counts as grey, in place of what is behind it.
        vec3 response = (surface.bsdf.diffuse + 0.3 * surface.bsdf.through) * cosine + PI * glint(surface.bsdf.base, -direction, to_sun, 0.0);
        vec3 sunlit = response * wrapped_transmittance(ray_origin(surface), to_sun, ENDLESS);
        if (box_cosine > 0.0 && (surface.tag & TAG_SHELL) != 0u) in_patch += sunlit;
        else elsewhere += sunlit;
    }
    // Where no sample met the patch, a plain guess keeps the neighbouring entries from fading to black.
    const vec3 GUESS = vec3(0.25);
    MutableUints texels = MutableUints(args.texels);
    texels.at[flat_texel(view.y, sun, uvec2(view.x, FLAT_SUN_PATCH))] = pack_colour(min((in_patch + 0.1 * GUESS) / (patch_cosines + 0.1), 1.0));
    texels.at[flat_texel(view.y, sun, uvec2(view.x, FLAT_SUN_REST))] = pack_colour(elsewhere / (to_sun.z * float(args.samples)));
}
