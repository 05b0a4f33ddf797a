// The rays that find what each stale window sees of the sky, the street and the sun, a thread for each.
// Every tier reads the result. A host traces them, or else `open_sky.comp` answers them.

#ifndef INTERIORS_WINDOW_LIGHT
#define INTERIORS_WINDOW_LIGHT

#include "interiors/pixels.glsl"
#include "interiors/skyline.glsl"

// In world space. It starts in the plane of its window, so the tracer must lift it along `normal`.
struct WindowRay {
    uint window;
    uint index; // among that window's rays
    vec3 origin;
    vec3 normal;
    vec3 direction;
    bool is_to_sun; // if so it is a shadow ray, and if not it gathers radiance
    bool is_shared; // if so its light serves other windows too, and must have no lamp as a beam
};

uint rays_per_window() {
    return WINDOW_SKY_RAYS + (sun_is_up(interiors.sky) ? WINDOW_SUN_RAYS : 0u);
}

// Where on its window a ray to the sun starts. The first 64 form the grid, and the others the row and the column. The
// column is on the side away from the sun, where the reveal casts no shadow.
vec2 sun_ray_place(uint bit, bool is_sun_on_right) {
    if (bit < 64u) return (vec2(bit % 8u, bit / 8u) + 0.5) / 8.0;
    float along = max(float(bit % 32u), 0.25) / 32.0;
    return bit < 96u ? vec2(along, 2.5 / 8.0) : vec2(is_sun_on_right ? 0.5 / 8.0 : 7.5 / 8.0, along);
}

// A point on a window's glass, in world space. `uv` runs from 0 to 1 across it and up it.
vec3 window_point(uint index, vec2 uv) {
    GpuWindow window = window_at(index);
    return world_position(room_at(window.room), point_on_window(window, uv));
}

// Makes it the ray with this index, of those that gather radiance. They come in pairs mirrored about the horizon, and go on past
// WINDOW_SKY_RAYS for a host that wants more. All windows use the same ones, so neighbours agree.
WindowRay view_ray(WindowRay ray, uint index) {
    GpuWindow window = window_at(ray.window);
    uint pair = index / 2u, side = index % 2u;
    ray.index = index;
    // The points are shuffled, or a ray's direction would decide which half of the window it starts on.
    ray.origin = window_point(ray.window, 0.04 + 0.92 * sobol(owen_scramble(pair, hash(side)), 9u));
    ray.direction = world_direction(room_at(window.room), skyline_direction(window, skyline_place(pair))) * vec3(1.0, side == 0u ? 1.0 : -1.0, 1.0);
    return ray;
}

// False for a thread past the last ray.
bool window_ray(uint thread, out WindowRay ray) {
    uint place = thread / rays_per_window();
    if (place >= interior_list_length(LIST_WINDOWS)) return false;
    ray.window = Uints(interiors.view.stale_windows).at[place];
    ray.index = thread % rays_per_window();
    ray.is_to_sun = ray.index >= WINDOW_SKY_RAYS;
    ray.is_shared = (MutableWindowLights(interiors.view.window_lights).at[ray.window].epoch & LIT_SHARED) != 0u;
    GpuWindow window = window_at(ray.window);
    GpuRoom room = room_at(window.room);
    ray.normal = world_direction(room, window.normal);
    ray.origin = ray.direction = interiors.sky.to_sun;
    if (ray.is_to_sun) {
        ray.origin = window_point(ray.window, sun_ray_place(ray.index - WINDOW_SKY_RAYS, dot(world_direction(room, window_right(window)), ray.direction) > 0.0));
    } else {
        ray = view_ray(ray, ray.index);
    }
    return true;
}

// Records that a shadow ray reached the sun.
void add_window_sun(WindowRay ray) {
    uint bit = ray.index - WINDOW_SKY_RAYS;
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    if (bit < 64u) atomicOr(lights.at[ray.window].sunlit[bit / 32u], 1u << bit % 32u);
    else atomicOr(lights.at[ray.window].sunlit_lines[bit / 32u - 2u], 1u << bit % 32u);
}

// A host may give each ray that gathers radiance so many more parts: shadow rays that find where the sky shows.
const uint SKY_RAYS_FOR_EACH = SKYLINE_RAYS / WINDOW_SKY_RAYS;

// One of them. False if the window has no use for it, since only a radiosity solution reads them.
bool window_sky_ray(WindowRay of, uint part, out WindowRay ray) {
    ray = view_ray(of, 2u * (part * WINDOW_SKY_RAYS + of.index));
    return !of.is_shared && kind_of(room_at(window_at(of.window).room)).is_open_plan == 0u;
}

