#version 460
// The farthest tier: the room's mean light along each ray, with no march.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/tier.glsl"

const vec3 FACE_NORMALS[6] = vec3[](vec3(1, 0, 0), vec3(-1, 0, 0), vec3(0, 1, 0), vec3(0, -1, 0), vec3(0, 0, 1), vec3(0, 0, -1));

void run(uint thread) {
    ivec2 pixel;
    if (!tier_pixel(TIER_FLAT, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    GpuRoomLight light = begin_tier(ray);
    // The sun is taken to light the empty box.
    FarHit shell = far_box_exit(ray.size, ray.origin, ray.direction);
    RoomSample seen = black_sample(ray.origin + ray.direction * shell.distance, FACE_NORMALS[shell.face]);
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(light.terms, term)) seen.terms[term] = read_flat(term, ray.origin, ray.direction);
    }
    if (is_sunlit(light)) seen.albedo = read_flat(CHANNEL_ALBEDO, ray.origin, ray.direction);
    seen.sun_visibility = sunbeam_at(ray, light, seen, footprint_in_room(ray, shell.distance)).share;
    add_interior(TIER_FLAT, thread, finish_tier(TIER_FLAT, pixel, ray, light, seen));
}
