// Mirror rays: sharp reflections in traced rooms that leave by a window. A host may trace them on.

#ifndef INTERIORS_MIRROR_RAYS
#define INTERIORS_MIRROR_RAYS

#include "interiors/window.glsl"

MUTABLE_TABLE(MirrorRays, GpuMirrorRay);

void list_mirror_ray(ivec2 pixel, GpuMirrorRay ray) {
    MirrorRays(interiors.view.beyond).at[interior_pixel_index(pixel)] = ray;
    uint place = atomicAdd(MutableUints(interiors.view.list_counts).at[LIST_MIRROR_RAYS], 1u);
    MutableUints(interiors.view.lists[LIST_EXIT_RAYS]).at[place] = pack_pixel(pixel);
}

// In world space. It starts in the plane of its window, so the tracer must lift it along `normal`.
struct MirrorRay {
    ivec2 pixel;
    vec3 origin;
    vec3 normal;
    vec3 direction;
};

// False for a thread past the last ray.
bool mirror_ray_of(uint thread, out MirrorRay ray) {
    if (thread >= interior_list_length(LIST_MIRROR_RAYS)) return false;
    ivec2 pixel = unpack_pixel(Uints(interiors.view.lists[LIST_EXIT_RAYS]).at[thread]);
    GpuMirrorRay listed = MirrorRays(interiors.view.beyond).at[interior_pixel_index(pixel)];
    GpuWindow window = window_at(listed.window);
    GpuRoom room = room_at(window.room);
    ray = MirrorRay(pixel, world_position(room, point_on_window(window, unpackUnorm2x16(listed.place))), world_direction(room, window.normal),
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
