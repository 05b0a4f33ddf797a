#version 460
// Gives each room in view the weights of its light terms and of its tiers, and its beam.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/window_glow.glsl"
#include "interiors/aperture.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/animation.glsl"

MUTABLE_TABLE(MutableRoomLights, GpuRoomLight);

// Terms that add less than this to the exposed picture are not fetched.
const float NEGLIGIBLE = 2e-4;
// The sun's disc, in radians.
const float SUN_WIDTH = 0.009;
// A street lamp's light on the windows over that of the room's own lamps. Under the first it would throw no patch
// that could be seen, and is taken as diffuse. It is wholly a beam from the second.
const vec2 VISIBLE_BEAM = vec2(0.08, 0.16);

uint window_of(GpuRoom room, uint entry) {
    return Uints(interiors.tables.room_windows).at[room.first_window + entry];
}

// The mean lux that a beam gives the glass of a window, less what the glass reflects.
vec3 lux_let_in(GpuBeam beam, vec3 size, uint index) {
    GpuWindow window = window_at(index);
    uvec2 bits = WindowLights(interiors.view.window_lights).at[index].sunlit;
    Incoming light = beam_at(beam, size, window.centre);
    float cosine = max(dot(light.direction, window.normal), 0.0);
    return light.lux * cosine * (1.0 - pane_reflectance(cosine)) * float(bitCount(bits.x) + bitCount(bits.y)) / 64.0;
}

// The sun, or else the lamp that is strongest at any of the room's windows. `share` is how much of its light is
// drawn as a beam.
GpuBeam beam_of(GpuRoom room, vec3 size, out float share) {
    share = float(has_feature(FEATURE_SUN_IN_ROOMS));
    if (sun_is_up(interiors.sky)) {
        return GpuBeam(pack_direction(room_direction(room, interiors.sky.to_sun)), packHalf2x16(vec2(0.0, SUN_WIDTH)), pack_colour(interiors.sky.sun_lux * interiors.exposure));
    }
    GpuBeam strongest = GpuBeam(0u, 0u, 0u);
    float most = 0.0;
    for (uint entry = 0u; entry < room.window_count; entry++) {
        GpuBeam lamp = WindowLights(interiors.view.window_lights).at[window_of(room, entry)].lamp;
        float lux = luminance(lux_let_in(lamp, size, window_of(room, entry)));
        if (lux > most) strongest = lamp;
        most = max(most, lux);
    }
    float own_lux = PI * luminance(room_lamps(room) * lit_front(bake_of(room), front_middle(size), 1u << TERM_LAMPS).terms[TERM_LAMPS]);
    share *= smoothstep(VISIBLE_BEAM.x, VISIBLE_BEAM.y, most / (own_lux + 1e-9));
    return strongest;
}