// Records that such a ray reached the sky.
void add_window_sky(WindowRay ray) {
    uint bit = skyline_bit(skyline_place(ray.index / 2u));
    atomicOr(MutableWindowLights(interiors.view.window_lights).at[ray.window].skyline[bit / 32u], 1u << bit % 32u);
}

// While the sun is down, a host may let one lamp shine into each window. It gives each of the window's rays a
// second part: a shadow ray from this point on the glass, in world space.
vec3 window_lamp_point(WindowRay ray) {
    return window_point(ray.window, (vec2(ray.index % 8u, ray.index / 8u) + 0.5) / 8.0);
}

// The middle of the ray's window, in world space. All its rays must choose the same lamp, so they do it from here.
vec3 window_middle(WindowRay ray) {
    GpuWindow window = window_at(ray.window);
    return world_position(room_at(window.room), window.centre);
}

// Records that such a shadow ray reached its lamp. `lux` is the lamp's light at `window_middle`, on a surface that
// faces it. Its `position` and `radius` are in world space.
void add_window_lamp(WindowRay ray, vec3 position, float radius, vec3 lux) {
    GpuWindow window = window_at(ray.window);
    GpuRoom room = room_at(window.room);
    vec3 in_room = room_direction(room, position - room.position) / room.scale, offset = in_room - front_middle(size_of(room));
    float nearness = 1.0 / max(length(offset), 0.1), gain = distance(in_room, window.centre) * nearness;
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    // Every ray writes the same values.
    lights.at[ray.window].lamp = GpuBeam(pack_direction(offset + 1e-6), packHalf2x16(vec2(nearness, 1.6 * radius / room.scale * nearness)),
                                         pack_colour(lux * gain * gain * interiors.exposure));
    atomicOr(lights.at[ray.window].sunlit[ray.index / 32u], 1u << ray.index % 32u);
}

// Adds pre-exposed radiance to the mean of the half of the window's view in which the world-space `direction` lies.
void add_to_view(uint window, vec3 direction, vec3 exposed) {
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    uvec3 steps = uvec3(exposed * DAYLIGHT_STEPS + 0.5);
    bool is_up = direction.y > 0.0, is_low = abs(direction.y) < LOW_SKY_SINE;
    vec3 in_room = room_direction(room_at(window_at(window).room), direction);
    // Half of the range is lost to the sign.
    atomicAdd(lights.at[window].lean[uint(!is_up)], uint(int(0.5 * luminance(vec3(steps)) * dot(in_room, window_right(window_at(window))))));
    atomicAdd(lights.at[window].squareness[uint(!is_up)], uint(luminance(vec3(steps)) * max(dot(in_room, window_at(window).normal), 0.0)));
    for (uint channel = 0u; channel < 3u; channel++) {
        if (is_low && is_up) atomicAdd(lights.at[window].low_sky[channel], steps[channel]);
        if (is_low && !is_up) atomicAdd(lights.at[window].low_ground[channel], steps[channel]);
        if (is_up) atomicAdd(lights.at[window].sky[channel], steps[channel]);
        else atomicAdd(lights.at[window].ground[channel], steps[channel]);
    }
}

// `radiance` is the cd/m² that the ray found, without the sun's disc. A host that sends several `view_ray`s for each gives them their shares of it.
void add_window_radiance(WindowRay ray, vec3 radiance) {
    bool is_low = ray.direction.y > 0.0 && ray.direction.y < LOW_SKY_SINE;
    if (is_low && ray.index < WINDOW_SKY_RAYS) atomicAdd(MutableWindowLights(interiors.view.window_lights).at[ray.window].low_rays, 1u);
    add_to_view(ray.window, ray.direction, min(radiance * interiors.exposure, BRIGHTEST_RAY) * 2.0 / float(WINDOW_SKY_RAYS));
}

// Adds the light of any other lamp, which the room takes as diffuse. `lux` is on the window, and `to_lamp` is a
// world-space direction. All that a window's rays add is summed.
void add_window_irradiance(WindowRay ray, vec3 lux, vec3 to_lamp) {
    vec3 exposed = min(lux * radiance_per_lux(room_at(window_at(ray.window).room)) * interiors.exposure, 2.0);
    add_to_view(ray.window, to_lamp, exposed);
    atomicAdd(MutableWindowLights(interiors.view.window_lights).at[ray.window].of_lamps, uint(luminance(exposed) * DAYLIGHT_STEPS + 0.5));
}

#endif
