#version 460
// Gathers the light maps of `wall_light.glsl`. Its rays show the room as the traced tier would.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // the rays of each thread
#include "common/launch.glsl"
#define GATHERS_LIGHT
#include "interiors/placed_light.glsl"
#include "interiors/wall_light.glsl"
#include "interiors/window_glow.glsl"

// The mean cd/m² of the band of a window's view in which a direction with this Y lies.
vec3 daylight_towards(uint window, float rise) {
    GpuWindowLight seen = window_light_at(window);
    uvec3 all = rise > 0.0 ? seen.sky : seen.ground, low = rise > 0.0 ? seen.low_sky : seen.low_ground;
    float low_share = clamp(float(seen.low_rays) / float(WINDOW_SKY_RAYS / 2u), 0.03, 0.97);
    return (abs(rise) < LOW_SKY_SINE ? vec3(low) / low_share : vec3(all - low) / (1.0 - low_share)) / (DAYLIGHT_STEPS * interiors.exposure);
}

// The cd/m² of the front, or of a window, before the room's tint.
vec3 boundary_radiance(Exit exit, vec3 point, vec3 direction) {
    GpuRoom room = eye_ray.room;
    vec3 inside = light_from_within(room, eye_light, point) / room.tint;
    if (exit.window == NONE) return FRONT_WALL_ALBEDO * inside;
    GpuWindow window = window_at(exit.window);
    WindowLayers layers = window_layers(window, room.scale, point, direction, GATHERED_WIDTH);
    float lift = daylight_gain(room);
    WindowLight around = WindowLight(lift * daylight_towards(exit.window, direction.y), inside, lift * mean_daylight(exit.window), vec3(0.0), layers.frame.albedo * inside);
    return compose_from_within(layers, around, glass_reflectance(dot(direction, window.normal), layers.frame.coating, 0.0));
}

Exit traced_exit(vec3 origin, vec3 direction) {
    return find_exit(eye_ray.room, origin, direction);
}

LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share, float depth) {
    return LightSum(boundary_radiance(exit, point, direction), vec3(0.0));
}

void run(uint thread) {
    // Metres from which a ray counts as having got into the open.
    const float OPEN_FROM = 0.4;
    uint index = thread / WALL_NODE_THREADS, map = index / (WALL_MAP_NODES * WALL_MAP_NODES);
    if (eye_room() == NONE || map >= room_at(eye_room()).window_count) return;
    eye_ray = enter_window(window_of(room_at(eye_room()), map), vec3(0.0), vec3(0.0, 0.0, -1.0));
    if (!needs_wall_map(eye_ray.window) || traced_scale(eye_ray.room) == 0.0) return;
    eye_light = room_light_at(eye_ray.bay);
    vec4 sum = vec4(0.0);
    for (uint each = 0u; each < args; each++) {
        vec3 origin = wall_node_position(eye_ray.window, eye_ray.size, uvec2(index, index / WALL_MAP_NODES) % WALL_MAP_NODES);
        vec3 direction = cosine_direction(-eye_ray.window.normal, sobol(thread % WALL_NODE_THREADS * args + each, 0u));
        SurfaceSeen first;
        vec3 radiance = follow_ray(at_rest(kind_of(eye_ray.room)), origin, direction, Tracing(has_feature(FEATURE_GLOSS) ? GLOSS_PROBE : GLOSS_NONE, false, false), first)[0];
        sum += vec4(min(radiance * interiors.exposure, BRIGHTEST_RAY), first.distance > OPEN_FROM);
    }
    uvec4 steps = uvec4(sum * DAYLIGHT_STEPS / float(WALL_NODE_THREADS * args) + 0.5);
    for (uint part = 0u; part < 4u; part++) atomicAdd(WallNodes(interiors.view.wall_nodes).at[index][part], steps[part]);
}
