// The parallax tier, for both the compute and the fragment pass.

#ifndef INTERIORS_PARALLAX
#define INTERIORS_PARALLAX

#include "interiors/tier.glsl"

RoomSample far_sample(RoomRay ray, GpuRoomLight light, FarHit hit) {
    GpuBake bake = bake_of(ray.room);
    vec3 position = ray.origin + ray.direction * hit.distance;
    if (!hit.is_brick && hit.face == FAR_FRONT_WALL) return front_wall(bake, position, light.terms);
    float squareness = hit.face < 2u ? ray.direction.x : hit.face < 4u ? ray.direction.y : ray.direction.z;
    float width = footprint_in_room(ray, hit.distance) * inversesqrt(max(abs(squareness), 0.25));
    return read_tile(bake, hit, position, width, light.terms, is_sunlit(light));
}

// The sun's visibility after a shadow march through the brick map, which starts `clearance` metres off the
// surface.
vec3 past_bricks(GpuBake bake, Sunbeam beam, RoomSample seen, float clearance) {
    if (beam.share.g <= 0.0) return beam.share;
    vec3 start = seen.position + seen.normal * clearance;
    float reach = min(beam.reach, far_box_exit(bake.far.size, start, beam.to_sun).distance);
    return far_march(bake.far, start, beam.to_sun, reach).distance < 0.0 ? beam.share : vec3(0.0);
}

// The shadow march's bias, in metres. A brick's surface is exact where it faces along an axis, but slanted
// surfaces are stair-stepped and need more.
float sun_clearance(GpuBake bake, FarHit hit, vec3 normal) {
    float slant = 1.0 + far_least(-abs(normal));
    return hit.is_brick ? bake.far.size.x / float(8u * bake.far.cells.x) * min(0.3 + 20.0 * slant, 1.3) : 0.0;
}

// Whether a pixel's room has any weight in the parallax tier.
bool is_in_parallax_tier(ivec2 pixel) {
    uint room = room_at_pixel(pixel);
    return room != NONE && room_light_at(room).tiers[TIER_PARALLAX] > 0.0;
}

// The pre-exposed radiance that the parallax tier adds to a pixel.
vec3 shade_parallax(ivec2 pixel) {
    RoomRay ray = pixel_room_ray(pixel);
    FarRoom far = bake_of(ray.room).far;
    FarHit hit = far_march(far, ray.origin, ray.direction, far_box_exit(far.size, ray.origin, ray.direction).distance);
    // The room, bake and light are loaded after the march, to keep them out of its registers. That saves a
    // fifth of the pass.
    ray.room = room_at(ray.window.room);
    GpuBake bake = bake_of(ray.room);
    GpuRoomLight light = room_light_at(ray.window.room);
    if (hit.distance < 0.0) hit = far_shell(bake.far, ray.origin, ray.direction);
    RoomSample seen = far_sample(ray, light, hit);
    if (is_sunlit(light)) {
        Sunbeam beam = sunbeam_at(ray, light, seen, footprint_in_room(ray, hit.distance));
        seen.sun_visibility = past_bricks(bake, beam, seen, sun_clearance(bake, hit, seen.normal));
    }
    return finish_tier(TIER_PARALLAX, pixel, ray, light, seen);
}

#endif
