#version 460
// Traces the rays by which the interiors learn what each window sees of the sky, the street and the sun.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/outdoor_rays.glsl"

// Metres off the window's plane, past glass that is not quite flat.
const float CLEARANCE = 0.03;

void run(uint thread) {
    WindowRay ray;
    if (!window_ray(thread, ray)) return;
    vec3 origin = lifted(ray.origin, ray.normal, CLEARANCE);
    if (ray.is_to_sun) {
        if (sun_visibility(origin, ray.normal, ray.direction, WITHOUT_VEHICLES) > 0.0) add_window_sun(ray);
    } else {
        Hit hit = outdoor_trace(origin, ray.direction, AMBIENT_REACH, false, WITHOUT_VEHICLES);
        add_window_radiance(ray, ambient_from(hit, origin, ray.direction, true));
    }
}
