#version 460
// A published method, in the place of the parallax tier.
#include "bound/bindings.glsl"
#define ARGS uint // which BASELINE_
#include "bound/launch.glsl"
#include "bound/parallax.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!tier_pixel(TIER_PARALLAX, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    GpuRoomLight light = begin_tier(ray);
    FarHit hit, shell = far_box_exit(ray.size, ray.origin, ray.direction);
    if (args == BASELINE_CLASSIC) hit = classic_hit(bake.far, ray.origin, ray.direction, shell.distance);
    else if (args == BASELINE_SINGLE) hit = single_hit(bake.far, ray.origin, ray.direction, shell.distance);
    else hit = dual_hit(bake.far, ray.origin, ray.direction, shell.distance);
    RoomSample seen = far_sample(ray, light, hit, shell);
    // The picture of the whole room shows both furniture and shell.
    if (args != BASELINE_DUAL) seen.is_furniture = args == BASELINE_SINGLE && hit.distance < shell.distance - 0.1;
    seen.sun_visibility = far_sun_visibility(ray, light, seen, args == BASELINE_DUAL);
    add_interior(pixel, finish_tier(TIER_PARALLAX, pixel, ray, light, seen));
}
