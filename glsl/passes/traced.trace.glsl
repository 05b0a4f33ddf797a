#version 460
// The near tier: a ray into the room's real triangles, in the room's own space.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/tier.glsl"
#include "bound/room_shading.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!tier_pixel(TIER_TRACED, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    GpuRoomLight light = begin_tier(ray);
    GpuRoomKind kind = Kinds(frame.world.kinds).at[ray.room.kind];
    Hit hit = nearest_hit(room_space(kind), ray.origin, ray.direction, ENDLESS);
    RoomSample seen;
    if (hit.distance < 0.0) {
        seen = front_wall(ray.origin + ray.direction * far_box_exit(ray.size, ray.origin, ray.direction).distance, light.terms);
    } else {
        float width = footprint_in_room(ray, hit.distance);
        RoomSurface surface = room_surface(kind, hit, ray.direction, width);
        seen = shade_room(kind, bake, surface, light.terms);
        Sunbeam beam = sunbeam_at(ray, light, seen, width);
        if (beam.share.g > 0.0 && !is_blocked(room_space(kind), surface.ray_origin, beam.to_sun, beam.reach)) {
            seen.sun_visibility = beam.share;
        }
    }
    add_interior(pixel, finish_tier(TIER_TRACED, pixel, ray, light, seen));
}
