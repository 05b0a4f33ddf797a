// The bake has the light on a room's front, but cannot know where a placed room's other windows will be. So for the room that the
// eye is in, the plane of each of those gets a light map in every frame. It has all but the direct light of the lamps and the sun.

#ifndef INTERIORS_WALL_LIGHT
#define INTERIORS_WALL_LIGHT

#include "interiors/layout/wall_light.glsl"
#include "interiors/inside.glsl"

// A node has the pre-exposed radiance of white paint, and then the share of its rays that get into the open. Both are times
// DAYLIGHT_STEPS, so the order of the rays does not matter.
MUTABLE_TABLE(WallNodes, uvec4);

bool needs_wall_map(GpuWindow window) {
    return window.normal.z < 0.995;
}

// Metres to the right of a window's centre at which its plane enters the room's box, and leaves it.
vec2 wall_span(GpuWindow window, vec3 size) {
    return far_clip(room_low_corner(size) - 1e-3, room_low_corner(size) + size + 1e-3, window.centre, window_right(window));
}

// In room space.
vec3 wall_node_position(GpuWindow window, vec3 size, uvec2 node) {
    vec2 span = wall_span(window, size), share = vec2(node) / float(WALL_MAP_NODES - 1u);
    vec3 point = vec3(window.centre.x, share.y * size.y, window.centre.z) + window_right(window) * mix(span.x, span.y, share.x);
    // Skirting boards, cornices and the like would cover a node on the box's side.
    const float INSET = 2.0 * SIDE_WALL_CLEARANCE;
    return clamp(point, room_low_corner(size) + INSET, room_low_corner(size) + size - vec3(INSET, INSET, FRONT_CLEARANCE));
}

uint wall_node_index(uint map, uvec2 node) {
    return (map * WALL_MAP_NODES + node.y) * WALL_MAP_NODES + node.x;
}

// The map of one of the eye's windows, or NONE if it has none.
uint wall_map_of(GpuRoom room, uint window) {
    uint found = NONE;
    for (uint map = 0u; map < min(room.window_count, WALL_MAPS); map++) {
        if (window_of(room, map) == window && window_at(window).room == eye_room() && needs_wall_map(window_at(window))) found = map;
    }
    return found;
}

// The cd/m² of white paint at a point in the plane of a map's window.
vec3 read_wall_map(GpuRoom room, uint map, vec3 point) {
    GpuWindow window = window_at(window_of(room, map));
    vec2 span = wall_span(window, size_of(room));
    vec2 share = vec2((dot(point - window.centre, window_right(window)) - span.x) / (span.y - span.x), point.y / size_of(room).y);
    vec2 at = clamp(share, 0.0, 0.9999) * float(WALL_MAP_NODES - 1u);
    vec4 sum = vec4(0.0);
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec2 step = uvec2(corner & 1u, corner >> 1);
        vec2 nearness = 1.0 - abs(fract(at) - vec2(step));
        vec4 node = vec4(WallNodes(interiors.view.wall_nodes).at[wall_node_index(map, uvec2(at) + step)]) / DAYLIGHT_STEPS;
        // A node in a piece of furniture, or close behind it, would darken the wall all round.
        sum += nearness.x * nearness.y * (pow(smoothstep(0.15, 0.6, node.w), 2.0) + 1e-3) * vec4(node.rgb, 1.0);
    }
    return sum.rgb / (sum.w * interiors.exposure);
}

#endif
