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
GpuRoomLight lit_room;

GpuWindow window_at(uint window) {
    return element(GpuWindow, header.windows, window);
}

GpuRoom room_at(uint room) {
    return element(GpuRoom, header.rooms, room);
}

uint window_of(GpuRoom room, uint entry) {
    return load_uint(header.room_windows + room.first_window + entry);
}

GpuRoomKind kind_of(GpuRoom room) {
    return element(GpuRoomKind, header.kinds, room.kind);
}

vec3 varied_albedo(GpuRoom room, uint variation) {
    return kind_of(room).varied_albedos[variation];
}

GpuLight lamp_of(GpuRoomKind kind, uint lamp) {
    return element(GpuLight, kind.lamps.x, lamp);
}

GpuBake bake_of(GpuRoom room) {
    return element(GpuBake, header.bakes, room.kind);
}

// Only one room is lit at a time.
GpuRoomLight room_light_at(uint room) {
    return lit_room;
}

ForwardKey key_of(uint window, uint key) {
    return element(ForwardKey, header.keys, window * FORWARD_KEYS + key % FORWARD_KEYS);
}

uvec3 steps_between(uint earlier, uint later, float share) {
    return uvec3(mix(unpack_colour(earlier), unpack_colour(later), share) * DAYLIGHT_STEPS);
}

GpuWindowLight window_light_at(uint window) {
    float place = interiors.hour * (float(FORWARD_KEYS) / 24.0), share = fract(place);
    ForwardKey earlier = key_of(window, uint(place)), later = key_of(window, uint(place) + 1u), shadows = key_of(window, shadow_key);
    ForwardCovering covering = element(ForwardCovering, header.coverings, window);
    return GpuWindowLight(steps_between(earlier.sky, later.sky, share), steps_between(earlier.ground, later.ground, share),
                          steps_between(earlier.low_sky, later.low_sky, share), steps_between(earlier.low_ground, later.low_ground, share),
                          uvec2(ivec2(mix(unpackHalf2x16(earlier.lean), unpackHalf2x16(later.lean), share) * DAYLIGHT_STEPS)),
                          covering.low_rays, covering.passed, covering.diffused, covering.albedo, shadows.sunlit, shadows.sunlit_lines, shadows.lamp, 0u);
}

#endif
