// Takes the place of `interiors/tables.glsl`. The fragment fills in its own constants and its room's light.

#ifndef INTERIORS_TABLES
#define INTERIORS_TABLES

#include "common/bindings.glsl"
#include "common/packing.glsl"
#include "interiors/layout/frame.glsl"

// The fields of `InteriorFrame` that the far tiers read.
struct ForwardFrame {
    InteriorCamera camera;
    Sky sky;
    float exposure;
    float hour;
    float seconds;
    vec3 forced_tiers;
    vec2 flat_band;
    vec2 traced_band;
    float grazing_boost;
    float daylight_lift;
    uint features;
    uint debug_view;
};

ForwardFrame interiors;
uint shadow_key;
// One room is shaded at a time. Loading its kind and its bake only once keeps the shader quick to compile.
GpuRoomLight lit_room;
GpuRoomKind lit_kind;
GpuBake lit_bake;

void turn_to(GpuRoom room) {
    lit_kind = element(GpuRoomKind, header.kinds, room.kind);
    lit_bake = element(GpuBake, header.bakes, room.kind);
}

GpuWindow window_at(uint window) {
    return element(GpuWindow, header.windows, window);
}

GpuRoom room_at(uint room) {
    return element(GpuRoom, header.rooms, room);
}

uint window_of(GpuRoom room, uint entry) {
    return load_uint(header.room_windows + room.first_window + entry);
}

// This and the next serve for any room.
vec3 size_of(GpuRoom room) {
    return field(GpuRoomKind, size, header.kinds, room.kind);
}

FarRoom brick_map_of(GpuRoom room) {
    return field(GpuBake, far, header.bakes, room.kind);
}

GpuRoomKind kind_of(GpuRoom room) {
    return lit_kind;
}

vec3 varied_albedo(GpuRoom room, uint variation) {
    return kind_of(room).varied_albedos[variation];
}

GpuLight lamp_of(GpuRoomKind kind, uint lamp) {
    return element(GpuLight, kind.lamps.x, lamp);
}

GpuBake bake_of(GpuRoom room) {
    return lit_bake;
}

float traced_scale(GpuRoom room) {
    return 1.0;
}

bool is_baked(GpuRoom room) {
    return true;
}

GpuRoomLight room_light_at(uint room) {
    return lit_room;
}

#define key_field(window, key, name) field(ForwardKey, name, header.keys, (window) * FORWARD_KEYS + (key) % FORWARD_KEYS)
#define window_shadows(window, name) key_field(window, shadow_key, name)
// Between the two keys on either side of the hour.
#define blended(unpack, window, name) mix(unpack(key_field(window, uint(key_place()), name)), unpack(key_field(window, uint(key_place()) + 1u, name)), fract(key_place()))
#define in_steps(window, name) uvec3(blended(unpack_colour, window, name) * DAYLIGHT_STEPS)

float key_place() {
    return interiors.hour * (float(FORWARD_KEYS) / 24.0);
}

uint window_passed(uint window) {
    return field(ForwardCovering, passed, header.coverings, window);
}

mat2x3 window_daylight(uint window) {
    return mat2x3(blended(unpack_colour, window, sky), blended(unpack_colour, window, ground)) / interiors.exposure;
}

// Without the shadows.
GpuWindowLight window_light_at(uint window) {
    ForwardCovering covering = element(ForwardCovering, header.coverings, window);
    return GpuWindowLight(in_steps(window, sky), in_steps(window, ground), in_steps(window, low_sky), in_steps(window, low_ground),
                          uvec2(ivec2(blended(unpackHalf2x16, window, lean) * DAYLIGHT_STEPS)), uvec2(0u), 0u, covering.low_rays, uint[](0u, 0u, 0u, 0u), covering.passed, covering.diffused,
                          covering.albedo, covering.opening, uvec2(0u), uvec2(0u), window_shadows(window, lamp), uvec2(0u), 0u, 0u);
}

#endif
