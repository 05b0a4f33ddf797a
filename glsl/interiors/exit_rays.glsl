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

// The cd/m² of a white surface outside the second window, as far as what that window sees can tell. `rise` is the Y of its normal.
vec3 ambient_outside(ivec2 pixel, float rise) {
    RoomRay ray = pixel_room_ray(pixel);
    uint window = find_exit(ray.room, ray.origin, ray.direction).window;
    if (window == NONE) window = ray.window_index;
    GpuWindowLight seen = window_light_at(window);
    mat2x3 daylight = window_daylight(window);
    // What faces up gets little from near the horizon.
    float high_share = max(1.0 - float(seen.low_rays) / float(WINDOW_SKY_RAYS / 2u), 0.1);
    daylight[0] = mix(daylight[0], vec3(seen.sky - seen.low_sky) / (high_share * DAYLIGHT_STEPS * interiors.exposure), max(rise, 0.0));
    return daylight * (0.5 + vec2(0.5, -0.5) * rise);
}

// `radiance` is the cd/m² that the ray found outdoors.
void add_exit_radiance(ivec2 pixel, vec3 radiance) {
    Beyonds beyonds = Beyonds(interiors.view.beyond);
    uint index = interior_pixel_index(pixel);
    vec3 added = unpack_colour(beyonds.at[index].transparency) * (radiance * interiors.exposure);
    beyonds.at[index].radiance = pack_colour(unpack_colour(beyonds.at[index].radiance) + added);
}

#endif
