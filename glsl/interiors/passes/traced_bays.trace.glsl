#version 460
// Finds the last bay of the pixels whose rooms are traced, wholly or in part.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // whether this is the room that the eye is in
#include "common/launch.glsl"
#include "interiors/floor_rays.glsl"
#include "interiors/inside.glsl"
#include "interiors/last_bay.glsl"

bool meets_furniture(ivec2 pixel, RoomRay ray, float reach, float traced) {
    return trace_room(posed_kind(ray.room, traced * traced), ray.origin, ray.direction, reach, true).distance >= 0.0;
}

void run(uint thread) {
    ivec2 pixel;
    RoomRay ray;
    vec3 tiers = vec3(1.0, 0.0, 0.0);
    if (args != 0u) {
        if (!pixel_of(thread, interiors.size, pixel) || !ray_from_inside(interior_eye_ray(pixel), ray)) return;
    } else {
        if (!interior_pixel(LIST_OPEN_SIDES, thread, pixel)) return;
        tiers = tiers_at(pixel);
        if (tiers[TIER_TRACED] == 0.0) return;
        ray = pixel_room_ray(pixel);
    }
    store_last_bay(pixel, ray, tiers);
}
