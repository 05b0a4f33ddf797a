#version 460
// A whole window in one forward fragment shader, for other engines. It is the renderer's own far tiers: the build looks
// for each include in this folder first, which changes only where their data comes from. Positions are in the space
// of the exported glTF.
#include "common/bindings.glsl"
#include "interiors/flat_tier.glsl"
#include "interiors/parallax_tier.glsl"
#include "interiors/room_light.glsl"
#include "interiors/second_window.glsl"
#include "interiors/window_hit.glsl"

layout(set = 0, binding = 0) uniform LamplightView {
    vec4 eye;   // with a W of 0, the direction towards an orthographic camera
    float hour;
    float gain; // on the hour's exposure
} lamplight_view;

layout(location = 0) in vec3 position;
layout(location = 1) flat in vec2 pane; // the glTF's TEXCOORD_0; a negative X draws the sky
layout(location = 0) out vec4 colour;   // linear, and 1 is white

const float PANES_IN_ROW = 1024.0;

void start_frame(vec3 direction, float distance) {
    header = load_ForwardHeader(0u);
    interiors.hour = mod(lamplight_view.hour, 24.0);
    ForwardMoment moment = element(ForwardMoment, header.moments, uint(interiors.hour * (float(FORWARD_MOMENTS) / 24.0) + 0.5) % FORWARD_MOMENTS);
    shadow_key = moment.shadow_key;
    vec3 step = dFdy(position), none = vec3(0.0);
    float pixel = max(length(step - direction * dot(step, direction)) / distance, 1e-9);
    InteriorCamera camera = InteriorCamera(position - direction * distance, none, direction, none, none, 1.0 / pixel, pixel, uint(lamplight_view.eye.w == 0.0));
    const vec2 NEVER_TRACED = vec2(1e20, 2e20);
    interiors = ForwardFrame(camera, moment.sky, moment.exposure, interiors.hour, 0.0, none, header.flat_band, NEVER_TRACED, header.grazing_boost,
                             header.daylight_lift, FEATURE_SUN_IN_ROOMS | FEATURE_SEE_THROUGH, DEBUG_OFF);
}

// The ray in the bay of an open-plan floor where it ends.
RoomRay through_bays(RoomRay ray) {
    for (uint passed = 0u; passed < MOST_BAYS; passed++) {
        BayAhead ahead = bay_ahead(ray.room, ray.origin, ray.direction);
        if (ahead.room == NONE || far_march(brick_map_of(ray.room), ray.origin, ray.direction, ahead.distance).distance >= 0.0) break;
        ray = ray_in_bay(ray, ahead.room);
    }
    return ray;
}

// The cd/m² that the sun, or at night the strongest outdoor lamp, gives white bars.
vec3 direct_light(WindowHit hit) {
    if (sun_is_up(interiors.sky)) return sunlight_on(hit, white_bars(hit));
    Incoming lamp = beam_at(window_shadows(hit.ray.window_index, lamp), hit.ray.size, hit.ray.on_pane);
    return lamp.lux * window_sunlit(hit.ray.window_index, window_uv(hit.ray.window, hit.ray.on_pane)) * max(dot(lamp.direction, hit.ray.window.normal), 0.0) / PI;
}

vec3 behind_glass(TierResult seen, GpuRoom room, GpuBeyond beyond) {
    return seen.distance >= beyond.distance ? unpack_colour(beyond.radiance) / interiors.exposure : seen.light[0] * room.tint;
}

vec3 window_radiance(uint index, vec3 direction, float distance) {
    GpuWindow window = window_at(index);
    WindowHit hit = meet_window(index, direction, distance, world_direction(room_at(window.room), window.normal));
    vec3 tiers = tier_weights(hit.ray.room, hit.ray.size);
    RoomRay ray = hit.ray;
    if (tiers[TIER_PARALLAX] > 0.0) ray = through_bays(ray);
    WindowLight light;
    GpuBeyond beyond = GpuBeyond(0u, 0u, 1e9, 0u);
    // The window's own room is lit first, and then the bay if that is another.
    for (uint room = window.room;; room = ray.bay) {
        GpuRoom placed = room_at(room);
        turn_to(placed);
        lit_room = light_room(placed, 0.0);
        lit_room.solution = turn_to_solution(room, band(SOLVED_FROM * vec2(1.0, 2.0), sizes_on_screen(placed, size_of(placed)).x));
        if (room == window.room) {
            vec3 reflected = visible_sky(interiors.sky, mirror_direction(direction, glass_normal(hit), hit.face));
            light = light_on_window(hit, lit_room, reflected, direct_light(hit), mean_daylight(index));
            if (hit.ray.room.faces_several_ways != 0u) beyond = look_beyond(hit.ray, direction, 0.0);
            if (tiers[TIER_FLAT] > 0.0) light.room = tiers[TIER_FLAT] * behind_glass(flat_tier(hit.ray, lit_room), hit.ray.room, beyond);
        }
        if (room == ray.bay) break;
    }
    if (tiers[TIER_PARALLAX] > 0.0) {
        TierResult seen = parallax_tier(ray);
        light.room += tiers[TIER_PARALLAX] * behind_glass(seen, ray.room, beyond);
    }
    return compose_window(hit.layers, light, window_reflectance(hit)) + sun_glint_on_bars(hit);
}

void main() {
    vec3 from_eye = position * lamplight_view.eye.w - lamplight_view.eye.xyz, direction = normalize(from_eye);
    float distance = lamplight_view.eye.w == 0.0 ? 1.0 : length(from_eye);
    start_frame(direction, distance);
    vec3 radiance = pane.x < 0.0 ? visible_sky(interiors.sky, direction) : window_radiance(uint(round(pane.x) + PANES_IN_ROW * round(pane.y)), direction, distance);
    colour = vec4(clamp(radiance * interiors.exposure * lamplight_view.gain, 0.0, 6e4), 1.0);
}
