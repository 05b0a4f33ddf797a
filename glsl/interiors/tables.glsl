// The frame's constants, and the tables of rooms and windows.

#ifndef INTERIORS_TABLES
#define INTERIORS_TABLES

#include "common/bindings.glsl"
#include "interiors/layout/frame.glsl"

layout(set = 1, binding = 0, scalar) uniform InteriorConstants { InteriorFrame interiors; };

RECORDS(GpuWindow);
RECORDS(GpuRoom);
RECORDS(GpuRoomKind);
RECORDS(GpuBake);
TABLE(WindowLights, GpuWindowLight);
RECORDS(GpuRoomLight);
MUTABLE_TABLE(MutableWindowLights, GpuWindowLight);
MUTABLE_TABLE(Beyonds, GpuBeyond);

GpuWindow window_at(uint window) {
    return record(GpuWindow, interiors.tables.windows, window);
}

GpuRoom room_at(uint room) {
    return record(GpuRoom, interiors.tables.rooms, room);
}

// `entry` counts the room's own windows.
uint window_of(GpuRoom room, uint entry) {
    return Uints(interiors.tables.room_windows).at[room.first_window + entry];
}

GpuRoomKind kind_of(GpuRoom room) {
    return record(GpuRoomKind, interiors.tables.kinds, room.kind);
}

vec3 size_of(GpuRoom room) {
    return record(GpuRoomKind, interiors.tables.kinds, room.kind).size;
}

vec3 varied_albedo(GpuRoom room, uint variation) {
    return record(GpuRoomKind, interiors.tables.kinds, room.kind).varied_albedos[variation];
}

GpuLight lamp_of(GpuRoomKind kind, uint lamp) {
    return Lights(kind.lamps).at[lamp];
}

GpuBake bake_of(GpuRoom room) {
    return record(GpuBake, interiors.tables.bakes, room.kind);
}

bool is_baked(GpuRoom room) {
    return record(GpuBake, interiors.tables.bakes, room.kind).far.cells.x != 0u;
}

float traced_scale(GpuRoom room) {
    return record(GpuBake, interiors.tables.bakes, room.kind).traced_scale;
}

// A room's light is up to date only if the room is in view.
GpuRoomLight room_light_at(uint room) {
    return record(GpuRoomLight, interiors.view.room_lights, room);
}

GpuWindowLight window_light_at(uint window) {
    return WindowLights(interiors.view.window_lights).at[window];
}

// One of the fields `sunlit`, `sunlit_lines` and `lamp` of that.
#define window_shadows(window, name) WindowLights(interiors.view.window_lights).at[window].name

uint window_passed(uint window) {
    return WindowLights(interiors.view.window_lights).at[window].passed;
}

// The mean cd/m² that a window sees above the horizon, and below it.
mat2x3 window_daylight(uint window) {
    WindowLights lights = WindowLights(interiors.view.window_lights);
    return mat2x3(lights.at[window].sky, lights.at[window].ground) / (DAYLIGHT_STEPS * interiors.exposure);
}

#endif
