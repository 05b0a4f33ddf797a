#version 460
// Writes the outputs, for a host that does not call `shade_window` from a shader of its own.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/window_shading.glsl"

ShadedWindow shade(ivec2 pixel) {
    uint index = imageLoad(id_images[interiors.host.window_image], pixel).x;
    GpuWindow window = window_at(index);
    vec3 direction = interior_eye_ray(pixel), face = world_direction(room_at(window.room), window.normal);
    WindowHit hit = meet_window(index, interior_ray_start(pixel), direction, pane_distance(pixel, index, direction), face);

    vec4 given = vec4(0.0);
    if (interiors.host.reflection_image != NONE) given = imageLoad(half_images[interiors.host.reflection_image], pixel);
    vec3 reflected = given.rgb / interiors.exposure;
    if (given.a < 1.0) reflected = mix(visible_sky(interiors.sky, mirror_direction(direction, glass_normal(hit), face)), reflected, given.a);
    ShadedWindow shaded = shade_window(pixel, hit, reflected, sunlight_on(hit, white_bars(hit)));
    if (interiors.debug_view == DEBUG_OFF) shaded.radiance += sun_glint_on_bars(hit);
    return shaded;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, interiors.size, pixel)) return;
    vec4 exposed = vec4(0.0);
    float distance = 0.0;
    if (room_at_pixel(pixel) != NONE) {
        ShadedWindow shaded = shade(pixel);
        exposed = vec4(min(shaded.radiance * interiors.exposure, BRIGHTEST), 1.0);
        distance = shaded.distance;
    }
    imageStore(half_images[interiors.host.radiance_image], pixel, exposed);
    if (interiors.host.distance_image != NONE) imageStore(float_images[interiors.host.distance_image], pixel, vec4(distance));
}
