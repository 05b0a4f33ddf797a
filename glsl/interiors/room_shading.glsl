// The shading function of the traced tier. The baker calls it too, so the tiers agree by construction.

#ifndef INTERIORS_ROOM_SHADING
#define INTERIORS_ROOM_SHADING

#include "interiors/light_volume.glsl"
#include "interiors/room_surface.glsl"
#include "interiors/room_sample.glsl"

vec3 traced_lamp_irradiance(GpuRoomKind kind, vec3 origin, vec3 normal) {
    vec3 lux = vec3(0.0);
    for (uint lamp = 0u; lamp < min(kind.lamp_count, TRACED_LAMPS); lamp++) {
        lux += lamp_irradiance(at_rest(kind), lamp, origin, normal);
    }
    return lux;
}

// Light is baked only near the surfaces of the rest pose, so a part that has moved into empty air
// finds none there. It keeps at least what it had at rest.
vec3 baked_irradiance_on(RoomSurface surface, GpuBake bake, uint term) {
    vec3 lux = baked_irradiance(bake, term, surface.position, surface.normal);
    return surface.has_moved ? max(lux, baked_irradiance(bake, term, surface.rest_position, surface.rest_normal)) : lux;
}

// Shades the light terms whose bits are set in `terms`, leaving out the direct light of the traced lamps.
RoomSample shade_without_rays(GpuBake bake, RoomSurface surface, uint terms) {
    RoomSample seen = black_sample(surface.position, surface.normal);
    seen.albedo = surface.albedo;
    seen.is_furniture = (surface.tag & TAG_SHELL) == 0u;
    if (!takes_lamplight(surface)) terms &= 1u << TERM_SKY | 1u << TERM_GROUND;
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(terms, term)) seen.terms[term] = baked_irradiance_on(surface, bake, term) * surface.albedo / PI;
    }
    if ((surface.tag & TAG_SCREEN) != 0u) seen.terms[TERM_SCREENS] += surface.emission;
    else seen.terms[TERM_LAMPS] += surface.emission;
    return seen;
}

uint traced_lamp_count(GpuRoomKind kind, uint terms) {
    return has_term(terms, TERM_LAMPS) ? min(kind.lamp_count, TRACED_LAMPS) : 0u;
}

// Shades a surface of the room at rest, with a shadow ray to each traced lamp.
RoomSample shade_room(GpuRoomKind kind, GpuBake bake, RoomSurface surface, uint terms) {
    RoomSample seen = shade_without_rays(bake, surface, terms);
    for (uint lamp = 0u; lamp < traced_lamp_count(kind, terms); lamp++) {
        seen.terms[TERM_LAMPS] += lamp_radiance(at_rest(kind), lamp, surface);
    }
    return seen;
}

// The mean radiance over the hemisphere around `direction`, without the direct light of the traced lamps or
// the sun.
RoomSample baked_surroundings(GpuBake bake, vec3 position, vec3 direction, uint terms) {
    RoomSample seen = black_sample(position, direction);
    seen.albedo = vec3(1.0);
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(terms, term)) seen.terms[term] = baked_irradiance(bake, term, position, direction) / PI;
    }
    return seen;
}

#endif
