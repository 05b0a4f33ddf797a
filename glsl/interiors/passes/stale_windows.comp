#version 460
// Of the rooms in view, lists and clears the windows whose light is out of date.
// It also clears the last frame's light from moving lamps.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/pixels.glsl"

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    GpuRoom room = room_at(Uints(interiors.view.seen_rooms).at[thread]);
    // Inside the circle the host's rays meet finer geometry, such as awnings and trees.
    vec3 circle = interiors.host.relight_circle;
    uint epoch = 2u * interiors.epoch + uint(distance(room.position.xz, circle.xy) < circle.z);
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    for (uint entry = 0u; entry < room.window_count; entry++) {
        uint window = window_of(room, entry);
        if (lights.at[window].passing != uvec2(0u)) lights.at[window].passing = uvec2(0u);
        if (lights.at[window].epoch == epoch) continue;
        lights.at[window] = GpuWindowLight(uvec3(0u), uvec3(0u), uvec3(0u), uvec3(0u), uvec2(0u), 0u, 0u, 0u, 0u, uvec2(0u), uvec2(0u), GpuBeam(0u, 0u, 0u), uvec2(0u), epoch);
        MutableUints(interiors.view.stale_windows).at[atomicAdd(MutableUints(interiors.view.list_counts).at[LIST_WINDOWS], 1u)] = window;
    }
}
