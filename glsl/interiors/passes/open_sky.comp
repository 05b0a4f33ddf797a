#version 460
// Computes window light for a host that traces no rays, from the sky and the host's visibility table.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/window_light.glsl"

TABLE(Visibilities, vec2);

void run(uint thread) {
    WindowRay ray;
    if (!window_ray(thread, ray)) return;
    vec2 visibility = interiors.host.visibility == Address(0u) ? vec2(1.0) : clamp(Visibilities(interiors.host.visibility).at[ray.window], 0.0, 1.0);
    if (!ray.is_to_sun) {
        add_window_radiance(ray, mix(interiors.sky.street, clear_sky(interiors.sky, ray.direction), visibility.x));
        // A share of the sky does not say where it lies.
        WindowRay to_sky;
        for (uint part = 0u; part < SKY_RAYS_FOR_EACH && visibility.x == 1.0; part++) {
            if (window_sky_ray(ray, part, to_sky)) add_window_sky(to_sky);
        }
        return;
    }
    // The grid's points are numbered upwards, and the shadow of the houses opposite rises from the sill.
    float height = (float(ray.index - WINDOW_SKY_RAYS) + 0.5) / 64.0;
    if (dot(ray.normal, ray.direction) > 0.0 && height < 1.0 && height > 1.0 - visibility.y) add_window_sun(ray);
}
