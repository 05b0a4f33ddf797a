// The sun and the outdoor lamps on a surface. The lamps' light is summed without shadows, and one
// lamp is picked for a shadow ray. The ratio of shadowed to unshadowed light is what gets filtered
// (Heitz, Hill and McGuire 2018, "Combining Analytic Direct Illumination and Stochastic Shadows").

#ifndef RENDER_OUTDOOR_LAMPS
#define RENDER_OUTDOOR_LAMPS

#include "interiors/interiors.glsl"
#include "common/lights.glsl"
#include "common/reflectance.glsl"
#include "render/frame.glsl"

TABLE(Lamps, GpuLamp);

const uint LAMP_GRIDS = 2;
// The range of `frame.lights` that counts. Light that is kept for many frames must leave out the headlights.
const uvec2 FIXED_LAMPS = uvec2(0, 1);
const uvec2 MOVING_LAMPS = uvec2(1, LAMP_GRIDS);
const uvec2 ALL_LAMPS = uvec2(0, LAMP_GRIDS);

// The range of `entries` for the column that holds a point.
uvec2 lamps_near(LightGrid grid, vec3 position) {
    vec2 column = floor((position.xz - grid.corner) / grid.column_size);
    if (!(all(greaterThanEqual(column, vec2(0.0))) && all(lessThan(column, vec2(grid.columns))))) return uvec2(0u);
    uint index = uint(column.y) * grid.columns.x + uint(column.x);
    return uvec2(Uints(grid.starts).at[index], Uints(grid.starts).at[index + 1u]);
}

bool has_lamps_near(vec3 position) {
    uvec2 fixed_run = lamps_near(frame.lights[0], position), moving_run = lamps_near(frame.lights[1], position);
    return fixed_run.x != fixed_run.y || moving_run.x != moving_run.y;
}

// The window of KHR_lights_punctual, which ends a lamp's light smoothly at its range.
float range_window(LightGrid grid, uint lamp, vec3 position) {
    vec3 offset = (Lamps(grid.lamps).at[lamp].light.position - position) / Lamps(grid.lamps).at[lamp].light.range;
    return max(1.0 - dot(offset, offset) * dot(offset, offset), 0.0);
}

// A lamp's light at `position` at this hour, without the range window.
Incoming lamp_at(LightGrid grid, uint lamp, vec3 position) {
    GpuLight source = Lamps(grid.lamps).at[lamp].light;
    GpuLight point = source;
    // A patch is no sphere, and has its own limit below.
    if (Lamps(grid.lamps).at[lamp].glowing_patch != NONE) point.radius = 0.0;
    Incoming light = light_at(point, position);
    light.lux *= lamp_level(Lamps(grid.lamps).at[lamp].hours, frame.hour);
    if (Lamps(grid.lamps).at[lamp].glowing_patch != NONE) {
        // On its axis, a disc gives its intensity over the sum of the squares of distance and radius. A patch
        // fills about 70% of its bounding disc. From 40° off the axis it is as bright as a point, unless it is very near.
        float cosine = -dot(light.direction, source.direction), nearness = source.radius / max(light.distance, LAMP_RADIUS);
        float spread = 0.7 * max(2.5 * cosine * cosine - 1.5, smoothstep(0.5, 1.0, nearness));
        light.lux *= dot(Lamps(grid.lamps).at[lamp].lobes, max(vec3(1.0, cosine, -cosine), 0.0)) / (1.0 + spread * nearness * nearness);
    }
    return light;
}

// The cd/m² that the lamps would give a surface if nothing cast a shadow.
vec3 lamplit(Material material, vec3 position, vec3 to_eye) {
    vec3 radiance = vec3(0.0);
    for (uint which = 0u; which < LAMP_GRIDS; which++) {
        LightGrid grid = frame.lights[which];
        uvec2 run = lamps_near(grid, position);
        for (uint entry = run.x; entry < run.y; entry++) {
            uint lamp = Uints(grid.entries).at[entry];
            float window = range_window(grid, lamp, position);
            if (window == 0.0) continue;
            Incoming light = lamp_at(grid, lamp, position);
            radiance += light.lux * window * reflected_share(material, to_eye, light.direction);
        }
    }
    return radiance;
}

