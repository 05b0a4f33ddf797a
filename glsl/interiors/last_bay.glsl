// Finds the bay of an open-plan floor in which a pixel's ray ends. The tiers then shade that bay alone.
//
// `bays.comp` serves the rooms that are marched or rasterized, and `traced_bays.trace.glsl` those that are traced.

#ifndef INTERIORS_LAST_BAY
#define INTERIORS_LAST_BAY

#include "interiors/people.glsl"
#include "interiors/pixels.glsl"

// Each tier is asked in its own terms, or it would show the wall where the two disagree. `traced` is that tier's weight.
bool meets_furniture(ivec2 pixel, RoomRay ray, float reach, float traced);

void store_last_bay(ivec2 pixel, RoomRay ray, vec3 tiers) {
    if (ray.room.floor == NONE) return;
    // The flat tier's table is of an endless floor already.
    for (uint passed = 0u; passed < MOST_BAYS && tiers[TIER_FLAT] < 1.0; passed++) {
        BayAhead ahead = bay_ahead(ray.room, ray.origin, ray.direction);
        if (ahead.room == NONE || meets_furniture(pixel, ray, ahead.distance, tiers[TIER_TRACED])) break;
        if (trace_people(ray.room, room_light_at(ray.bay).people, ray.origin, ray.direction, ahead.distance).distance >= 0.0) break;
        ray = ray_in_bay(ray, ahead.room);
    }
    Beyonds(interiors.view.beyond).at[interior_pixel_index(pixel)].bay = ray.bay;
}

#endif
