// The directions for which the flat tier is baked, in room space.

#ifndef INTERIORS_FLAT_DIRECTIONS
#define INTERIORS_FLAT_DIRECTIONS

#include "interiors/layout/room.glsl"

// The direction at `shares`, which run from 0 to 1 over the flat table's azimuths and elevations.
vec3 flat_direction(vec2 shares) {
    float azimuth = (2.0 * shares.x - 1.0) * FLAT_WIDEST_AZIMUTH, rise = (2.0 * min(shares.y, 1.0) - 1.0) * FLAT_STEEPEST_RISE;
    float level = sqrt(1.0 - rise * rise);
    return vec3(level * sin(azimuth), rise, -level * cos(azimuth));
}

// A direction's fractional azimuth and elevation indices, in a table with `elevations` elevations.
vec2 flat_view(vec3 direction, uint elevations) {
    vec2 slant = vec2(atan(direction.x, max(-direction.z, 1e-4)) / FLAT_WIDEST_AZIMUTH, direction.y / FLAT_STEEPEST_RISE);
    return clamp(0.5 + 0.5 * slant, 0.0, 0.9999) * vec2(FLAT_AZIMUTHS - 1u, elevations - 1u);
}

// As `flat_view`, for the table of a room's light and its lamp map. A tower's lights hide each other when they are seen
// level, and show row behind row within a few degrees of that. So in an open-plan bay, the sine of the elevation goes
// with the square of the index's distance from the middle.
vec2 light_view(GpuBake bake, vec3 direction) {
    if (bake.is_open_plan != 0u) direction.y = sign(direction.y) * sqrt(abs(direction.y) * FLAT_STEEPEST_RISE);
    return flat_view(direction, FLAT_ELEVATIONS);
}

// The inverse.
vec3 light_direction(GpuBake bake, vec2 view) {
    vec2 shares = view / vec2(FLAT_AZIMUTHS - 1u, FLAT_ELEVATIONS - 1u);
    if (bake.is_open_plan != 0u) shares.y = 0.5 + (shares.y - 0.5) * abs(2.0 * shares.y - 1.0);
    return flat_direction(shares);
}

#endif
