#version 460
// Starts the radiosity of the listed rooms: gives each its slot, and finds each element's colour and what it sends out before
// any light has come from another. The bake has an open front, closed sides and the modelled colours. Here the room has its own
// windows, curtains, front wall and colours, and the sun falls where it really does.
//
// Daylight is solved whole. Of lamplight, only the change from the bake is. All light is pre-exposed, and in lux.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/element_groups.glsl"
#include "interiors/outlook.glsl"
#include "interiors/parallax_tier.glsl"

TABLE(ElementSites, GpuElementSite);

// The windows in an element of a wall. The colours are shares of the whole element.
struct GlazedPart {
    float share; // that windows cover
    vec3 albedo; // of bars and curtains
    vec3 glow;   // the lux that cloth sends into the room
};

// The point of a window's plane at these coordinates of a wall: along it, and up. `along` is the wall's level axis.
vec3 behind_wall(GpuWindow window, vec3 along, vec2 place) {
    vec3 point = window.centre + window_right(window) * (place.x - dot(window.centre, along)) / dot(window_right(window), along);
    return vec3(point.x, place.y, point.z);
}

// The slanted window of a bay covers a piece of both the front and a side wall.
GlazedPart glazing_of(uint element) {
    const uint ACROSS = 3; // samples each way
    GlazedPart glazing = GlazedPart(0.0, vec3(0.0), vec3(0.0));
    if (element >= radiosity.wall_count) return glazing;
    vec3 centre = element_at(element).centre, cell = cell_size();
    vec3 outwards = is_on_front(element) ? vec3(0.0, 0.0, 1.0) : vec3(sign(centre.x), 0.0, 0.0), along = abs(outwards.zyx);
    vec3 corner = room_low_corner(solved.size) + floor(min(far_share(solved.size, centre), 0.9999) * vec3(radiosity.cells)) * cell;
    vec2 low = vec2(dot(corner, along), corner.y), size = vec2(dot(cell, along), cell.y);
    for (uint entry = 0u; entry < solved.room.window_count; entry++) {
        uint index = window_of(solved.room, entry);
        GpuWindow window = window_at(index);
        float facing = dot(window.normal, outwards);
        vec2 middle = vec2(dot(window.centre, along), window.centre.y), reach = 0.5 * window.size * vec2(facing, 1.0);
        vec2 from = max(middle - reach, low), overlap = min(middle + reach, low + size) - from;
        if (facing < 0.1 || overlap.x <= 0.0 || overlap.y <= 0.0) continue;
        float share = overlap.x * overlap.y / (size.x * size.y), weight = share / float(ACROSS * ACROSS);
        vec3 ambient = PI * (window_daylight(index) + diffuse_lamps(index)) * vec2(0.5);
        for (uint each = 0u; each < ACROSS * ACROSS; each++) {
            vec3 point = behind_wall(window, along, from + overlap * (vec2(each % ACROSS, each / ACROSS) + 0.5) / float(ACROSS));
            WindowLayers layers = window_layers(window, solved.room.scale, point, -window.normal, max(overlap.x, overlap.y) / float(ACROSS) * solved.room.scale);
            vec3 clear = window_transparency(layers, layers.frame.coating);
            Incoming beam = beam_at(solved_light.beam, solved.size, point);
            vec3 outside = ambient + beam.lux * max(dot(beam.direction, window.normal), 0.0) * window_sunlit(index, window_uv(window, point));
            glazing.albedo += weight * inner_albedo(layers);
            glazing.glow += weight * max(diffuse_transparency(layers) - clear, 0.0) * outside * GLASS_DIFFUSE_TRANSMISSION * interiors.exposure;
        }
        glazing.share = min(glazing.share + share, 1.0);
    }
    return glazing;
}

// This slice's part of the mean of the sun's or a street lamp's light on its element, and then of what that reflects diffusely.
mat2x3 beam_on_slice() {
    if (!is_sunlit(solved_light)) return mat2x3(0.0);
    GpuBake bake = bake_of(solved.room);
    float clearance = brick_clearance(bake, 1.0), width = cell_size().y * inversesqrt(float(ELEMENT_SITES));
    mat2x3 sums = mat2x3(0.0);
    for (uint index = own_slice; index < ELEMENT_SITES; index += ELEMENT_SLICES) {
        GpuElementSite site = ElementSites(radiosity.sites).at[own_element * ELEMENT_SITES + index];
        vec3 position = room_low_corner(solved.size) + vec3(uvec3(site.place, site.place >> 10, site.place >> 20) & SITE_STEPS) / float(SITE_STEPS) * solved.size;
        vec3 normal = unpack_direction(site.normal);
        Sunbeam beam = sunbeam_at(solved, solved_light, position, normal, width);
        vec3 lux = past_bricks(bake, beam, within_walls(solved.size, position + normal * clearance)) * max(dot(normal, beam.to_sun), 0.0);
        // The diffuse part loses only what the element's glint carries on, which on a rough one is about half of ELEMENT_GLOSS.
        vec2 albedos = ggx_albedos(clamp(dot(normal, beam.to_sun), 0.02, 1.0), element_at(own_element).roughness);
        sums += mat2x3(lux, lux * max(unpack_colour(site.albedo) - mix(albedos.y, albedos.x, ELEMENT_GLOSS), 0.0) * variation_of_material(solved.room, site.place >> 30));
    }
    return sums * interiors.exposure / float(ELEMENT_SITES);
}

// The share of each bounce that passes the room's people. Wherever a body is, it meets the share of the light that its surface has
// of the room's (as in Sabine's formula for sound), and sends back less of that than the room would.
float past_bodies() {
    const float BODY_AREA = 1.8; // square metres
    const float BODY_ALBEDO = 0.2;
    float absorbing = BODY_AREA * max(1.0 - BODY_ALBEDO / mean_albedo(solved), 0.0) * float(bitCount(solved_light.people));
    float area = 2.0 * dot(solved.size, solved.size.yzx) * solved.room.scale * solved.room.scale;
    return exp(-absorbing / area);
}

void run(uint thread) {
    if (!join_group(thread)) return;
    if (first_element + gl_LocalInvocationIndex == 0u) take_slot(solved_entry);
    mat2x3 beam = beam_on_slice();
    beam = mat2x3(sum_of_slices(beam[0]), sum_of_slices(beam[1]));
    if (!stores_element()) return;
    GlazedPart glazing = glazing_of(own_element);
    GpuElement element = element_at(own_element);
    vec3 baked = unpack_colour(element.albedo), albedo = baked;
    for (uint variation = 0u; variation < 3u; variation++) albedo += unpack_colour(element.varied[variation]) * (variation_of_material(solved.room, variation) - 1.0);
    albedo = min(albedo * (1.0 - glazing.share) + glazing.albedo, 0.95) * past_bodies();
    vec3 lamps = (albedo - baked * float(!is_on_front(own_element))) * unpack_colour(element.lamps) * solved_light.weights[TERM_LAMPS] * interiors.exposure;
    beam *= (1.0 - glazing.share) * daylight_gain(solved.room);
    light_of(own_element).albedo = pack_colour(albedo);
    light_of(own_element).beam = pack_colour(beam[0]);
    light_of(own_element).sent[0] = pack_lux(lamps + beam[1] + glazing.glow * daylight_gain(solved.room));
}