// For the debug view of one light term, or of the sun.
void keep_only(inout GpuRoomLight light, uint shown) {
    for (uint term = 0u; term < TERMS; term++) light.weights[term] *= float(term == shown);
    // The side terms are sky and ground by turns.
    for (uint term = 0u; term < SIDE_TERMS; term++) light.sides[term] *= uint(term % 2u == shown);
    light.low_sky *= float(shown == DEBUG_SKY);
    light.sun_bounce *= float(shown == DEBUG_SUN);
    light.beam.lux *= uint(shown == DEBUG_SUN);
}

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    uint index = Uints(interiors.view.seen_rooms).at[thread];
    GpuRoom room = room_at(index);
    GpuRoomKind kind = kind_of(room);
    float beam_share;
    GpuBeam beam = beam_of(room, kind.size, beam_share);
    // These are weighted by the open area of each window.
    mat2x3 front = mat2x3(0.0);
    mat4x3 sides = mat4x3(0.0);
    vec3 low_sky = vec3(0.0), sun = vec3(0.0);
    Moments open = Moments(0.0, vec2(0.0), vec2(0.0)), sunlit = open;
    for (uint entry = 0u; entry < room.window_count; entry++) {
        uint window_index = window_of(room, entry);
        GpuWindow window = window_at(window_index);
        GpuWindowLight seen = WindowLights(interiors.view.window_lights).at[window_index];
        vec3 opening = unpack_colour(seen.passed) * window.size.x * window.size.y, of_beam = lux_let_in(beam, kind.size, window_index) * beam_share;
        vec3 diffused = min(unpack_colour(seen.diffused) / (unpack_colour(seen.passed) + 1e-9), 1.0);
        sun += opening * (1.0 - diffused) * of_beam;
        // Cloth that a beam falls on shines into the room as an even sky would.
        vec3 of_cloth = diffused * of_beam / (PI * GLASS_DIFFUSE_TRANSMISSION);
        mat2x3 daylight = window_daylight(window_index) + mat2x3(of_cloth, of_cloth);
        // What a window's own lamp gives beyond the room's beam is diffuse. As in `add_window_irradiance`.
        vec3 rest = max(lux_let_in(seen.lamp, kind.size, window_index) - of_beam, 0.0);
        daylight[unpack_direction(seen.lamp.direction).y > 0.0 ? 0 : 1] += rest * (1.0 + 1.0 / daylight_gain(room)) / (PI * GLASS_DIFFUSE_TRANSMISSION);
        if (is_in_side_wall(window)) {
            uint term = window.normal.x < 0.0 ? 0u : 2u;
            sides[term] += opening * daylight[0];
            sides[term + 1u] += opening * daylight[1];
        } else {
            front += mat2x3(opening * daylight[0], opening * daylight[1]);
            add_rectangle(open, luminance(opening), window.centre.xy, window.size);
            add_rectangle(sunlit, luminance(opening * (1.0 - diffused) * of_beam), window.centre.xy, window.size);
            float per_step = float(WINDOW_SKY_RAYS / 2u) / (float(max(seen.low_rays, 1u)) * DAYLIGHT_STEPS * interiors.exposure);
            low_sky += opening * (vec3(seen.low_sky) * per_step + of_cloth);
        }
    }
    GpuBounceModel bounces[2] = bake_of(room).bounces;
    float by_day = bounce_gain(bounces[BY_DAY], room), lifted = daylight_gain(room) / (kind.size.x * kind.size.y);
    float daylight = lifted * partial_gain(by_day, bounces[BY_DAY].share) * GLASS_DIFFUSE_TRANSMISSION;
    vec3 lamps = room_lamps(room);

    GpuRoomLight light;
    light.weights = vec3[](front[0] * daylight, front[1] * daylight, lamps, screen_light(room, lamps));
    light.aperture = pack_aperture(open, kind.size);
    light.sunlit_aperture = pack_aperture(sunlit, kind.size);
    light.low_sky = low_sky * daylight;
    for (uint term = 0u; term < SIDE_TERMS; term++) {
        vec3 exposed = sides[term] * daylight * kind.size.x / kind.size.z * interiors.exposure;
        light.sides[term] = luminance(exposed) > NEGLIGIBLE ? pack_colour(exposed) : 0u;
    }
    light.bounce_gain = bounce_gain(bounces[BY_LAMPS], room);
    light.sun_bounce = sun * lifted * by_day;
    light.beam = GpuBeam(beam.direction, beam.size, sun == vec3(0.0) ? 0u : pack_colour(unpack_colour(beam.lux) * beam_share));
    if (interiors.debug_view < DEBUG_OFF) keep_only(light, interiors.debug_view);
    light.tiers = tier_weights(room, kind.size);
    light.terms = has_feature(FEATURE_LAMPS_AOV) ? 1u << TERM_LAMPS | 1u << TERM_SCREENS : 0u;
    for (uint term = 0u; term < TERMS; term++) {
        float least = term < TERM_LAMPS ? NEGLIGIBLE / interiors.exposure : 0.0;
        if (luminance(light.weights[term]) > least) light.terms |= 1u << term;
    }
    light.terms &= kind.terms;
    light.glow = light_from_within(room, light, front_middle(kind.size)) + room.tint * light.sun_bounce * SUNLIGHT_RETURNED / PI;
    MutableRoomLights(interiors.view.room_lights).at[index] = light;
}
