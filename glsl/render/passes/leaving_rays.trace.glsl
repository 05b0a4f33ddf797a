#version 460
// Carries on the rays that leave rooms by their windows: the eye's own, or the reflections in traced rooms.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // whether they are the eye's own
#include "common/launch.glsl"
#include "render/sharp_paths.glsl"

// The ambient light on what shows through a second window is taken from what that window sees itself.
vec3 ambient_beyond(ivec2 pixel, OutdoorPath path) {
    // Metres over which the window's own building ceases to hide a part of the view.
    const vec2 NEARBY = vec2(2.0, 20.0);
    if (path.reflected.most == 0.0) return vec3(0.0);
    ReflectedPlace place = stashed_place();
    return path.reflected.albedo * ambient_outside(pixel, place.face.y) * mix(0.85, 1.0, smoothstep(NEARBY.x, NEARBY.y, place.distance));
}

void run(uint thread) {
    MirrorRay ray;
    float width;
    if (args != 0u) {
        if (thread >= exit_ray_count()) return;
        ray.pixel = exit_ray_pixel(thread);
        ray.origin = frame.eye + pixel_point(ray.pixel, exit_ray_start(ray.pixel));
        ray.direction = pixel_ray(ray.pixel);
        width = footprint_at(geometry_at(ray.pixel).distance);
    } else {
        if (!mirror_ray_of(thread, ray)) return;
        ray.origin = past_glass(ray.origin, ray.normal, ray.direction);
        width = footprint_at(distance(ray.origin, frame.eye));
    }
    OutdoorPath path = sharp_path(ray.origin, ray.direction, args != 0u ? SHARP_LEGS : 1u, width);
    vec3 radiance = follow(path, certain_light(vec3(0.0)));
    if (args != 0u) add_exit_radiance(ray.pixel, radiance + ambient_beyond(ray.pixel, path));
    else add_mirror_radiance(ray, radiance + guessed_ambient_on(path));
}
