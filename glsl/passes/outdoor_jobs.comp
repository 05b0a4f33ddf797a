#version 460
// Lists the rays that go outdoors, by kind, so that those which run together are alike.
#extension GL_KHR_shader_subgroup_ballot : require
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/append.glsl"
#include "bound/outdoor_surface.glsl"
#include "bound/probes.glsl"
#include "bound/window.glsl"

// Notes what lies beyond a second window of the room, and returns whether that needs a ray.
bool look_beyond(uint index, GpuGeometry geometry, vec3 direction) {
    RoomRay ray = enter_window(geometry.window, direction * geometry.distance, direction);
    GpuBeyond beyond = GpuBeyond(0u, 0u, 1e9, 0.0);
    Exit exit = Exit(NONE, 0.0, 0.0);
    if (has_feature(FEATURE_SEE_THROUGH)) exit = find_exit(ray.room, ray.origin, ray.direction);
    if (exit.window != NONE) {
        GpuWindow window = Windows(frame.world.windows).at[exit.window];
        WindowLayers layers = window_layers(window, ray.room.scale, ray.origin + ray.direction * exit.distance, ray.direction, frame.footprint * geometry.distance);
        vec3 glow = RoomLights(frame.world.room_lights).at[window.room].glow;
        float cosine = dot(ray.direction, window.normal), reflectance = glass_reflectance(cosine, layers.frame.coating, 0.0);
        // Seen from within, inside and outside change places.
        WindowLight around = WindowLight(vec3(0.0), window_daylight(exit.window) * vec2(0.5), glow, glow, layers.frame.albedo * glow);
        float real = scenery_share(geometry.distance);
        if (real < 1.0) around.room = (1.0 - real) * visible_sky(frame.sky, direction);
        beyond = GpuBeyond(pack_colour(compose_window(layers, around, reflectance) * frame.exposure),
                           pack_colour(real * window_transparency(layers, reflectance)), exit.clear_distance,
                           ray.distance + exit.distance * ray.room.scale + 0.03 / max(cosine, 0.2));
    }
    Beyonds(frame.pixels.beyond).at[index] = beyond;
    return beyond.transparency != 0u;
}

// The packed direction of a probe's mirror ray, or NONE.
uint mirror_ray(uint index, GpuGeometry geometry, vec3 direction, vec3 face) {
    if (!has_feature(FEATURE_REFLECTIONS) || scenery_share(geometry.distance) == 0.0) return NONE;
    vec3 normal;
    if (geometry.window == NONE) {
        GpuFinish finish = Finishes(frame.pixels.finish).at[index];
        if (mirror_share(unpackUnorm2x16(finish.roughness_metallic).x) == 0.0) return NONE;
        normal = unpack_direction(finish.normal);
    } else {
        RoomRay ray = enter_window(geometry.window, direction * geometry.distance, direction);
        WindowLayers layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, frame.footprint * geometry.distance);
        normal = leant(ray.room, ray.window, face, layers.frame.glass_slope);
    }
    return min(pack_direction(mirror_direction(direction, normal, face)), NONE - 1u);
}

// A thread has a probe, and all the pixels that it stands for.
void run(uint thread) {
    ivec2 probe;
    if (!pixel_of(thread, probe_count(), probe)) return;
    ivec2 pixel = probe_pixel(probe);
    GpuGeometry geometry = Geometries(frame.pixels.geometry).at[pixel_index(pixel)];
    bool is_surface = geometry.distance > 0.0;
    vec3 face = unpack_direction(geometry.normal);
    uint mirror = is_surface && sends_mirror_ray(probe) ? mirror_ray(pixel_index(pixel), geometry, pixel_ray(pixel), face) : NONE;
    Probes(frame.pixels.probes).at[probe_index(probe)] = GpuProbe(0u, 0u, -1.0, mirror);
    append_pixel(LIST_SUN, pixel, is_surface && sun_is_up() && dot(face, frame.sky.to_sun) > 0.0);
    append_pixel(LIST_AMBIENT, pixel, is_surface && geometry.window == NONE && sends_ambient_ray(probe));
    append_pixel(LIST_MIRROR, pixel, mirror != NONE);

    for (uint member = 0u; member < frame.probe_spacing * frame.probe_spacing; member++) {
        pixel = probe * int(frame.probe_spacing) + ivec2(member & 1u, member >> 1);
        bool needs_ray = false;
        if (all(lessThan(pixel, ivec2(frame.size)))) {
            geometry = Geometries(frame.pixels.geometry).at[pixel_index(pixel)];
            if (geometry.window != NONE && Rooms(frame.world.rooms).at[Windows(frame.world.windows).at[geometry.window].room].faces_several_ways != 0u) {
                needs_ray = look_beyond(pixel_index(pixel), geometry, pixel_ray(pixel));
            }
        }
        append_pixel(LIST_BEYOND, pixel, needs_ray);
    }
}
