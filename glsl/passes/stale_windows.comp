#version 460
// Of the rooms in view, lists and clears the windows whose light was found for another moment.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/frame.glsl"

MUTABLE_TABLE(MutableWindowLights, GpuWindowLight);

void run(uint thread) {
    if (thread >= list_length(LIST_ROOMS)) return;
    GpuRoom room = Rooms(frame.world.rooms).at[Uints(frame.world.seen_rooms).at[thread]];
    // A room that comes among the near cells finds awnings and trees before it.
    uint moment = 2u * frame.moment + uint(metres_in_detail(room.position) > 0.0);
    MutableWindowLights lights = MutableWindowLights(frame.world.window_lights);
    for (uint entry = room.first_window; entry < room.first_window + room.window_count; entry++) {
        uint window = Uints(frame.world.room_windows).at[entry];
        if (lights.at[window].moment == moment) continue;
        lights.at[window] = GpuWindowLight(uvec3(0u), uvec3(0u), uvec3(0u), 0u, vec3(0.0), uvec2(0u), moment);
        MutableUints(frame.world.stale_windows).at[atomicAdd(MutableUints(frame.pixels.list_counts).at[LIST_WINDOWS], 1u)] = window;
    }
}
