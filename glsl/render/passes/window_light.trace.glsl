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
    FoundLight light = FoundLight(vec3(0.0), vec3(float(dot(ray.normal, ray.direction) > 0.0)), ray_to_sun(origin, vec2(0.0)));
    if (!ray.is_to_sun) {
        Hit hit = outdoor_trace(origin, ray.direction, AMBIENT_REACH, false, WITHOUT_VEHICLES);
        light = ambient_from(hit, origin, ray.direction, unit_float(hash(ray.index)), true);
    }
    vec3 radiance = resolved(light, WITHOUT_VEHICLES);
    if (!ray.is_to_sun) add_window_radiance(ray, radiance);
    else if (radiance.x > 0.0) add_window_sun(ray);
}
