#version 460
// Gives each room in view its light and its people.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/people.glsl"
#include "interiors/pixels.glsl"
#include "interiors/room_light.glsl"

MUTABLE_TABLE(MutableRoomLights, GpuRoomLight);

void run(uint thread) {
    if (thread >= interior_list_length(LIST_ROOMS)) return;
    uint index = Uints(interiors.view.seen_rooms).at[thread];
    GpuRoom room = room_at(index);
    GpuRoomLight light = light_room(room);
    light.people = people_in(room);
    MutableRoomLights(interiors.view.room_lights).at[index] = light;
}
