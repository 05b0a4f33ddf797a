// How a path crosses a window's frame, glass and curtains.

#ifndef RENDER_PATH_WINDOWS
#define RENDER_PATH_WINDOWS

#include "render/outdoor_trace.glsl"
#include "render/path_state.glsl"

// Makes the path's next vertex a white sheet that faces along `normal`.
void land_on_sheet(inout Path path, vec3 normal) {
    path.direction = normal;
    path.starts_on_sheet = true;
}

// Takes a room-space ray from outdoors through a window's layers. False if it is sent back.
bool enter_by_window(inout Path path, GpuRoom room, GpuWindow window, vec3 point) {
    WindowLayers layers = window_layers(window, room.scale, point, path.direction, 0.0);
    float choice = next_1d(path.points);
    if (takes_place(layers.frame.coverage, choice)) {
        path.throughput *= layers.frame.albedo;
        land_on_sheet(path, window.normal);
        return false;
    }
    if (takes_place(glass_reflectance(-dot(path.direction, window.normal), layers.frame.coating, interiors.grazing_boost), choice)) {
        path.direction = reflect(path.direction, window.normal);
        return false;
    }
    path.throughput *= layers.frame.glass_colour;
    if (!takes_place(layers.curtain.coverage, choice)) return true;
    bool passes = choice < 0.5;
    path.throughput *= 2.0 * (passes ? layers.curtain.transmission : layers.curtain.albedo * layers.frame.glass_colour * GLASS_DIFFUSE_TRANSMISSION);
    land_on_sheet(path, passes ? -window.normal : window.normal);
    return passes;
}

const uint WINDOW_PASSED = 0;
const uint WINDOW_MIRRORED = 1;
const uint WINDOW_STOPPED = 2; // by a curtain or a bar

// Takes a ray from within through a window's layers. `albedo` is that of what stops it. The glass mirrors the room
// for the eye, but bounces no light back into it.
uint leave_by_window(inout Path path, GpuRoom room, GpuWindow window, vec3 point, out vec3 albedo) {
    float presence = path.bounces == 0u && !path.is_mirrored ? window_presence(room, window) : 1.0;
    WindowLayers layers = faded(window_layers(window, room.scale, point, path.direction, 0.0), presence);
    float choice = next_1d(path.points), reflectance = presence * glass_reflectance(dot(path.direction, window.normal), layers.frame.coating, 0.0);
    if (takes_place(layers.curtain.coverage, choice)) {
        float stops = min(luminance(layers.curtain.albedo) / (luminance(layers.curtain.albedo + layers.curtain.transmission) + 1e-6), 0.5);
        albedo = layers.curtain.albedo / max(stops, 1e-6);
        if (takes_place(stops, choice)) return WINDOW_STOPPED;
        path.throughput *= layers.curtain.transmission / (1.0 - stops) * layers.frame.glass_colour
            * (1.0 - layers.frame.coverage) * (1.0 - layers.frame.coating) * GLASS_DIFFUSE_TRANSMISSION;
        land_on_sheet(path, window.normal);
        return WINDOW_PASSED;
    }
    albedo = layers.frame.albedo;
    if (takes_place(layers.frame.coverage, choice)) return WINDOW_STOPPED;
    if (path.bounces > 0u) path.throughput *= 1.0 - reflectance;
    else if (takes_place(reflectance, choice)) return WINDOW_MIRRORED;
    path.throughput *= layers.frame.glass_colour;
    return WINDOW_PASSED;
}

void go_outdoors(inout Path path, GpuRoom room, GpuWindow window, vec3 point) {
    vec3 normal = world_direction(room, window.normal);
    path.direction = world_direction(room, path.direction);
    // Near a window's edge such a line starts inside the wall, which would darken diffuse light more than the lift brightens it.
    path.origin = past_glass(world_position(room, point), normal, path.bounces == 0u ? path.direction : normal);
    path.room = NONE;
    path.pooled = 0.0;
    path.has_left = true;
}

#endif
