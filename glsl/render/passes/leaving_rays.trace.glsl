#version 460
// Carries on the rays that leave rooms by their windows: the eye's own, or the reflections in traced rooms.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // whether they are the eye's own
#include "common/launch.glsl"
#include "render/sharp_paths.glsl"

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
    radiance += guessed_ambient_on(path);
    if (args != 0u) add_exit_radiance(ray.pixel, radiance);
    else add_mirror_radiance(ray, radiance);
}
