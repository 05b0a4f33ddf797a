// What follows from the frame's constants: its switches, its camera and its hour.

#ifndef INTERIORS_CONSTANTS
#define INTERIORS_CONSTANTS

#include "common/lights.glsl"
#include "common/packing.glsl"
#include "common/sky.glsl"
#include "interiors/tables.glsl"

bool has_feature(uint feature) {
    return (interiors.features & feature) != 0u;
}

// A world-space point relative to the eye. Large coordinates cancel first, so that rounding does not make the
// picture shake far from the origin.
vec3 interior_from_eye(vec3 world) {
    return (world - interiors.camera.eye) - interiors.camera.eye_residual;
}

// The factor by which the eye's rays are further apart at this many metres than at one.
float interior_spread(float distance) {
    return interiors.camera.is_orthographic != 0u ? 1.0 : distance;
}

// The metres that a sample covers, this many metres from the eye.
float interior_footprint(float distance) {
    return interiors.camera.footprint * interior_spread(distance);
}

// The factor on a room's lamps at this hour.
vec3 room_lamps(GpuRoom room) {
    return room.lamp_tint * lamp_level(room.hours, interiors.hour);
}

// The cd/m² that `window_daylight` gives a white sheet on the window.
vec3 mean_daylight(uint window) {
    return window_daylight(window) * vec2(0.5);
}

#endif
