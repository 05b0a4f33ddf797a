// The last step of a window pixel: curtains, frame and glass, over what the tiers found behind them.

#ifndef INTERIORS_WINDOW_SHADING
#define INTERIORS_WINDOW_SHADING

#include "interiors/debug_colours.glsl"
#include "interiors/window_glow.glsl"

// Where the eye's ray meets a window.
struct WindowHit {
    RoomRay ray;
    WindowLayers layers;
    vec3 direction; // world space, as is the next
    vec3 face;      // the geometric normal of the glass, towards the eye
    float presence; // see `window_presence`
};

// `distance` is in metres from the eye.
WindowHit meet_window(uint window, vec3 direction, float distance, vec3 face) {
    RoomRay ray = enter_window(window, direction * distance, direction);
    WindowLayers layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, interiors.camera.footprint * distance);
    float presence = window_presence(ray.room, ray.window);
    return WindowHit(ray, faded(layers, presence), direction, face, presence);
}

// The shading normal of the glass. Each small pane has a tilt of its own.
vec3 glass_normal(WindowHit hit) {
    return tilted_normal(hit.ray.room, hit.ray.window, hit.face, hit.layers.frame.glass_slope);
}

Material bar_material(WindowHit hit) {
    FrameLayer bars = hit.layers.frame;
    return Material(bars.albedo, bars.roughness, bars.metallic, tilted_normal(hit.ray.room, hit.ray.window, hit.face, bars.bar_slope));
}

// Whether any bar or curtain shows. If not, the light that falls on the window does not matter.
bool is_covered(WindowHit hit) {
    return hit.layers.frame.coverage + hit.layers.curtain.coverage > 0.0;
}

// A white surface in the place of the bars, for measuring the direct light on them.
Material white_bars(WindowHit hit) {
    return Material(vec3(1.0), 1.0, 0.0, bar_material(hit).normal);
}

float window_reflectance(WindowHit hit) {
    return hit.presence * glass_reflectance(-dot(hit.direction, hit.face), hit.layers.frame.coating, interiors.grazing_boost);
}

struct ShadedWindow {
    vec3 radiance;  // cd/m²
    float distance; // metres from the eye to what dominates the pixel: the point in the room, or else the glass
    GpuSeen seen;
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
    WindowLight light = WindowLight(tiers_radiance(pixel, room.tiers), vec3(0.0), vec3(0.0), reflected, vec3(0.0));
    if (is_covered(hit)) {
        light.outside = ambient + direct;
        // The sides of the bars catch a little of the room's light.
        light.bars = surrounded(bar_material(hit), -hit.direction, light.outside + 0.06 * room.glow, ambient);
        light.inside = light_from_within(hit.ray.room, room, hit.ray.origin);
        if (room.tiers[TIER_FLAT] < 0.5) light.inside *= 1.0 - imageLoad(half_images[interiors.view.tiers_image], pixel).a;
    }
    float reflectance = window_reflectance(hit);
    GpuSeen seen = SeenPoints(interiors.view.seen).at[interior_pixel_index(pixel)];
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
