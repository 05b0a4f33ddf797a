// What a ray sees that leaves its room by a second window.

#ifndef INTERIORS_SECOND_WINDOW
#define INTERIORS_SECOND_WINDOW

#include "interiors/parallax_tier.glsl"

// The cd/m² of the room along a ray from a point in it, as blurred as the probe has it.
vec3 mirrored_room(GpuRoom room, GpuRoomLight light, vec3 point, vec3 direction) {
    GpuBake bake = bake_of(room);
    direction = probe_direction(bake.far.size, point, direction);
    vec3 daylight = light.weights[TERM_SKY] + weigh_front(light, vec3(1.0))[0] + (side_weights(light) * vec4(0.5, 0.0, 0.5, 0.0));
    vec3 lamps = light.weights[TERM_LAMPS] * lamps_gain(light, bake.bounced_share);
    return room.tint * (daylight * read_probe(bake, BY_DAY, direction, 0.0) + lamps * read_probe(bake, BY_LAMPS, direction, 0.0));
}

// The cd/m² that the room gives a white sheet on one of its windows. On a side wall, that is the wall's own light, with the sun that
// comes by the other windows.
vec3 glow_on(RoomRay ray, GpuRoomLight light, GpuWindow window, vec3 point) {
    if (window.normal.z > 0.1) return light.glow;
    GpuBake bake = bake_of(ray.room);
    RoomSample white = white_in_volume(bake, within_walls(ray.size, point), -window.normal, light.terms);
    if (has_term(light.terms, TERM_LAMPS)) {
        // The lamps' direct light has no map, so that on the front stands in for it.
        vec3 direct = read_front(bake, FRONT_DIRECT_LAMPS, vec3(0.0, point.y, 0.0));
        white.bounced_share = luminance(white.terms[TERM_LAMPS]) / (luminance(white.terms[TERM_LAMPS] + direct) + 1e-9);
        white.terms[TERM_LAMPS] += direct;
    }
    Sunbeam beam = sunbeam_at(ray, light, white.position, white.normal, footprint_in_room(ray, distance(ray.origin, point)));
    white.sun_lux = past_bricks(bake, beam, white.position + white.normal * 2.0 * SIDE_WALL_CLEARANCE);
    return weigh_sample(ray, light, white)[0] * ray.room.tint;
}

// `direction` is the ray's in world space. `traced` is the share of the outdoors that an exit ray will find, and the rest is sky.
GpuBeyond look_beyond(RoomRay ray, vec3 direction, float traced) {
    Exit exit = NO_EXIT;
    if (has_feature(FEATURE_SEE_THROUGH)) exit = find_exit(ray.room, ray.origin, ray.direction);
    if (exit.window == NONE) return GpuBeyond(0u, 0u, 1e9, ray.bay);
    GpuWindow window = window_at(exit.window);
    vec3 point = ray.origin + ray.direction * exit.distance;
    WindowLayers layers = window_layers(window, ray.room.scale, point, ray.direction, interior_footprint(ray.pane_distance));
    GpuRoomLight light = room_light_at(window.room);
    vec3 glow = layers.frame.coverage + layers.curtain.coverage > 0.0 ? glow_on(ray, light, window, point) : vec3(0.0), mirrored = mirrored_room(ray.room, light, point, reflect(ray.direction, window.normal));
    float cosine = dot(ray.direction, window.normal), reflectance = glass_reflectance(cosine, layers.frame.coating, 0.0);
    WindowLight around = WindowLight(vec3(0.0), glow, mean_daylight(exit.window), mirrored, layers.frame.albedo * glow);
    if (traced < 1.0) around.room = (1.0 - traced) * visible_sky(interiors.sky, direction);
    return GpuBeyond(pack_colour(compose_from_within(layers, around, reflectance) * interiors.exposure),
                     pack_colour(traced * window_transparency(layers, reflectance)), exit.clear_distance, ray.bay);
}

#endif
