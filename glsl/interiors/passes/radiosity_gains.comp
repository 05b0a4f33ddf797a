#version 460
// Ends the radiosity of the listed rooms: turns each element's light into a factor on that of the tiers.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/elements.glsl"
#include "interiors/room_light.glsl"
#include "interiors/tier.glsl"

// The factor that makes the tiers' ambient light on an element agree with `lux`, which the system has found there. It is packed
// as in `SolvedGains`.
uvec2 gain_for(uint index, vec3 lux) {
    GpuElement element = element_at(index);
    vec3 lamps = solved_light.weights[TERM_LAMPS] * unpack_colour(is_on_front(index) ? element.lamps : element.bounced_lamps), drawn;
    if (is_on_front(index)) {
        // A lamp's pool may be smaller than the element, so the mean takes the place of its light at the centre.
        RoomSample front = lit_front(bake_of(solved.room), element.centre, solved_light.terms);
        drawn = PI * light_from_within(solved.room, solved_light, element.centre) / max(solved.room.tint, 1e-6)
            + (lamps - PI * front.terms[TERM_LAMPS] * solved_light.weights[TERM_LAMPS]) * lamps_gain(solved_light, front.bounced_share);
    } else {
        Daylight daylight = estimated_daylight(solved, solved_light, element.centre, unpack_direction(element.normal));
        drawn = weigh_daylight(solved_light, daylight, unpack_colour(element.daylight[TERM_SKY]), unpack_colour(element.daylight[TERM_GROUND]))[0]
            + daylight.bounced_sun * element.sun_factor + lamps * lamps_gain(solved_light, 1.0);
        for (uint term = 0u; term < SIDE_TERMS; term++) drawn += unpack_colour(element.daylight[2u + term]) * side_weight(solved_light, term) * daylight.side_gains[term];
    }
    drawn = drawn * interiors.exposure + NEGLIGIBLE;
    vec4 gain = vec4(clamp((lux + lamps * interiors.exposure + NEGLIGIBLE) / drawn, LEAST_GAIN, GREATEST_GAIN), 1.0) * min(luminance(drawn), BRIGHTEST / GREATEST_GAIN);
    return uvec2(packHalf2x16(gain.xy), packHalf2x16(gain.zw));
}

shared GpuRoomLight steady_light;

void run(uint thread) {
    uint element = thread % MOST_ELEMENTS;
    if (!turn_to_entry(thread / MOST_ELEMENTS) || element - gl_LocalInvocationIndex >= radiosity.count) return;
    if (gl_LocalInvocationIndex == 0u) steady_light = light_room(solved.room, 0.0);
    barrier();
    if (element >= radiosity.count) return;
    solved_light = steady_light;
    uint slot = Unsolved(interiors.view.unsolved).at[solved_entry].slot;
    SolvedGains(interiors.view.solved_gains).at[slot * MOST_ELEMENTS + element] = gain_for(element, unpack_lux(light_of(element).received));
}
