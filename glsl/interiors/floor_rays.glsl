// Shadow rays along an open-plan floor.

#ifndef INTERIORS_FLOOR_RAYS
#define INTERIORS_FLOOR_RAYS

#include "interiors/animation.glsl"
#include "interiors/floors.glsl"
#include "interiors/room_rays.glsl"

// As `transmittance`, through as many bays as the ray crosses. `posed` is the first, which has the index `bay`.
vec3 floor_transmittance(uint bay, PosedKind posed, vec3 origin, vec3 direction, float reach) {
    vec3 share = vec3(1.0);
    for (uint passed = 0u; passed < MOST_BAYS; passed++) {
        BayAhead ahead = IS_PLAIN ? BayAhead(NONE, reach) : bay_ahead(room_at(bay), origin, direction);
        share *= transmittance(posed, origin, direction, min(reach, ahead.distance));
        if (IS_PLAIN || ahead.distance >= reach || share == vec3(0.0)) break;
        GpuRoom room = room_at(bay);
        bay = ahead.room;
        move_to_bay(bay, room, origin, direction);
        posed = posed_kind(room, posed.liveliness);
        origin = within_walls(posed.kind.size, origin + direction * ahead.distance);
        reach -= ahead.distance;
    }
    return share;
}

#endif
