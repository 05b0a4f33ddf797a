// What a host's own rays see when they meet a window.

#ifndef INTERIORS_WINDOW_GLOW
#define INTERIORS_WINDOW_GLOW

#include "interiors/baked_room.glsl"
#include "interiors/solved_light.glsl"
#include "interiors/variation.glsl"
#include "interiors/window.glsl"

// How the lamps' direct light at a point of a window varies with the direction, as a factor on its mean. Each lamp
// is spread over a lobe, wide enough for diffuse rays to find. All is in room space.
float towards_lamps(GpuRoomKind kind, GpuWindow window, vec3 point, vec3 direction) {
    const uint STRONGEST_LAMPS = 8;
    const float SHARPNESS = 12.0;
    vec2 sums = vec2(1e-9);
    for (uint lamp = 0u; lamp < min(kind.lamp_count, STRONGEST_LAMPS); lamp++) {
        Incoming light = light_at(lamp_of(kind, lamp), point);
        float lobe = 0.5 * (SHARPNESS + 2.0) * pow(max(dot(direction, light.direction), 1e-3), SHARPNESS);
        // A lobe at a slant reaches past the wall, and its light on the window is then more than its cosine says.
        sums += luminance(light.lux) * vec2(lobe, max(-dot(window.normal, light.direction), 0.15));
    }
    return sums.x / sums.y;
}

// The cd/m² that a room's lamps send back along one of a host's diffuse rays. The room may be out of view, so this
// reads no per-frame results. `position` and `direction` are in world space, and `width` is the ray's footprint in
// metres. `pooled` is the share of the lamps' direct light that the host draws in some other way.
vec3 window_spill(uint index, vec3 position, vec3 direction, float width, float pooled) {
    GpuWindow window = window_at(index);
    GpuRoom room = room_at(window.room);
    vec3 lamps = room_lamps(room);
    if (lamps == vec3(0.0)) return lamps;
    GpuBake bake = bake_of(room);
    vec3 point = room_direction(room, position - room.position) / room.scale;
    vec3 direct = read_flat_table(bake, TERM_LAMPS, flat_place(bake, point), vec2(FLAT_DIRECT_LAMPS, FLAT_IRRADIANCE));
    vec3 rest = max(mean_on_front(bake, TERM_LAMPS, point) - direct, 0.0), along_ray = rest;
    if (!is_side_window(window)) along_ray = read_flat(bake, TERM_LAMPS, point, room_direction(room, direction));
    float unpooled = pooled < 1.0 ? (1.0 - pooled) * towards_lamps(kind_of(room), window, point, room_direction(room, direction)) : 0.0;
    WindowLayers layers = window_layers(window, room.scale, point, -window.normal, width);
    vec3 clear = window_transparency(layers, layers.frame.coating);
    float gain = partial_gain(bounce_gain(bake.bounces[BY_LAMPS], room), bake.bounced_share);
    vec3 passed = (direct + rest * gain) * (diffuse_transparency(layers) - clear) + (unpooled * direct + along_ray * gain) * clear;
    return passed * lamps * room.tint * GLASS_DIFFUSE_TRANSMISSION;
}

// The lamps' term that a march through the brick map finds, and in W the share of the flat table's that it replaces. That is 0
// for a ray too wide to show the furniture, and on an open-plan floor, whose next bays it would need.
vec4 marched_lamplight(inout RoomRay ray, float width) {
    const vec2 WIDEST_MARCHED = vec2(0.06, 0.12); // metres in room space
    width /= ray.room.scale;
    if (width >= WIDEST_MARCHED.y || ray.room.floor != NONE || !is_baked(ray.room)) return vec4(0.0);
    FarHit hit = far_hit(bake_of(ray.room).far, ray.origin, ray.direction);
    if (is_front_wall(hit)) return vec4(0.0);
    reload_records(ray);
    GpuBake bake = bake_of(ray.room);
    vec3 radiance = read_atlas(bake, far_texel(hit, bake.atlas_tiles, width), ATLAS_LIGHT, bake.light_bias);
    return vec4(radiance * variation_of_tile(ray.room, bake, hit, width), 1.0 - smoothstep(WIDEST_MARCHED.x, WIDEST_MARCHED.y, width));
}

