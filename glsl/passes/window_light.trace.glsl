#version 460
// What each window sees of the sky, the street and the sun. It runs when the hour changes, and
// every tier reads the result. A window has two threads: one for the sun and one for the rest.
#include "bound/bindings.glsl"
#define ARGS uint // how many windows there are
#include "bound/launch.glsl"
#include "bound/outdoor_rays.glsl"
#include "bound/window.glsl"

MUTABLE_TABLE(MutableWindowLights, GpuWindowLight);

const uint SKY_RAYS = 64;
const uint LAYER_SAMPLES = 16;
// Metres off the window's plane, past glass that is not quite flat.
const float CLEARANCE = 0.03;

uvec2 sunlit_points(GpuRoom room, GpuWindow window, vec3 normal) {
    uvec2 bits = uvec2(0u);
    for (uint bit = 0u; bit < 64u; bit++) {
        vec3 point = world_position(room, point_on_window(window, (vec2(bit % 8u, bit / 8u) + 0.5) / 8.0));
        if (sun_visibility(lifted(point, normal, CLEARANCE), normal, frame.sky.to_sun) > 0.0) {
            bits |= bit < 32u ? uvec2(1u << bit, 0u) : uvec2(0u, 1u << (bit - 32u));
        }
    }
    return bits;
}

vec3 passed_share(GpuRoom room, GpuWindow window) {
    vec3 sum = vec3(0.0);
    for (uint index = 0u; index < LAYER_SAMPLES; index++) {
        vec3 point = point_on_window(window, sobol(index, 3u));
        WindowLayers layers = window_layers(window, room.scale, point, -window.normal, 0.2 * window.size.x * room.scale);
        sum += layers.frame.glass_colour * (1.0 - layers.frame.coverage) * (1.0 - layers.frame.coating)
            * mix(vec3(1.0), layers.curtain.transmission, layers.curtain.coverage);
    }
    return sum / float(LAYER_SAMPLES);
}

void run(uint thread) {
    uint index = thread % args;
    GpuWindow window = Windows(frame.world.windows).at[index];
    GpuRoom room = Rooms(frame.world.rooms).at[window.room];
    vec3 normal = world_direction(room, window.normal);
    MutableWindowLights lights = MutableWindowLights(frame.world.window_lights);
    if (thread >= args) {
        lights.at[index].sunlit = sunlit_points(room, window, normal);
        return;
    }
    // Each ray has a twin below the horizon. All windows share them, so neighbours agree.
    vec3 sky = vec3(0.0), ground = vec3(0.0);
    for (uint ray = 0u; ray < SKY_RAYS; ray++) {
        bool is_up = ray % 2u == 0u;
        vec3 local = cosine_direction(vec3(0.0, 0.0, 1.0), sobol(ray / 2u, 5u) * vec2(1.0, 0.5));
        vec3 direction = world_direction(room, window_right(window) * local.x + window.normal * local.z);
        direction.y = is_up ? local.y : -local.y;
        vec3 point = world_position(room, point_on_window(window, 0.25 + 0.5 * sobol(ray * 11u % SKY_RAYS, 9u)));
        vec3 radiance = ambient_along(lifted(point, normal, CLEARANCE), direction, true);
        if (is_up) sky += radiance;
        else ground += radiance;
    }
    lights.at[index].sky = sky * 2.0 / float(SKY_RAYS);
    lights.at[index].ground = ground * 2.0 / float(SKY_RAYS);
    lights.at[index].passed = passed_share(room, window);
}
