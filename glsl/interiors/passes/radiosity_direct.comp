#version 460
// The light on each element that depends on its direction: the beam's glints, and what comes straight through the glass.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/element_groups.glsl"
#include "interiors/gloss.glsl"
#include "interiors/outlook.glsl"

// Few elements send such light, so each thread first tests this many, and keeps a bit for each.
const uint TESTED = MOST_ELEMENTS / GROUP_THREADS;
shared uint chosen[GROUP_THREADS];
shared Outlook shared_outlook;

// The first of this slice's chosen elements from this one on, or NONE.
uint next_chosen(uint first) {
    const uint FIRST_SLICE = 0xFFFFFFFFu / ((1u << ELEMENT_SLICES) - 1u);
    for (; first < radiosity.count; first = (first | TESTED - 1u) + 1u) {
        uint later = (chosen[first / TESTED] & FIRST_SLICE << own_slice) >> first % TESTED;
        if (later != 0u) return first + uint(findLSB(later));
    }
    return NONE;
}

// Before its scale.
float form_factor_to(uint sender) {
    return form_factors_in(Uints(radiosity.form_factors).at[4u * block_for(own_element, sender) + sender % 4u] >> own_element % 4u * 8u).x;
}

// What a sender's gloss gives an element at this place, over what white paint would. That is about a fifth of what a
// wooden floor reflects of the sun, and all of it goes onwards.
float glint_of(uint sender, vec3 place) {
    vec3 centre = element_at(sender).centre, normal = unpack_direction(element_at(sender).normal), to_sun = beam_at(solved_light.beam, solved.size, centre).direction;
    GlossyLobe lobe = GlossyLobe(normal, element_at(sender).roughness, vec3(ELEMENT_GLOSS), vec3(1.0), vec3(0.0));
    return glint(lobe, normalize(place - centre + 0.2 * cell_size().y * normal), to_sun, 0.0).x * PI / max(dot(normal, to_sun), 0.1);
}

vec3 glints_on(vec3 place) {
    uint first = gl_LocalInvocationIndex * TESTED, bits = 0u;
    for (uint sender = first; sender < min(first + TESTED, radiosity.count); sender++) bits |= uint(light_of(sender).beam != 0u) << sender - first;
    chosen[gl_LocalInvocationIndex] = bits;
    barrier();
    vec3 lux = vec3(0.0);
    for (uint sender = next_chosen(0u); sender != NONE; sender = next_chosen(sender + 1u)) {
        float factor = form_factor_to(sender);
        if (factor > 0.0) lux += unpack_colour(light_of(sender).beam) * factor * glint_of(sender, place);
    }
    return lux;
}

// A column for each of the outlook's `lifts`.
mat2x3 light_from(uint window, vec3 place) {
    BareGlass glass = bare_glass_of(window);
    uint first = gl_LocalInvocationIndex * TESTED, bits = 0u;
    for (uint sender = first; sender < min(first + TESTED, radiosity.count); sender++) bits |= uint(is_beyond(glass, sender)) << sender - first;
    barrier();
    chosen[gl_LocalInvocationIndex] = bits;
    if (gl_LocalInvocationIndex == 0u) shared_outlook = outlook_of(window);
    barrier();
    Outlook outlook = shared_outlook;
    vec3 radiance = vec3(0.0);
    for (uint sender = next_chosen(0u); sender != NONE; sender = next_chosen(sender + 1u)) {
        float factor = form_factor_to(sender);
        if (factor > 0.0) radiance += factor * light_through(glass, outlook, place, element_at(sender).centre);
    }
    return outerProduct(PI * radiance, outlook.lifts);
}

void run(uint thread) {
    if (!join_group(thread)) return;
    vec3 place = element_at(own_element).centre;
    mat2x3 lux = outerProduct(glints_on(place), vec2(1.0));
    for (uint entry = 0u; entry < solved.room.window_count; entry++) lux += light_from(window_of(solved.room, entry), place);
    lux = mat2x3(sum_of_slices(lux[0]), sum_of_slices(lux[1])) * element_at(own_element).form_factor_scale;
    if (!stores_element()) return;
    light_of(own_element).received = pack_lux(lux[0]);
    light_of(own_element).sent[0] = pack_lux(unpack_lux(light_of(own_element).sent[0]) + unpack_colour(light_of(own_element).albedo) * lux[1]);
}
