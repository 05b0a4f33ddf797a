// Exit rays: the eye's rays that cross a corner room and leave by a second window. A host may trace them on.

#ifndef INTERIORS_EXIT_RAYS
#define INTERIORS_EXIT_RAYS

#include "interiors/pixels.glsl"

uint exit_ray_count() {
    return interior_list_length(LIST_EXIT_RAYS);
}

ivec2 exit_ray_pixel(uint ray) {
    return unpack_pixel(Uints(interiors.view.seen).at[ray]);
}

// Metres along the pixel's ray from the eye, at which it is outdoors again.
float exit_ray_start(ivec2 pixel) {
    RoomRay ray = pixel_room_ray(pixel);
    Exit exit = find_exit(ray.room, ray.origin, ray.direction);
    // Rounding may lose a window's very edge.
    if (exit.window == NONE) return ray.distance + (Beyonds(interiors.view.beyond).at[interior_pixel_index(pixel)].distance + 0.2) * ray.room.scale;
    return ray.distance + exit.distance * ray.room.scale + 0.03 / max(dot(ray.direction, window_at(exit.window).normal), 0.2);
}

// `radiance` is the cd/m² that the ray found outdoors.
void add_exit_radiance(ivec2 pixel, vec3 radiance) {
    Beyonds beyonds = Beyonds(interiors.view.beyond);
    uint index = interior_pixel_index(pixel);
    vec3 added = unpack_colour(beyonds.at[index].transparency) * (radiance * interiors.exposure);
    beyonds.at[index].radiance = pack_colour(unpack_colour(beyonds.at[index].radiance) + added);
}

#endif
