// What the eye's rays meet in the room that it is in, beyond that room's own triangles.

#ifndef INTERIORS_INSIDE_RAYS
#define INTERIORS_INSIDE_RAYS

#include "interiors/floor_rays.glsl"
#include "interiors/inside.glsl"

// Whether a slanted window is a side of a bay that has all of the room's windows behind it.
bool bounds_room(GpuRoom room, GpuWindow window) {
    if (window.normal.z < 0.1 || window.normal.z > 0.995) return false;
    for (uint entry = 0u; entry < room.window_count; entry++) {
        if (dot(window_at(window_of(room, entry)).centre - window.centre, window.normal) > 0.05) return false;
    }
    return true;
}

// As `find_exit`, but a ray may also end on the wall round the slanted window of a bay, which cuts a corner off the box.
Exit exit_or_wall(GpuRoom room, vec3 origin, vec3 direction) {
    Exit exit = find_exit(room, origin, direction);
    if (exit.window != NONE || room.faces_several_ways == 0u) return exit;
    float reach = far_box_exit(size_of(room), origin, direction).distance;
    for (uint entry = 0u; entry < room.window_count; entry++) {
        uint index = window_of(room, entry);
        GpuWindow window = window_at(index);
        float outwards = dot(direction, window.normal), distance = dot(window.centre - origin, window.normal) / max(outwards, 1e-3);
        if (outwards >= 1e-3 && distance > 0.0 && distance < min(reach, exit.distance) && bounds_room(room, window)) exit = Exit(index, distance, distance);
    }
    return exit;
}

// Whether such an exit is a window.
bool is_glass(Exit exit) {
    return exit.window != NONE && exit.clear_distance < exit.distance;
}

// Metres along a world-space direction at which the eye's ray is outdoors. Negative if the room stops it.
float distance_to_outdoors(vec3 direction) {
    RoomRay ray;
    if (!ray_from_inside(direction, ray)) return 0.0;
    RoomRay leaving = ray;
    Exit exit = exit_from_floor(leaving.room, leaving.origin, leaving.direction);
    if (exit.window == NONE || floor_transmittance(ray.bay, posed_kind(ray.room, 1.0), ray.origin, ray.direction, exit.clear_distance) == vec3(0.0)) return -1.0;
    return ray.distance + max(exit.distance, 0.0) * ray.room.scale;
}

// The wall round the windows, which no room's mesh has. It is plain but for a skirting board, architraves, and a
// panel under each window.
// `exit` is what `exit_or_wall` has found.
RoomSurface front_surface(GpuRoom room, Exit exit, vec3 point) {
    const float ARCHITRAVE = 0.1, SKIRTING = 0.19; // metres
    const vec3 PAINT = vec3(0.72, 0.71, 0.67);
    vec3 normal = exit.window == NONE ? vec3(0.0, 0.0, 1.0) : window_at(exit.window).normal;
    // Metres to the outer edge of the trim, and the way there.
    float to_edge = SKIRTING - point.y;
    vec3 outwards = vec3(0.0, 1.0, 0.0);
    bool is_under_window = false;
    for (uint entry = 0u; entry < room.window_count; entry++) {
        GpuWindow window = window_at(window_of(room, entry));
        vec2 offset = (window_uv(window, point) - 0.5) * window.size, beside = abs(offset) - 0.5 * window.size;
        if (dot(window.normal, normal) < 0.99) continue;
        float to_own_edge = ARCHITRAVE - max(beside.x, beside.y), apron = window.centre.y - 0.5 * window.size.y - ARCHITRAVE - SKIRTING;
        if (to_own_edge < 0.0 && offset.y < 0.0 && beside.x < ARCHITRAVE && apron > 3.0 * ARCHITRAVE && apron < 1.0) {
            is_under_window = true;
            offset.y = point.y - SKIRTING - 0.5 * apron;
            beside.y = abs(offset.y) - 0.5 * apron + 0.7 * ARCHITRAVE;
            to_own_edge = -max(beside.x, beside.y);
        }
        if (to_own_edge < to_edge) continue;
        to_edge = to_own_edge;
        outwards = beside.x > beside.y ? sign(offset.x) * window_right(window) : vec3(0.0, sign(offset.y), 0.0);
    }
    // A bead runs along that edge, with a shadow line on either side.
    float bead = to_edge / 0.03, slope = bead > 0.0 && bead < 1.0 ? 1.0 - 2.0 * bead : 0.0;
    float shade = 1.0 - 0.45 * (1.0 - smoothstep(0.0, 0.4, abs(bead))) - 0.3 * (1.0 - smoothstep(0.0, 0.2, abs(bead - 1.0)));
    RoomSurface surface = plain_surface(point, -normal, (to_edge > 0.0 || is_under_window ? PAINT : vec3(FRONT_WALL_ALBEDO)) * shade);
    surface.bsdf.normal = normalize(outwards * slope - normal);
    return surface;
}

#endif
