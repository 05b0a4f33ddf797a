#version 460
// Lets the cars' lamps shine into the rooms in view.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/outdoor_lamps.glsl"
#include "render/outdoor_trace.glsl"

// Shadow rays from each window. They start at fixed points, so that a still scene has a still picture.
const uint RAYS = 4;
// Each ray has a column and a row of the glass to itself, as in rotated-grid supersampling.
const uint ROWS[RAYS] = uint[](1u, 3u, 0u, 2u);

void run(uint thread) {
    SeenWindow window;
    for (uint entry = 0u; seen_window(thread, entry, window); entry++) {
        mat2x3 lux = mat2x3(0.0);
        for (uint ray = 0u; ray < RAYS; ray++) {
            vec2 place = (vec2(ray, ROWS[ray]) + 0.5) / float(RAYS);
            vec3 origin = lifted(window_point(window.index, place), window.normal, GLASS_CLEARANCE);
            LampPick pick = pick_lamp(origin, window.normal, place.x, MOVING_LAMPS);
            if (pick.total_lux == vec3(0.0)) continue;
            vec3 found = estimated_lux(pick) * outdoor_visibility(ray_to_lamp(origin, pick.position, pick.radius, vec2(0.0)), WITH_VEHICLES);
            lux[int(pick.position.y < window.middle.y)] += found / float(RAYS);
        }
        if (lux != mat2x3(0.0)) set_passing_lux(window, lux[0], lux[1]);
    }
}
