#version 460
// What each stale window sees of the sky, the street and the sun, with a thread for each ray.
// Every tier reads the result.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/outdoor_rays.glsl"

MUTABLE_TABLE(MutableWindowLights, GpuWindowLight);

// Metres off the window's plane, past glass that is not quite flat.
const float CLEARANCE = 0.03;
// Exposed. It keeps the sum within 32 bits.
const float BRIGHTEST_RAY = 200.0;

void run(uint thread) {
    uint place = thread / window_ray_count(), ray = thread % window_ray_count();
    if (place >= list_length(LIST_WINDOWS)) return;
    meets_vehicles = false;
    uint index = Uints(frame.world.stale_windows).at[place];
    GpuWindow window = Windows(frame.world.windows).at[index];
    GpuRoom room = Rooms(frame.world.rooms).at[window.room];
    vec3 normal = world_direction(room, window.normal);
    MutableWindowLights lights = MutableWindowLights(frame.world.window_lights);
    if (ray >= WINDOW_SKY_RAYS) {
        uint bit = ray - WINDOW_SKY_RAYS;
        vec3 point = world_position(room, point_on_window(window, (vec2(bit % 8u, bit / 8u) + 0.5) / 8.0));
        if (sun_visibility(lifted(point, normal, CLEARANCE), normal, frame.sky.to_sun) > 0.0) atomicOr(lights.at[index].sunlit[bit / 32u], 1u << bit % 32u);
        return;
    }
    // Each ray has a twin below the horizon. All windows share them, so neighbours agree.
    bool is_up = ray % 2u == 0u;
    vec3 local = cosine_direction(vec3(0.0, 0.0, 1.0), sobol(ray / 2u, 5u) * vec2(1.0, 0.5));
    vec3 direction = world_direction(room, window_right(window) * local.x + window.normal * local.z);
    direction.y = is_up ? local.y : -local.y;
    vec3 origin = lifted(world_position(room, point_on_window(window, 0.25 + 0.5 * sobol(ray * 11u % WINDOW_SKY_RAYS, 9u))), normal, CLEARANCE);
    vec3 radiance = ambient_from(outdoor_trace(origin, direction, AMBIENT_REACH, false), origin, direction, true);
    uvec3 steps = uvec3(min(radiance * frame.exposure, BRIGHTEST_RAY) * (2.0 * DAYLIGHT_STEPS / float(WINDOW_SKY_RAYS)) + 0.5);
    bool is_low = is_up && local.y < LOW_SKY_SINE;
    if (is_low) atomicAdd(lights.at[index].low_rays, 1u);
    for (uint channel = 0u; channel < 3u; channel++) {
        if (is_low) atomicAdd(lights.at[index].low_sky[channel], steps[channel]);
        if (is_up) atomicAdd(lights.at[index].sky[channel], steps[channel]);
        else atomicAdd(lights.at[index].ground[channel], steps[channel]);
    }
}
