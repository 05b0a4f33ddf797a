// Where the eye's ray meets a window, and the light on its frame and curtains there.

#ifndef INTERIORS_WINDOW_HIT
#define INTERIORS_WINDOW_HIT

#include "interiors/window_glow.glsl"

struct WindowHit {
    RoomRay ray;
    WindowLayers layers;
    vec3 direction; // world space, as is the next
    vec3 face;      // the geometric normal of the glass, towards the eye
    float presence; // see `window_presence`
};

// The ray starts at `start`, relative to the eye, and meets the glass after `distance` metres.
WindowHit meet_window(uint window, vec3 start, vec3 direction, float distance, vec3 face) {
    RoomRay ray = enter_window(window, start + direction * distance, direction);
    WindowLayers layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, interior_footprint(distance));
    float presence = window_presence(ray.room, ray.window);
    return WindowHit(ray, faded(layers, presence), direction, face, presence);
}

// The same for a ray from the eye itself, as all are in perspective.
WindowHit meet_window(uint window, vec3 direction, float distance, vec3 face) {
    return meet_window(window, vec3(0.0), direction, distance, face);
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

// The cd/m² that the sun gives a material in the place of the bars, as the window's own shadow rays have it.
vec3 sunlight_on(WindowHit hit, Material material) {
    float sunlit = window_sunlit(hit.ray.window_index, window_uv(hit.ray.window, hit.ray.on_pane));
    return interiors.sky.sun_lux * sunlit * reflected_share(material, -hit.direction, interiors.sky.to_sun);
}

// The cd/m² that the bars' gloss adds to the pixel, since `light_on_window` has only their diffuse light. `lit` is the
// direct light on `bar_material`, and `direct` the same on `white_bars`.
vec3 glint_on_bars(WindowHit hit, vec3 lit, vec3 direct) {
    return max(lit - surrounded(bar_material(hit), -hit.direction, direct, vec3(0.0)), 0.0) * hit.layers.frame.coverage;
}

vec3 sun_glint_on_bars(WindowHit hit) {
    if (hit.layers.frame.coverage == 0.0) return vec3(0.0);
    return glint_on_bars(hit, sunlight_on(hit, bar_material(hit)), sunlight_on(hit, white_bars(hit)));
}

// The light on a window's layers, but for what is seen behind them. The other arguments are those of `shade_window`.
WindowLight light_on_window(WindowHit hit, GpuRoomLight room, vec3 reflected, vec3 direct, vec3 ambient) {
    WindowLight light = WindowLight(vec3(0.0), vec3(0.0), vec3(0.0), reflected, vec3(0.0));
    if (!is_covered(hit)) return light;
    light.outside = ambient + direct;
    // The sides of the bars catch a little of the room's light.
    light.bars = surrounded(bar_material(hit), -hit.direction, light.outside + 0.06 * room.glow, ambient);
    light.inside = light_from_within(hit.ray.room, room, hit.ray.origin);
    return light;
}

#endif
