// The frame's constants, and the tables of rooms and windows.

#ifndef INTERIORS_TABLES
#define INTERIORS_TABLES

#include "common/bindings.glsl"
#include "interiors/layout/frame.glsl"

layout(set = 1, binding = 0, scalar) uniform InteriorConstants { InteriorFrame interiors; };

TABLE(Windows, GpuWindow);
TABLE(Rooms, GpuRoom);
TABLE(Kinds, GpuRoomKind);
TABLE(Bakes, GpuBake);
TABLE(WindowLights, GpuWindowLight);
TABLE(RoomLights, GpuRoomLight);
MUTABLE_TABLE(MutableWindowLights, GpuWindowLight);
MUTABLE_TABLE(Beyonds, GpuBeyond);
MUTABLE_TABLE(SeenPoints, GpuSeen);

GpuWindow window_at(uint window) {
    return Windows(interiors.tables.windows).at[window];
}

GpuRoom room_at(uint room) {
    return Rooms(interiors.tables.rooms).at[room];
}

// `entry` counts the room's own windows.
uint window_of(GpuRoom room, uint entry) {
    return Uints(interiors.tables.room_windows).at[room.first_window + entry];
}

GpuRoomKind kind_of(GpuRoom room) {
    return Kinds(interiors.tables.kinds).at[room.kind];
}

vec3 varied_albedo(GpuRoom room, uint variation) {
    return Kinds(interiors.tables.kinds).at[room.kind].varied_albedos[variation];
}

GpuLight lamp_of(GpuRoomKind kind, uint lamp) {
    return Lights(kind.lamps).at[lamp];
}

GpuBake bake_of(GpuRoom room) {
    return Bakes(interiors.tables.bakes).at[room.kind];
}

// A room's light is up to date only if the room is in view.
GpuRoomLight room_light_at(uint room) {
    return RoomLights(interiors.view.room_lights).at[room];
}

// A macro, so that only the fields that are used are loaded.
#define window_light_at(window) WindowLights(interiors.view.window_lights).at[window]

#endif
