// Where a window sees the sky. The upper half of its view is a grid whose cells give it equal light, and whose rows are level,
// as most roofs are. A `place` runs from 0 to 1 across that grid and up it. Directions are in room space.

#ifndef INTERIORS_SKYLINE
#define INTERIORS_SKYLINE

#include "interiors/window.glsl"

const uvec2 SKYLINE_CELLS = uvec2(8u, 16u);
const uint SKYLINE_RAYS = SKYLINE_CELLS.x * SKYLINE_CELLS.y;

// The ray with this index. Each has a cell of its own, and the first few are spread well too.
vec2 skyline_place(uint ray) {
    return sobol(ray, 5u);
}

uint skyline_bit(vec2 place) {
    uvec2 cell = uvec2(place * vec2(SKYLINE_CELLS));
    return cell.y * SKYLINE_CELLS.x + cell.x;
}

// The share of the light from above the horizon that comes from below this elevation, in radians.
float share_below(float elevation) {
    return (2.0 * elevation + sin(2.0 * elevation)) / PI;
}

vec3 skyline_direction(GpuWindow window, vec2 place) {
    // Newton's method inverts `share_below`.
    float elevation = 0.25 * PI * place.y * (1.0 + 0.4 * place.y * place.y);
    for (uint step = 0u; step < 3u; step++) elevation -= (share_below(elevation) - place.y) * 0.25 * PI / (cos(elevation) * cos(elevation));
    float across = 2.0 * place.x - 1.0;
    return (window_right(window) * across + window.normal * sqrt(max(1.0 - across * across, 1e-4))) * cos(elevation) + vec3(0.0, sin(elevation), 0.0);
}

// The inverse. `right` is the window's.
vec2 place_in_skyline(vec3 right, vec3 direction) {
    return vec2(0.5 + 0.5 * dot(direction, right) / max(length(direction.xz), 1e-4), share_below(asin(clamp(direction.y, 0.0, 1.0))));
}

// The bits of one row.
uint skyline_row(uvec4 skyline, uint row) {
    uvec2 words = row < 8u ? skyline.xy : skyline.zw;
    return ((row & 4u) == 0u ? words.x : words.y) >> row % 4u * 8u & 0xFFu;
}

// Blocks of 2 x 2 cells.
const uint SKYLINE_BLOCKS = SKYLINE_RAYS / 4u;

// The share of a block that sees the sky. `place` gets its middle.
float skyline_block(uvec4 skyline, uint block, out vec2 place) {
    uvec2 first = 2u * uvec2(block % (SKYLINE_CELLS.x / 2u), block / (SKYLINE_CELLS.x / 2u));
    place = vec2(first + 1u) / vec2(SKYLINE_CELLS);
    return 0.25 * float(bitCount((skyline_row(skyline, first.y) | skyline_row(skyline, first.y + 1u) << 8) >> first.x & 0x303u));
}

// The share of the directions round a place that see the sky, by a filter of three columns and four rows.
float read_skyline(uvec4 skyline, vec2 place) {
    vec2 at = clamp(place, 0.0, 0.9999) * vec2(SKYLINE_CELLS) - vec2(0.0, 0.5);
    float along = fract(at.x), sum = 0.0;
    vec3 weights = vec3(0.5 * (1.0 - along) * (1.0 - along), 0.5 + along * (1.0 - along), 0.5 * along * along);
    uvec3 columns = uvec3(clamp(ivec3(at.x) + ivec3(-1, 0, 1), 0, int(SKYLINE_CELLS.x) - 1));
    for (int step = -1; step <= 2; step++) {
        uint bits = skyline_row(skyline, uint(clamp(int(floor(at.y)) + step, 0, int(SKYLINE_CELLS.y) - 1)));
        sum += 0.25 * (2.0 - abs(fract(at.y) - float(step))) * dot(weights, vec3(uvec3(bits) >> columns & 1u));
    }
    return sum;
}

#endif
