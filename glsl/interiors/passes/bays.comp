#version 460
// Finds the last bay of the pixels whose rooms are not traced.
#include "common/bindings.glsl"
#define ARGS uint // whether the rooms were rasterized
#include "common/launch.glsl"
#include "interiors/last_bay.glsl"
#include "interiors/raster.glsl"

bool meets_furniture(ivec2 pixel, RoomRay ray, float reach, float traced) {
    if (args != 0u) return rasterized_room(pixel, LAYER_SOLID) == ray.bay;
    return far_march(bake_of(ray.room).far, ray.origin, ray.direction, reach).distance >= 0.0;
}

void run(uint thread) {
    ivec2 pixel;
    if (!interior_pixel(LIST_OPEN_SIDES, thread, pixel)) return;
    vec3 tiers = tiers_at(pixel);
    if (tiers[TIER_TRACED] == 0.0) store_last_bay(pixel, pixel_room_ray(pixel), tiers);
}