vec3 directly_lit(Material material, vec3 position, vec3 to_eye, float sun_visibility, vec3 lamp_visibility) {
    vec3 radiance = interiors.sky.sun_lux * sun_visibility * reflected_share(material, to_eye, interiors.sky.to_sun);
    return lamp_visibility == vec3(0.0) ? radiance : radiance + lamplit(material, position, to_eye) * lamp_visibility;
}

// One lamp that stands for all at a point.
struct LampPick {
    vec3 position;
    float radius;
    vec3 lux;       // its own irradiance
    vec3 total_lux; // that of all the lamps
};

// In place of a random number, this picks the strongest lamp.
const float STRONGEST = -1.0;

// One step of weighted reservoir sampling: each lamp's chance is its share of the luminance. `choice` lies in 0..1.
void offer_lamp(inout LampPick pick, LightGrid grid, uint lamp, vec3 lux, inout float choice) {
    if (!(luminance(lux) > 0.0)) return;
    pick.total_lux += lux;
    if (choice == STRONGEST ? luminance(lux) > luminance(pick.lux) : takes_place(luminance(lux) / luminance(pick.total_lux), choice)) {
        pick = LampPick(Lamps(grid.lamps).at[lamp].light.position, Lamps(grid.lamps).at[lamp].light.radius, lux, pick.total_lux);
    }
}

// Picks among the lamps in range. Any lamp at `left_out` does not count.
LampPick pick_other_lamp(vec3 position, vec3 normal, float choice, uvec2 grids, vec3 left_out) {
    LampPick pick = LampPick(position, 0.0, vec3(0.0), vec3(0.0));
    for (uint which = grids.x; which < grids.y; which++) {
        LightGrid grid = frame.lights[which];
        uvec2 run = lamps_near(grid, position);
        for (uint entry = run.x; entry < run.y; entry++) {
            uint lamp = Uints(grid.entries).at[entry];
            float window = range_window(grid, lamp, position);
            if (window == 0.0 || Lamps(grid.lamps).at[lamp].light.position == left_out) continue;
            Incoming light = lamp_at(grid, lamp, position);
            offer_lamp(pick, grid, lamp, light.lux * window * dot(normal, light.direction), choice);
        }
    }
    return pick;
}

LampPick pick_lamp(vec3 position, vec3 normal, float choice, uvec2 grids) {
    return pick_other_lamp(position, normal, choice, grids, position);
}

// The same for the light that the lamps' ranges cut off, which is estimated from a few of them. Both
// `choices` lie in 0..1.
LampPick pick_distant_lamp(vec3 position, vec3 normal, vec2 choices, uvec2 grids) {
    const uint TRIES = 16; // in each grid
    LampPick pick = LampPick(position, 0.0, vec3(0.0), vec3(0.0));
    for (uint which = grids.x; which < grids.y; which++) {
        LightGrid grid = frame.lights[which];
        uint stride = (grid.lamp_count + TRIES - 1u) / TRIES;
        for (uint lamp = uint(choices.x * float(stride)); lamp < grid.lamp_count; lamp += stride) {
            Incoming light = lamp_at(grid, lamp, position);
            vec3 lux = light.lux * (1.0 - range_window(grid, lamp, position)) * dot(normal, light.direction) * float(stride);
            offer_lamp(pick, grid, lamp, lux, choices.y);
        }
    }
    return pick;
}

// The irradiance of all the lamps, as estimated from a pick that is not in shadow.
vec3 estimated_lux(LampPick pick) {
    return pick.lux * (luminance(pick.total_lux) / max(luminance(pick.lux), 1e-12));
}

#endif
