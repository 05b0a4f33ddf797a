#version 460
// Gives each window that shares rays its leader's light.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/relighting.glsl"

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    GpuRoom room = room_at(Uints(interiors.view.seen_rooms).at[thread]);
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    for (uint entry = 0u; entry < room.window_count; entry++) {
        uint window = window_of(room, entry), leader = leader_of(window).window, epoch = lights.at[window].epoch;
        if (leader == window || epoch == lights.at[leader].epoch) continue;
        GpuWindowLight found = lights.at[leader];
        if (light_age(epoch, interiors.epoch << 2) >= OLDEST_LIGHT) measure_openness(window);
        if (room_at(window_at(leader).room).mirror != room.mirror) found.lean = -found.lean;
        set_found_light(window, found);
        lights.at[window].epoch = found.epoch;
    }
}
