#version 460
// Gives each room in view the weights of its light terms and of its tiers.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/window_glow.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/animation.glsl"

MUTABLE_TABLE(MutableRoomLights, GpuRoomLight);

// Terms that add less than this to the exposed picture are not fetched.
const float NEGLIGIBLE = 2e-4;
// The share of the sunlight let in that a room sends back out, for its mean glow.
const float SUNLIGHT_RETURNED = 0.2;

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    uint index = Uints(interiors.view.seen_rooms).at[thread];
    GpuRoom room = room_at(index);
    GpuRoomKind kind = kind_of(room);
    vec3 to_sun = room_direction(room, interiors.sky.to_sun);
    vec3 sky = vec3(0.0), low_sky = vec3(0.0), ground = vec3(0.0), sun = vec3(0.0);
    mat4x3 sides = mat4x3(0.0);
    for (uint entry = room.first_window; entry < room.first_window + room.window_count; entry++) {
        uint window_index = Uints(interiors.tables.room_windows).at[entry];
        GpuWindow window = window_at(window_index);
        GpuWindowLight seen = WindowLights(interiors.view.window_lights).at[window_index];
        vec3 opening = seen.passed * window.size.x * window.size.y;
        mat2x3 daylight = window_daylight(window_index);
        if (is_in_side_wall(window)) {
            uint term = window.normal.x < 0.0 ? 0u : 2u;
            sides[term] += opening * daylight[0];
            sides[term + 1u] += opening * daylight[1];
        } else {
            sky += opening * daylight[0];
            low_sky += opening * vec3(seen.low_sky) * float(WINDOW_SKY_RAYS / 2u) / (float(max(seen.low_rays, 1u)) * DAYLIGHT_STEPS * interiors.exposure);
            ground += opening * daylight[1];
        }
        float cosine = max(dot(to_sun, window.normal), 0.0);
        sun += opening * cosine * (1.0 - pane_reflectance(cosine)) * float(bitCount(seen.sunlit.x) + bitCount(seen.sunlit.y)) / 64.0;
    }
    GpuBake bake = bake_of(room);
    float by_day = bounce_gain(bake.bounces[BY_DAY], room), lifted = daylight_gain(room) / (kind.size.x * kind.size.y);
    float daylight = lifted * partial_gain(by_day, bake.bounces[BY_DAY].share) * GLASS_DIFFUSE_TRANSMISSION;
    vec3 lamps = room_lamps(room);

    GpuRoomLight light;
    light.weights[TERM_SKY] = sky * daylight;
    light.low_sky = low_sky * daylight;
    light.weights[TERM_GROUND] = ground * daylight;
    for (uint term = 0u; term < SIDE_TERMS; term++) {
        vec3 exposed = sides[term] * daylight * kind.size.x / kind.size.z * interiors.exposure;
        light.sides[term] = luminance(exposed) > NEGLIGIBLE ? pack_colour(exposed) : 0u;
    }
    light.bounce_gain = bounce_gain(bake.bounces[BY_LAMPS], room);
    light.weights[TERM_LAMPS] = lamps;
    light.weights[TERM_SCREENS] = screen_light(room, lamps);
    light.sun_bounce = has_feature(FEATURE_SUN_IN_ROOMS) ? sun * lifted * by_day * interiors.sky.sun_lux : vec3(0.0);
    light.tiers = tier_weights(room, kind.size);
    light.terms = has_feature(FEATURE_LAMPS_AOV) ? 1u << TERM_LAMPS | 1u << TERM_SCREENS : 0u;
    for (uint term = 0u; term < TERMS; term++) {
        float least = term < TERM_LAMPS ? NEGLIGIBLE / interiors.exposure : 0.0;
        if (luminance(light.weights[term]) > least) light.terms |= 1u << term;
    }
    light.terms &= kind.terms;

    light.glow = light_from_within(room, light, vec3(0.0, 0.5 * kind.size.y, 0.0)) + room.tint * light.sun_bounce * SUNLIGHT_RETURNED / PI;
    MutableRoomLights(interiors.view.room_lights).at[index] = light;
}
