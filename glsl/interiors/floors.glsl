// Open-plan floors. Their bays are placed rooms that stand side by side, and a ray that reaches an open side
// goes on in the next. All bays of a floor have the same scale.

#ifndef INTERIORS_FLOORS
#define INTERIORS_FLOORS

#include "interiors/window.glsl"

// The most bays that a ray crosses. It then meets a wall.
const uint MOST_BAYS = 24;

// The X at which a ray leaves for the neighbour on that side: 0 for -X, and 1 for +X.
float open_side(GpuRoom room, uint side) {
    return 0.5 * size_of(room).x * unpackSnorm2x16(room.open_sides)[side];
}

// Bays may overlap. No ray finds what lies beyond an open side.
bool is_in_next_bay(GpuRoom room, vec3 point) {
    return (room.neighbours.x != NONE && point.x < open_side(room, 0u)) || (room.neighbours.y != NONE && point.x > open_side(room, 1u));
}

struct BayAhead {
    uint room; // NONE if the ray ends in its own
    float distance;
};

// Where a ray would pass to the next bay if there were no furniture. It may start in an earlier one.
BayAhead bay_ahead(GpuRoom room, vec3 origin, vec3 direction) {
    uint side = uint(direction.x > 0.0), next = side == 0u ? room.neighbours.x : room.neighbours.y;
    if (next == NONE || abs(direction.x) < 1e-6) return BayAhead(NONE, NO_EXIT.distance);
    float distance = max((open_side(room, side) - origin.x) / direction.x, 0.0);
    bool leaves = distance < far_box_exit(vec3(ENDLESS_FLOOR, size_of(room).yz), origin, direction).distance;
    return leaves ? BayAhead(next, distance) : BayAhead(NONE, NO_EXIT.distance);
}

// Changes `room` to another bay of its floor, and gives the same ray in that one's space.
void move_to_bay(uint bay, inout GpuRoom room, inout vec3 origin, inout vec3 direction) {
    GpuRoom next = room_at(bay);
    origin.x = room_direction(next, room.position - next.position).x / next.scale + origin.x * room.mirror * next.mirror;
    direction.x *= room.mirror * next.mirror;
    room = next;
}

// The nearest point that is within a room's walls, by a margin for rounding.
vec3 within_walls(vec3 size, vec3 point) {
    return clamp(point, vec3(-0.5 * size.x, 0.0, -size.z) + 2e-4, vec3(0.5 * size.x - 2e-4, size.y - 2e-4, 0.0));
}

// The eye's ray from where it enters a bay that lies ahead. Its window and `on_pane` stay as they were.
RoomRay ray_in_bay(RoomRay ray, uint bay) {
    if (bay == ray.bay) return ray;
    move_to_bay(bay, ray.room, ray.origin, ray.direction);
    float lead = max((open_side(ray.room, uint(ray.direction.x < 0.0)) - ray.origin.x) / ray.direction.x, 0.0);
    ray.bay = bay;
    ray.size = size_of(ray.room);
    ray.origin = within_walls(ray.size, ray.origin + ray.direction * lead);
    ray.distance += lead * ray.room.scale;
    return ray;
}

// As `find_exit`, for a ray that may leave by another bay's window. The arguments are changed to that bay's.
Exit exit_from_floor(inout GpuRoom room, inout vec3 origin, inout vec3 direction) {
    for (uint passed = 0u; passed < MOST_BAYS; passed++) {
        uint next = bay_ahead(room, origin, direction).room;
        if (next == NONE) break;
        move_to_bay(next, room, origin, direction);
    }
    return find_exit(room, origin, direction);
}

#endif
