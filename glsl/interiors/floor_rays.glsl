// Shadow rays along an open-plan floor.

#ifndef INTERIORS_FLOOR_RAYS
#define INTERIORS_FLOOR_RAYS

#include "interiors/animation.glsl"
#include "interiors/floors.glsl"
#include "interiors/room_rays.glsl"

// As `transmittance`, through as many bays as the ray crosses. `posed` is the first, which has the index `bay`.
vec3 floor_transmittance(uint bay, PosedKind posed, vec3 origin, vec3 direction, float reach) {
    if (IS_PLAIN) return transmittance(posed, origin, direction, reach);
    TintedRay ray = TintedRay(origin, direction, reach, vec3(1.0), 0u);
    for (uint passed = 0u; passed < MOST_BAYS && ray.share != vec3(0.0);) {
        BayAhead ahead = bay_ahead(room_at(bay), ray.origin, ray.direction);
        if (pass_layer(posed, ray, min(ray.reach, ahead.distance))) continue;
        if (ahead.distance >= ray.reach) break;
        GpuRoom room = room_at(bay + interiors.zero);
        bay = ahead.room;
        move_to_bay(bay, room, ray.origin, ray.direction);
        posed = posed_kind(room, posed.liveliness);
        // A ray that was pushed sideways into the next box would end inside the light that it is aimed at.
        float lead = min(ahead.distance + 2.0 * ROOM_RAY_OFFSET / max(abs(ray.direction.x), 0.02), ray.reach);
        ray = TintedRay(within_walls(posed.kind.size, ray.origin + ray.direction * lead), ray.direction, ray.reach - lead, ray.share, 0u);
        passed++;
    }
    return ray.share;
}

#endif
