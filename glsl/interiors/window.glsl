// Windows as portals between the world and the space of a room.

#ifndef INTERIORS_WINDOW
#define INTERIORS_WINDOW

#include "interiors/constants.glsl"
#include "interiors/compose.glsl"
#include "interiors/brick_map.glsl"

// A ray that leaves by a front pane ends so far before it, or it would tie with the box's front.
const float FRONT_CLEARANCE = 0.005;

vec3 room_direction(GpuRoom room, vec3 world) {
    return vec3(room.mirror * (world.x * room.front.y - world.z * room.front.x), world.y, dot(world.xz, room.front));
}

vec3 world_direction(GpuRoom room, vec3 local) {
    float x = room.mirror * local.x;
    return vec3(x * room.front.y + local.z * room.front.x, local.y, local.z * room.front.y - x * room.front.x);
}

vec3 world_position(GpuRoom room, vec3 local) {
    return room.position + world_direction(room, local) * room.scale;
}

vec3 window_right(GpuWindow window) {
    return vec3(window.normal.z, 0.0, -window.normal.x);
}

bool is_side_window(GpuWindow window) {
    return abs(window.normal.x) > 0.35;
}

// Whether its light counts as a side wall's. `tables.rs` has the same test.
bool is_in_side_wall(GpuWindow window) {
    return abs(window.normal.x) > window.normal.z;
}

// The room-space point at `uv`, which runs from 0 to 1 from the window's bottom left.
vec3 point_on_window(GpuWindow window, vec2 uv) {
    vec2 offset = (uv - 0.5) * window.size;
    return window.centre + window_right(window) * offset.x + vec3(0.0, offset.y, 0.0);
}

// The inverse of `point_on_window`.
vec2 window_uv(GpuWindow window, vec3 point) {
    return 0.5 + vec2(dot(point - window.centre, window_right(window)), point.y - window.centre.y) / window.size;
}

// The frame and curtain that a room-space ray meets at `point`. `width` is its footprint in world metres.
WindowLayers window_layers(GpuWindow window, float room_scale, vec3 point, vec3 direction, float width) {
    vec2 size = window.size * room_scale, at = window_uv(window, point) * size;
    vec2 slope = vec2(dot(direction, window_right(window)), direction.y) / max(abs(dot(direction, window.normal)), 0.02);
    vec2 blur = max(width, 1e-4) * sqrt(1.0 + slope * slope);
    vec2 on_curtain = at + clamp(slope, -2.0, 2.0) * (dot(direction, window.normal) < 0.0 ? CURTAIN_DEPTH : -CURTAIN_DEPTH);
    return WindowLayers(frame_layer(window.frame, window.frame_colour, window.seed, size, at, blur),
                        curtain_layer(window.curtain, window.curtain_colour, window.opening, window.seed, size,
                                      clamp(on_curtain, vec2(0.0), size), blur));
}

// A window dissolves between these many metres from the eye, so that nothing pops as the eye passes through it.
const float NO_GLASS_WITHIN = 0.04;
const float WHOLE_GLASS_FROM = 0.25;

// From 0 to 1: how much of a window's glass, bars and curtain the eye sees.
float window_presence(GpuRoom room, GpuWindow window) {
    if (interiors.camera.is_orthographic != 0u) return 1.0;
    vec3 eye = room_direction(room, -interior_from_eye(room.position)) / room.scale;
    vec2 beside = max(abs(window_uv(window, eye) - 0.5) - 0.5, 0.0) * window.size;
    return smoothstep(NO_GLASS_WITHIN, WHOLE_GLASS_FROM, room.scale * length(vec3(beside, dot(eye - window.centre, window.normal))));
}

// A world normal, tilted by a slope along the window's own right and up.
vec3 tilted_normal(GpuRoom room, GpuWindow window, vec3 normal, vec2 slope) {
    return normalize(normal + world_direction(room, window_right(window)) * slope.x + vec3(0.0, slope.y, 0.0));
}

// A ray transformed into room space.
struct RoomRay {
    uint window_index;
    GpuWindow window;
    uint bay; // the index of `room`, which is the window's own unless the ray has gone on along an open-plan floor
    GpuRoom room;
    vec3 size;
    vec3 on_pane;
    vec3 origin; // inside the box
    vec3 direction;
    float pane_distance; // world metres from the eye to `on_pane`
    float distance;      // world metres from the eye to `origin`
};

