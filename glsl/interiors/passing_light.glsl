// The light of lamps that move, which a host may give the windows in view afresh in each frame. The room takes it
// as diffuse.

#ifndef INTERIORS_PASSING_LIGHT
#define INTERIORS_PASSING_LIGHT

#include "interiors/window_light.glsl"

// In world space.
struct SeenWindow {
    uint index;
    vec3 middle;
    vec3 normal;
};

// A thread has one room in view, whose windows `entry` counts. False past its last window, or past the last room.
bool seen_window(uint thread, uint entry, out SeenWindow seen) {
    if (thread >= interior_list_length(LIST_ROOMS)) return false;
    GpuRoom room = room_at(Uints(interiors.view.seen_rooms).at[thread]);
    if (entry >= room.window_count) return false;
    seen.index = window_of(room, entry);
    GpuWindow window = window_at(seen.index);
    seen.middle = world_position(room, window.centre);
    seen.normal = world_direction(room, window.normal);
    return true;
}

// The mean lux on the glass, from lamps above its middle and from those below.
void set_passing_lux(SeenWindow seen, vec3 from_above, vec3 from_below) {
    MutableWindowLights(interiors.view.window_lights).at[seen.index].passing = uvec2(pack_colour(from_above * interiors.exposure), pack_colour(from_below * interiors.exposure));
}

#endif
