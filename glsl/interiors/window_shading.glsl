// The last step of a window pixel: curtains, frame and glass, over what the tiers found behind them.

#ifndef INTERIORS_WINDOW_SHADING
#define INTERIORS_WINDOW_SHADING

#include "interiors/debug_colours.glsl"
#include "interiors/pixels.glsl"
#include "interiors/window_hit.glsl"

struct ShadedWindow {
    vec3 radiance;  // cd/m²
    float distance; // metres from the eye to what dominates the pixel: the point in the room, or else the glass
    SeenPoint seen;
    vec3 tiers;     // the weights of traced, parallax and flat
};

// The sum of the tiers' results, in cd/m². `classify.comp` may round a tiny weight to zero and not list the
// pixel, so an image is read only if its weight is above TINY.
vec3 tiers_radiance(ivec2 pixel, vec3 tiers) {
    const float TINY = 1e-4;
    vec3 exposed = vec3(0.0);
    if (tiers[TIER_FLAT] > TINY) exposed += imageLoad(half_images[interiors.host.radiance_image], pixel).rgb;
    if (tiers[TIER_FLAT] < 1.0 - TINY) exposed += imageLoad(half_images[interiors.view.tiers_image], pixel).rgb;
    return exposed / interiors.exposure;
}

// `reflected` is the cd/m² along the mirror direction of `glass_normal`. `direct` is the cd/m² that the sun and
// outdoor lamps give `white_bars`, and `ambient` what all else outdoors does. Call it before the pixel's output is written.
ShadedWindow shade_window(ivec2 pixel, WindowHit hit, vec3 reflected, vec3 direct, vec3 ambient) {
    GpuRoomLight room = room_light_at(hit.ray.window.room);
    WindowLight light = light_on_window(hit, room, reflected, direct, ambient);
    light.room = tiers_radiance(pixel, room.tiers);
    if (is_covered(hit) && room.tiers[TIER_FLAT] < 0.5) light.inside *= 1.0 - imageLoad(half_images[interiors.view.tiers_image], pixel).a;
    float reflectance = window_reflectance(hit);
    SeenPoint seen = seen_at(pixel);
    vec3 radiance = compose_window(hit.layers, light, reflectance);
    // A debug view leaves out all that stands before the room.
    if (interiors.debug_view < DEBUG_OFF) radiance = light.room;
    if (interiors.debug_view > DEBUG_OFF) radiance = tiers_radiance(pixel, vec3(1.0, 0.0, 0.0));
    bool shows_room = interiors.debug_view != DEBUG_OFF || luminance(window_transparency(hit.layers, reflectance) * light.room) > 0.5 * luminance(radiance);
    return ShadedWindow(with_tier_colours(radiance, room.tiers), shows_room ? seen.distance : hit.ray.pane_distance, seen, room.tiers);
}

// The same with the window's mean ambient light.
ShadedWindow shade_window(ivec2 pixel, WindowHit hit, vec3 reflected, vec3 direct) {
    return shade_window(pixel, hit, reflected, direct, mean_daylight(hit.ray.window_index));
}

#endif
