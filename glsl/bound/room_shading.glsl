// The shading function of the traced tier. The baker calls it too, so the tiers agree by construction.

#ifndef BOUND_ROOM_SHADING
#define BOUND_ROOM_SHADING

#include "bound/light_volume.glsl"
#include "bound/room_surface.glsl"
#include "lib/room_sample.glsl"

vec3 traced_lamp_irradiance(GpuRoomKind kind, vec3 origin, vec3 normal) {
    vec3 lux = vec3(0.0);
    for (uint lamp = 0u; lamp < min(kind.lamp_count, TRACED_LAMPS); lamp++) {
        lux += lamp_irradiance(kind, lamp, origin, normal);
    }
    return lux;
}

// Fills in the terms whose bits are set.
RoomSample shade_room(GpuRoomKind kind, GpuBake bake, RoomSurface surface, uint terms) {
    RoomSample seen = black_sample(surface.position, surface.normal);
    seen.albedo = surface.albedo;
    seen.is_furniture = (surface.tag & TAG_SHELL) == 0u;
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(terms, term)) seen.terms[term] = baked_irradiance(bake, term, surface.position, surface.normal);
    }
    if (has_term(terms, TERM_LAMPS)) {
        seen.terms[TERM_LAMPS] += traced_lamp_irradiance(kind, surface.ray_origin, surface.normal);
    }
    for (uint term = 0u; term < TERMS; term++) seen.terms[term] *= surface.albedo / PI;
    if ((surface.tag & TAG_SCREEN) != 0u) seen.terms[TERM_SCREENS] += surface.emission;
    else seen.terms[TERM_LAMPS] += surface.emission;
    return seen;
}

#endif
