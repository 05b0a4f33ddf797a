// The parallax tier, for both the compute and the fragment pass.

#ifndef BOUND_PARALLAX
#define BOUND_PARALLAX

#include "bound/tier.glsl"

// Metres by which a march towards the sun starts clear of the coarse surface of the depth layers.
const float SUN_MARCH_OFFSET = 0.04;

// Shades a hit on a sheet of furniture, or else the shell.
RoomSample far_sample(RoomRay ray, GpuRoomLight light, FarHit hit, FarHit shell) {
    bool is_shell = hit.distance < 0.0;
    if (is_shell) hit = shell;
    vec3 position = ray.origin + ray.direction * hit.distance;
    if (is_shell && hit.sheet == SHELL_FACES) return front_wall(position, light.terms);
    float width = footprint_in_room(ray, hit.distance);
    if (is_shell) {
        float squareness = hit.sheet == 0u ? ray.direction.z : hit.sheet < 3u ? ray.direction.x : ray.direction.y;
        width *= inversesqrt(max(abs(squareness), 0.25));
    }
    return read_sheet(hit, is_shell, position, width, light.terms, is_sunlit(light));
}

// Without `has_layers` the furniture casts no shadow in the sun.
vec3 far_sun_visibility(RoomRay ray, GpuRoomLight light, RoomSample seen, bool has_layers) {
    Sunbeam beam = sunbeam_at(ray, light, seen, footprint_in_room(ray, distance(ray.origin, seen.position)));
    if (has_layers && beam.share.g > 0.0) {
        vec3 start = seen.position + (seen.is_furniture ? (seen.normal + beam.to_sun) * SUN_MARCH_OFFSET : vec3(0.0));
        if (far_march(bake.far, start, beam.to_sun, beam.reach).distance >= 0.0) return vec3(0.0);
    }
    return beam.share;
}

vec3 shade_parallax(ivec2 pixel) {
    RoomRay ray = pixel_room_ray(pixel);
    GpuRoomLight light = begin_tier(ray);
    FarHit shell = far_shell(bake.far, ray.origin, ray.direction);
    RoomSample seen = far_sample(ray, light, far_march(bake.far, ray.origin, ray.direction, shell.distance), shell);
    seen.sun_visibility = far_sun_visibility(ray, light, seen, true);
    return finish_tier(TIER_PARALLAX, pixel, ray, light, seen);
}

#endif
