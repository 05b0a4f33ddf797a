// Mirror rays: sharp reflections in traced rooms that leave by a window. A host may trace them on.

#ifndef INTERIORS_MIRROR_RAYS
#define INTERIORS_MIRROR_RAYS

#include "interiors/pixels.glsl"

MUTABLE_TABLE(MirrorRays, GpuMirrorRay);

// `uv` is where the ray leaves by one of the bay's windows. False if it cannot be listed.
bool list_mirror_ray(ivec2 pixel, uint bay, uint window, vec2 uv, vec3 direction, vec3 share) {
    uint entry = 0u;
    while (entry < room_at(bay).window_count && window_of(room_at(bay), entry) != window) entry++;
    if (entry >= 4096u) return false;
    uvec2 steps = uvec2(clamp(uv, 0.0, 1.0) * 1023.0 + 0.5);
    MirrorRays(interiors.view.beyond).at[interior_pixel_index(pixel)] = GpuMirrorRay(entry << 20 | steps.y << 10 | steps.x, pack_direction(direction), pack_colour(share), bay);
    return true;
}

// Every traced pixel that lists no ray must say so.
void drop_mirror_ray(ivec2 pixel) {
    MirrorRays(interiors.view.beyond).at[interior_pixel_index(pixel)].share = 0u;
}

// In world space. It starts in the plane of its window, so the tracer must lift it along `normal`.
struct MirrorRay {
    ivec2 pixel;
    vec3 origin;
    vec3 normal;
    vec3 direction;
};

// A thread has a traced pixel. False if that has no ray.
bool mirror_ray_of(uint thread, out MirrorRay ray) {
    uint full = quad_threads(TIER_TRACED);
    ivec2 pixel;
    if (!interior_pixel(thread < full ? TIER_TRACED : LIST_PLAIN, thread < full ? thread : thread - full, pixel)) return false;
    GpuMirrorRay listed = MirrorRays(interiors.view.beyond).at[interior_pixel_index(pixel)];
    if (listed.share == 0u) return false;
    GpuRoom room = room_at(listed.bay);
    GpuWindow window = window_at(window_of(room, listed.place >> 20));
    ray = MirrorRay(pixel, world_position(room, point_on_window(window, vec2(uvec2(listed.place, listed.place >> 10) & 1023u) / 1023.0)), world_direction(room, window.normal),
                    world_direction(room, unpack_direction(listed.direction)));
    return true;
}

// `radiance` is the cd/m² that the ray found outdoors.
void add_mirror_radiance(MirrorRay ray, vec3 radiance) {
    vec3 share = unpack_colour(MirrorRays(interiors.view.beyond).at[interior_pixel_index(ray.pixel)].share);
    vec4 sum = imageLoad(half_images[interiors.view.tiers_image], ray.pixel) + vec4(share * radiance * interiors.exposure, 0.0);
    imageStore(half_images[interiors.view.tiers_image], ray.pixel, min(sum, BRIGHTEST));
}

#endif
