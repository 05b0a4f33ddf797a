#version 460
// Finishes the windows' pixels: curtains, frames and glass, over what the tiers found behind them.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"
#include "render/outdoor_lamps.glsl"
#include "render/half_res_rays.glsl"

// For a pixel that has no mirror ray on its glass. A window that is smaller than a texel of the ray buffer often
// has none, and takes the mean of what its own rays found in that half of its view.
vec3 untraced_reflection(uint window, vec3 mirrored) {
    return frame.has_reflections == 0u ? visible_sky(interiors.sky, mirrored) : window_daylight(window)[mirrored.y > 0.0 ? 0 : 1];
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of_band(thread, pixel) || imageLoad(id_images[frame.g_buffer.window_image], pixel).x == NONE) return;
    PixelGeometry geometry = geometry_at(pixel);
    UpsampledLight outdoors = upsample_light(pixel, geometry);
    vec3 direction = pixel_ray(pixel), face = unpack_direction(geometry.normal), reflected = outdoors.reflected, direct = vec3(0.0);
    WindowHit hit = meet_window(geometry.window, pixel_start(pixel), direction, geometry.distance, face);
    if (outdoors.reflection_found < 1.0) {
        reflected = mix(untraced_reflection(geometry.window, mirror_direction(direction, glass_normal(hit), face)), reflected, outdoors.reflection_found);
    }
    vec3 position = frame.eye + pixel_point(pixel, geometry.distance), glints = vec3(0.0);
    if (is_covered(hit)) direct = directly_lit(white_bars(hit), position, -direction, outdoors.sun_visibility, outdoors.lamp_visibility);
    if (hit.layers.frame.coverage > 0.0) {
        glints = glint_on_bars(hit, directly_lit(bar_material(hit), position, -direction, outdoors.sun_visibility, outdoors.lamp_visibility), direct);
    }
    vec3 ambient = mix(mean_daylight(geometry.window), outdoors.ambient, outdoors.ambient_found * own_ambient_share(geometry.distance));
    ShadedWindow shaded = shade_window(pixel, hit, reflected, direct, ambient);
    if (interiors.debug_view == DEBUG_OFF) shaded.radiance = through_haze(interiors.sky, shaded.radiance + glints, direction, geometry.distance);
    store_pixel(pixel, shaded.radiance, shaded.distance, window_aovs(hit, shaded.seen, shaded.tiers));
}
