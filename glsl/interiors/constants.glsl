// What every pass of the interiors sees: the frame's constants, its tables and its camera.

#ifndef INTERIORS_CONSTANTS
#define INTERIORS_CONSTANTS

#include "common/lights.glsl"
#include "common/packing.glsl"
#include "common/sky.glsl"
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

GpuRoomKind kind_of(GpuRoom room) {
    return Kinds(interiors.tables.kinds).at[room.kind];
}

GpuBake bake_of(GpuRoom room) {
    return Bakes(interiors.tables.bakes).at[room.kind];
}

// A room's light is up to date only if the room is in view.
GpuRoomLight room_light_at(uint room) {
    return RoomLights(interiors.view.room_lights).at[room];
}

bool has_feature(uint feature) {
    return (interiors.features & feature) != 0u;
}

uint interior_pixel_index(ivec2 pixel) {
    return uint(pixel.y) * interiors.size.x + uint(pixel.x);
}

// The room that a pixel's window looks into. NONE where the host's image names no window that exists.
uint room_at_pixel(ivec2 pixel) {
    uint window = imageLoad(id_images[interiors.host.window_image], pixel).x;
    return window < interiors.tables.window_count ? Windows(interiors.tables.windows).at[window].room : NONE;
}

// The unit direction of the eye's ray through a pixel, in world space.
vec3 interior_eye_ray(ivec2 pixel) {
    vec2 from_centre = vec2(pixel) + 0.5 - 0.5 * vec2(interiors.size);
    return normalize(interiors.camera.ray_at_centre + interiors.camera.ray_per_x * from_centre.x + interiors.camera.ray_per_y * from_centre.y);
}

// A world-space point relative to the eye. Large coordinates cancel first, so that rounding does not make the
// picture shake far from the origin.
vec3 interior_from_eye(vec3 world) {
    return (world - interiors.camera.eye) - interiors.camera.eye_residual;
}

uint interior_list_length(uint list) {
    return Uints(interiors.view.list_counts).at[list];
}

// Marks a pixel in a traced list that the parallax tier has also drawn.
const uint ENTRY_IS_SHARED = 0x80000000u;

// The pixel at `place` in a list. False past the end of the list.
bool interior_pixel(uint list, uint place, out ivec2 pixel) {
    if (place >= interior_list_length(list)) return false;
    pixel = unpack_pixel(Uints(interiors.view.lists[list]).at[place]);
    return true;
}

// The factor on a room's lamps at this hour.
vec3 room_lamps(GpuRoom room) {
    return room.lamp_tint * lamp_level(room.hours, interiors.hour);
}

// The mean cd/m² that a window sees above the horizon, and below it.
mat2x3 window_daylight(uint window) {
    WindowLights lights = WindowLights(interiors.view.window_lights);
    return mat2x3(lights.at[window].sky, lights.at[window].ground) / (DAYLIGHT_STEPS * interiors.exposure);
}

// The cd/m² that this gives a white sheet on the window.
vec3 mean_daylight(uint window) {
    return window_daylight(window) * vec2(0.5);
}

// Adds cd/m² due to a room's lamps, as they are before schedule and tint, to the AOV if it is wanted.
void add_to_lamps_aov(ivec2 pixel, vec3 lamps) {
    if (!has_feature(FEATURE_LAMPS_AOV)) return;
    MutableVec3s(interiors.view.lamps).at[interior_pixel_index(pixel)] += lamps * interiors.lamps_weight;
    MutableVec3s(interiors.view.frame_lamps).at[interior_pixel_index(pixel)] += lamps;
}

// All that this frame has added so far.
vec3 lamps_aov_of_frame(ivec2 pixel) {
    return has_feature(FEATURE_LAMPS_AOV) ? MutableVec3s(interiors.view.frame_lamps).at[interior_pixel_index(pixel)] : vec3(0.0);
}

#endif