// As `window_spill`, for a reflection: what the far tiers would show along `direction`.
vec3 window_glow(uint index, vec3 position, vec3 direction, float width) {
    RoomRay ray = enter_window(index, interior_from_eye(position), direction);
    if (room_lamps(ray.room) == vec3(0.0)) return vec3(0.0);
    vec4 marched = marched_lamplight(ray, width);
    // What is found again here holds no registers during the march.
    GpuWindow window = window_at(index);
    GpuRoom room = ray.room;
    GpuBake bake = bake_of(room);
    vec3 point = room_direction(room, position - room.position) / room.scale, inwards = room_direction(room, direction);
    WindowLayers layers = window_layers(window, room.scale, point, inwards, width);
    WindowLight light = WindowLight(mix(read_flat(bake, TERM_LAMPS, point, inwards), marched.rgb, marched.w), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    if (layers.curtain.coverage > 0.0) light.inside = read_front(bake, TERM_LAMPS, point);
    float gain = partial_gain(bounce_gain(bake.bounces[BY_LAMPS], room), bake.bounced_share);
    return compose_window(layers, light, glass_reflectance(-dot(inwards, window.normal), layers.frame.coating, 0.0)) * room_lamps(room) * room.tint * gain;
}

// What a window does with the light that falls on it from outdoors.
struct WindowResponse {
    vec3 albedo;       // of a matt surface that would look like its bars, its curtains and its room by daylight
    float reflectance; // the share of the ray that its glass mirrors
};

// The arguments are those of `window_glow`.
WindowResponse window_response(uint index, vec3 position, vec3 direction, float width) {
    GpuWindow window = window_at(index);
    GpuRoom room = room_at(window.room);
    GpuBake bake = bake_of(room);
    vec3 point = room_direction(room, position - room.position) / room.scale, inwards = room_direction(room, direction);
    WindowLayers layers = window_layers(window, room.scale, point, inwards, width);
    float reflectance = glass_reflectance(-dot(inwards, window.normal), layers.frame.coating, interiors.grazing_boost);
    float let_in = min(room.glazed_share, 1.0) * daylight_gain(room) * partial_gain(bounce_gain(bake.bounces[BY_DAY], room), bake.bounces[BY_DAY].share);
    vec3 returned = (read_flat(bake, TERM_SKY, point, inwards) + read_flat(bake, TERM_GROUND, point, inwards)) * room.tint * let_in
        * layers.frame.glass_colour * (1.0 - layers.frame.coating) * GLASS_DIFFUSE_TRANSMISSION;
    WindowLight light = WindowLight(returned, vec3(0.0), vec3(1.0), vec3(0.0), layers.frame.albedo);
    return WindowResponse(compose_window(layers, light, reflectance), reflectance * (1.0 - layers.frame.coverage));
}

// The share of the sunlight let in that a room sends back to its front.
const float SUNLIGHT_RETURNED = 0.2;

// The cd/m² that daylight by the side walls gives a white sheet on the front.
vec3 side_light_returned(GpuRoomLight light) {
    const float SHARE = 0.25;
    return side_weights(light) * vec4(0.5 * SHARE);
}

// The cd/m² that a room's light gives a white sheet behind one of its windows, at a point in room space.
vec3 light_from_within(GpuRoom room, GpuRoomLight light, vec3 point) {
    RoomSample front = lit_front(bake_of(room), point, light.terms);
    front.terms[TERM_LAMPS] *= lamps_gain(light, front.bounced_share);
    vec3 sum = side_light_returned(light) + light.sun_bounce * SUNLIGHT_RETURNED / PI + weigh_front(light, front.terms[TERM_SKY] + front.terms[TERM_GROUND])[0];
    for (uint term = 0u; term < TERMS; term++) sum += light.weights[term] * front.terms[term];
    return room.tint * sum * solved_front_gain(bake_of(room), light.solution, point);
}

#endif
