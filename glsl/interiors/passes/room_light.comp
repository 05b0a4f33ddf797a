#version 460
// Gives each room in view its light and its people, and lists the near ones whose radiosity must be solved.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/people.glsl"
#include "interiors/pixels.glsl"
#include "interiors/room_light.glsl"
#include "interiors/solved_rooms.glsl"

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    uint index = Uints(interiors.view.seen_rooms).at[thread];
    GpuRoom room = room_at(index);
    GpuRoomLight light = light_room(room, 1.0);
    light.people = people_in(room);
    MutableRoomLights lights = MutableRoomLights(interiors.view.room_lights);
    light.solution = keep_solution(index, light, lights.at[index].solution);
    lights.at[index] = light;
}