// For a variable that only some threads will set. Mesa would carry an undefined one round every loop that holds it.
RoomRay unset_ray() {
    return RoomRay(0u, window_at(0u), 0u, room_at(0u), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 0.0, 0.0);
}

// `pane_from_eye` is where the ray meets the glass.
RoomRay enter_window(uint window, vec3 pane_from_eye, vec3 direction) {
    RoomRay ray;
    ray.window_index = window;
    ray.window = window_at(window);
    ray.bay = ray.window.room;
    ray.room = room_at(ray.bay);
    ray.size = size_of(ray.room);
    ray.on_pane = room_direction(ray.room, pane_from_eye - interior_from_eye(ray.room.position)) / ray.room.scale;
    ray.direction = room_direction(ray.room, direction);
    float inset = is_side_window(ray.window) ? SIDE_WALL_CLEARANCE : 2e-4;
    vec3 low = vec3(inset - 0.5 * ray.size.x, 2e-4, 2e-4 - ray.size.z), high = vec3(-low.x, ray.size.y - 2e-4, 0.0);
    vec2 span = far_clip(low, high, ray.on_pane, ray.direction);
    float lead = span.x < span.y ? max(span.x, 0.0) : 0.0;
    ray.origin = clamp(ray.on_pane + ray.direction * lead, low, high);
    ray.pane_distance = dot(pane_from_eye, direction);
    ray.distance = ray.pane_distance + lead * ray.room.scale;
    return ray;
}

// Ends the life of all that has been loaded from the records of the ray's room. A compiler keeps a field in a register from one use to the
// next, however much work lies between, unless it cannot tell that the address is the same.
void reload_records(inout RoomRay ray) {
#ifdef BY_REFERENCE
    ray.bay += interiors.zero;
    ray.distance += float(interiors.zero);
    ray.room = room_at(ray.bay);
    ray.size = size_of(ray.room);
#endif
}

// The ray's footprint in room-space metres, at `distance` along it.
float footprint_in_room(RoomRay ray, float distance) {
    return interior_footprint(ray.distance + distance * ray.room.scale) / ray.room.scale;
}

Exit find_exit(GpuRoom room, vec3 origin, vec3 direction) {
    Exit exit = NO_EXIT;
    for (uint entry = 0u; entry < room.window_count; entry++) {
        uint index = window_of(room, entry);
        GpuWindow window = window_at(index);
        float outwards = dot(direction, window.normal);
        if (outwards < 1e-3) continue;
        float distance = dot(window.centre - origin, window.normal) / outwards;
        vec2 off_centre = abs(window_uv(window, origin + direction * distance) - 0.5);
        if (distance > -1e-3 && distance < exit.distance && max(off_centre.x, off_centre.y) <= 0.5) {
            exit = Exit(index, distance, distance - (is_side_window(window) ? 2.0 * SIDE_WALL_CLEARANCE : FRONT_CLEARANCE) / outwards);
        }
    }
    return exit;
}

// The sun's visibility at a point of a window, interpolated from the window's 8 x 8 cached shadow rays. Most shadows
// are the reveal's, whose edges run along the window's sides. Where the grid agrees with that, the finer row and column
// place the edges.
float window_sunlit(uint window, vec2 uv) {
    uvec2 bits = window_shadows(window, sunlit), lines = window_shadows(window, sunlit_lines);
    vec2 unclamped = uv * 8.0 - 0.5, place = clamp(unclamped, 0.0, 6.999);
    uvec2 low = uvec2(place);
    uvec2 rows = uvec2(low.y, low.y + 1u);
    rows = uvec2(rows.x < 4u ? bits.x : bits.y, rows.y < 4u ? bits.x : bits.y) >> (rows % 4u * 8u + low.x) & 3u;

    uvec2 at_grid = lines >> 4u * low + 2u;
    uint row = at_grid.x & 1u | at_grid.x >> 3 & 2u;
    bool has_edge = rows != uvec2(3u) && rows != uvec2(0u);
    if (lines != uvec2(0u) && rows == row * (uvec2(at_grid.y, at_grid.y >> 4) & 1u) && (has_edge || place != unclamped)) {
        vec2 along = clamp(uv * 32.0, 0.0, 30.999);
        uvec2 pairs = lines >> uvec2(along);
        vec2 lit = smoothstep(0.2, 0.8, mix(vec2(pairs & 1u), vec2(pairs >> 1 & 1u), fract(along)));
        return lit.x * lit.y;
    }
    vec2 across = mix(vec2(rows & 1u), vec2(rows >> 1), fract(place.x));
    // Sharpened, since the shadow that the points sample has an edge.
    return smoothstep(0.25, 0.75, mix(across.x, across.y, fract(place.y)));
}

