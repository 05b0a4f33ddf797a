#version 460
// Finds the bay of an open-plan floor in which each pixel's ray ends. The tiers then shade that bay alone.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // one of the BAYS_BY_ constants
#include "common/launch.glsl"
#include "interiors/floor_rays.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/inside.glsl"
#include "interiors/people.glsl"
#include "interiors/raster.glsl"

// Each tier is asked in its own terms, or it would show the wall where the two disagree.
bool meets_furniture(ivec2 pixel, RoomRay ray, float reach, float traced) {
    if (args == BAYS_BY_RASTER) return rasterized_room(pixel, LAYER_SOLID) == ray.bay;
    if (traced == 0.0) return far_march(bake_of(ray.room).far, ray.origin, ray.direction, reach).distance >= 0.0;
    return trace_room(posed_kind(ray.room, traced * traced), ray.origin, ray.direction, reach, true).distance >= 0.0;
}

void run(uint thread) {
    ivec2 pixel;
    RoomRay ray;
    vec3 tiers = vec3(1.0, 0.0, 0.0);
    if (args == BAYS_BY_EYE_ROOM) {
        if (!pixel_of(thread, interiors.size, pixel) || !ray_from_inside(interior_eye_ray(pixel), ray)) return;
    } else {
        if (!interior_pixel(LIST_OPEN_SIDES, thread, pixel)) return;
        ray = pixel_room_ray(pixel);
        tiers = room_light_at(ray.bay).tiers;
    }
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
