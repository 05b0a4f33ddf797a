#version 460
// Carries on the reflections that leave traced rooms by their windows.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/outdoor_rays.glsl"

void run(uint thread) {
    MirrorRay ray;
    if (!mirror_ray_of(thread, ray)) return;
    vec3 origin = lifted(ray.origin, ray.normal, GLASS_CLEARANCE);
    Hit hit = nearest_outdoors(origin, ray.direction, ENDLESS, WITH_VEHICLES, MOSTLY_OPAQUE);
    add_mirror_radiance(ray, resolved(scenery_from(hit, origin, ray.direction, frame.footprint * distance(origin, frame.eye)), WITH_VEHICLES));
}