// The share of a shadow ray's light that passes straight through a window's layers.
vec3 beam_transparency(GpuRoom room, Exit exit, vec3 origin, vec3 direction, float width) {
    GpuWindow window = window_at(exit.window);
    WindowLayers layers = window_layers(window, room.scale, origin + direction * exit.distance, direction, room.scale * width);
    return window_transparency(layers, glass_reflectance(dot(direction, window.normal), layers.frame.coating, 0.0));
}

vec3 front_middle(vec3 size) {
    return vec3(0.0, 0.5 * size.y, 0.0);
}

// A beam at a point of its room. Its distance is given as a share of that from the middle of the front.
Incoming beam_at(GpuBeam beam, vec3 size, vec3 point) {
    vec3 offset = unpack_direction(beam.direction) - (point - front_middle(size)) * unpackHalf2x16(beam.size).x;
    float distance = max(length(offset), 1e-3);
    return Incoming(offset / distance, distance, unpack_colour(beam.lux) / (distance * distance * interiors.exposure));
}

// Small windows leave a room far darker than the street. The eye adapts to that and a picture does
// not, so daylight may be raised towards that of a fully glazed front, and beyond.
float daylight_gain(GpuRoom room) {
    return pow(clamp(room.glazed_share, 0.08, 1.0), -interiors.daylight_lift);
}

// Daylight may be lifted, and the direct light of a lamp is not. Where a room takes that as daylight, about half of it is
// direct, so it is first multiplied by this.
float unlifted_share(GpuRoom room) {
    return 0.5 + 0.5 / daylight_gain(room);
}

// The cd/m² of half of a window's view for each lux that a lamp gives it.
float radiance_per_lux(GpuRoom room) {
    return 2.0 * unlifted_share(room) / PI;
}

// The factor on a room's bounced light for the walls that it has where it is placed: the part of its front
// that is not glass sends light back, and glass in its sides lets light out. Each bounce is `albedo` times the
// last, as in an integrating sphere.
float bounce_gain(GpuBounceModel model, vec3 added) {
    return max(1.0 + dot(model.first, added), 0.0) * (1.0 - model.albedo) / max(1.0 - model.albedo - dot(model.returned, added), 0.02);
}

float bounce_gain(GpuBounceModel model, GpuRoom room) {
    return bounce_gain(model, vec3(1.0, 0.0, 0.0) - unpackUnorm4x8(room.open_shares).xyz);
}

// The part of that which is due to the sides. In the tiers, the front is a light of its own.
float sides_gain(GpuBounceModel model, GpuRoom room) {
    return bounce_gain(model, vec3(0.0, -unpackUnorm4x8(room.open_shares).yz));
}

// The light that the front sends back into the room, as `TierResult.light`. An evenly lit front is what the sky and the
// ground term are baked for, and `both` is their sum.
mat2x3 weigh_front(GpuRoomLight light, vec3 both) {
    vec3 lamps = both * unpack_colour(light.front_by_lamps);
    return mat2x3(both * unpack_colour(light.front_by_day) / interiors.exposure + lamps * light.weights[TERM_LAMPS], lamps);
}

bool has_side_light(GpuRoomLight light) {
    return (light.sides[0] | light.sides[1] | light.sides[2] | light.sides[3]) != 0u;
}

// In cd/m².
vec3 side_weight(GpuRoomLight light, uint term) {
    return unpack_colour(light.sides[term]) / interiors.exposure;
}

mat4x3 side_weights(GpuRoomLight light) {
    return mat4x3(side_weight(light, 0u), side_weight(light, 1u), side_weight(light, 2u), side_weight(light, 3u));
}

// The same factor on light of which only `share` is bounced.
float partial_gain(float gain, float share) {
    return mix(1.0, gain, share);
}

// A placed room's factor on its lamps' term, where that is the `share` that is bounced.
vec3 lamps_gain(GpuRoomLight light, float share) {
    return mix(vec3(1.0), unpack_colour(light.bounce_gain), share);
}

#endif
