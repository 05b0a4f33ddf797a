// The room that the eye is in. A host draws the outdoors as usual, and this room goes over its picture.

#ifndef INTERIORS_INSIDE
#define INTERIORS_INSIDE

#include "interiors/pixels.glsl"

// Or NONE.
uint eye_room() {
    return interiors.host.eye_window < interiors.tables.window_count ? window_at(interiors.host.eye_window).room : NONE;
}

// Whether a room is the eye's, or a bay of the same floor.
bool is_with_eye(uint room) {
    uint other = eye_room() == NONE ? room : eye_room();
    return room == eye_room() || (other != room && room_at(room).floor != NONE && room_at(room).floor == room_at(other).floor);
}

// The eye's ray along a world-space direction. False if it is outdoors from the start, as some are just before the glass.
bool ray_from_inside(vec3 direction, inout RoomRay ray) {
    if (eye_room() == NONE) return false;
    // This adds nothing, but hides that all threads have the same room. Mesa 26.2's lavapipe makes a uniform load even
    // where no thread is active, and then from a null address.
    uint window = interiors.host.eye_window + uint(dot(direction, direction) > 2.0);
    ray = enter_window(window, vec3(0.0), direction);
    return dot(ray.on_pane - ray.window.centre, ray.window.normal) <= 0.0 || dot(ray.direction, ray.window.normal) < 0.0;
}

// Metres along a world-space direction at which the eye's ray would be outdoors if its room were empty. Negative if it
// meets a wall.
float distance_to_window(vec3 direction) {
    RoomRay ray;
    if (!ray_from_inside(direction, ray)) return 0.0;
    Exit exit = exit_from_floor(ray.room, ray.origin, ray.direction);
    return exit.window == NONE ? -1.0 : ray.distance + max(exit.distance, 0.0) * ray.room.scale;
}

// A pixel is `radiance` plus `transparency` times the host's own.
struct InsidePixel {
    vec3 radiance; // cd/m²
    vec3 transparency;
    SeenPoint seen; // its distance is negative if the point seen is outdoors
};

// After `View::trace_inside`.
InsidePixel inside_at(ivec2 pixel) {
    uint index = interior_pixel_index(pixel);
    return InsidePixel(imageLoad(half_images[interiors.view.tiers_image], pixel).rgb / interiors.exposure,
                       unpack_colour(Beyonds(interiors.view.beyond).at[index].transparency), seen_at(pixel));
}

#endif
