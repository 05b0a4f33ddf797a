#version 460
// Carries on the reflections that leave traced rooms by their windows.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/outdoor_rays.glsl"

void run(uint thread) {
    MirrorRay ray;
    if (!mirror_ray_of(thread, ray)) return;
    OutdoorPath path = path_from(lifted(ray.origin, ray.normal, GLASS_CLEARANCE), ray.direction);
    path.sharp_legs = 1u;
    path.width = footprint_at(distance(path.origin, frame.eye));
    follow(path, certain_light(vec3(0.0)));
    add_mirror_radiance(ray, with_guessed_ambient(path));
}
