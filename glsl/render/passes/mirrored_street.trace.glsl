#version 460
// Carries on the reflections that leave traced rooms by their windows.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/sharp_paths.glsl"

void run(uint thread) {
    MirrorRay ray;
    if (!mirror_ray_of(thread, ray)) return;
    vec3 origin = lifted(ray.origin, ray.normal, GLASS_CLEARANCE);
    OutdoorPath path = sharp_path(origin, ray.direction, 1u, footprint_at(distance(origin, frame.eye)));
    vec3 radiance = follow(path, certain_light(vec3(0.0)));
    add_mirror_radiance(ray, radiance + guessed_ambient_on(path));
}
