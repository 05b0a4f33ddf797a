// Chooses the weights of a room's tiers from its size on screen.

#ifndef INTERIORS_HAND_OVER
#define INTERIORS_HAND_OVER

#include "interiors/window.glsl"

// The bands are logarithmic, so a steady zoom fades at a steady rate.
float band(vec2 ends, float size) {
    return smoothstep(log2(ends.x), log2(ends.y) + 1e-4, log2(size));
}

// Pixels for each metre of the room, at the nearest point of its front. An orthographic eye is taken to be far away.
float pixels_per_metre(GpuRoom room, vec3 size, out vec3 eye_in_room) {
    const float FAR_AWAY = 1e4;
    if (interiors.camera.is_orthographic != 0u) {
        eye_in_room = room_direction(room, interiors.camera.ray_at_centre) * -FAR_AWAY;
        return interiors.camera.focal_pixels * room.scale;
    }
    eye_in_room = room_direction(room, -interior_from_eye(room.position)) / room.scale;
    vec3 nearest = clamp(eye_in_room, vec3(-0.5 * size.x, 0.0, 0.0), vec3(0.5 * size.x, size.y, 0.0));
    return interiors.camera.focal_pixels / max(distance(eye_in_room, nearest), 1e-3);
}

// X is a room's pixels per metre, and Y those that count for the traced tier. The bake's floor has half as many texels in
// depth, so a view from above is traced sooner.
vec2 sizes_on_screen(GpuRoom room, vec3 size) {
    vec3 eye;
    float on_screen = pixels_per_metre(room, size, eye);
    float looking_down = max(normalize(eye - vec3(0.0, 0.5 * size.y, -0.5 * size.z) + 1e-6).y, 0.0);
    return on_screen * vec2(1.0, 1.0 + 2.0 * looking_down * looking_down);
}

vec3 tier_weights(GpuRoom room, vec3 size) {
    // A room that is still being baked has a flat table that is black.
    if (!is_baked(room)) return vec3(0.0, 0.0, 1.0);
    if (interiors.forced_tiers != vec3(0.0)) return interiors.forced_tiers;
    vec2 on_screen = sizes_on_screen(room, size);
    float traced = band(interiors.traced_band, max(on_screen.y * traced_scale(room), 1e-9));
    float parallax = (1.0 - traced) * band(interiors.flat_band, on_screen.x);
    return vec3(traced, parallax, max(1.0 - traced - parallax, 0.0));
}

#endif
