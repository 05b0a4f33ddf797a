// The frame's pixels: their lists, their rays and the lamps AOV.

#ifndef INTERIORS_PIXELS
#define INTERIORS_PIXELS

#include "interiors/floors.glsl"

uint interior_pixel_index(ivec2 pixel) {
    return uint(pixel.y) * interiors.size.x + uint(pixel.x);
}

// The room that a pixel's window looks into. NONE where the host's image names no window that exists.
uint room_at_pixel(ivec2 pixel) {
    uint window = imageLoad(id_images[interiors.host.window_image], pixel).x;
    return window < interiors.tables.window_count ? record(GpuWindow, interiors.tables.windows, window).room : NONE;
}

// The weights are those of the pixel's window, by which it was listed, whichever bay its ray ends in.
vec3 tiers_at(ivec2 pixel) {
    return room_light_at(room_at_pixel(pixel)).tiers;
}

// The tier that records the point seen.
uint heaviest_tier(vec3 weights) {
    return weights.x >= max(weights.y, weights.z) ? TIER_TRACED : weights.y >= weights.z ? TIER_PARALLAX : TIER_FLAT;
}

vec3 interior_pixel_offset(ivec2 pixel) {
    vec2 from_centre = vec2(pixel) + 0.5 - 0.5 * vec2(interiors.size);
    return interiors.camera.ray_per_x * from_centre.x + interiors.camera.ray_per_y * from_centre.y;
}

// The unit direction of the eye's ray through a pixel, in world space.
vec3 interior_eye_ray(ivec2 pixel) {
    return normalize(interiors.camera.ray_at_centre + interior_pixel_offset(pixel) * float(interiors.camera.is_orthographic == 0u));
}

// Where that ray starts, relative to the eye.
vec3 interior_ray_start(ivec2 pixel) {
    return interior_pixel_offset(pixel) * float(interiors.camera.is_orthographic != 0u);
}

uint interior_list_length(uint list) {
    return Uints(interiors.view.list_counts).at[list];
}

// An entry of a list: a quad's top left pixel, and a bit for each of its pixels that belongs there.
uint pack_quad(ivec2 corner, uint members) {
    return uint(corner.x >> 1 | corner.y >> 1 << 14) | members << 28;
}

ivec2 pixel_in_quad(ivec2 corner, uint member) {
    return corner + ivec2(member & 1u, member >> 1);
}

// Where a list keeps an entry.
uint list_slot(uint list, uint place) {
    uvec2 quads = (interiors.size + 1u) / 2u;
    return list == LIST_PLAIN ? quads.x * quads.y - 1u - place : place;
}

uint quad_threads(uint list) {
    return 4u * interior_list_length(list);
}

// False if this one of the `quad_threads` has no pixel.
bool interior_pixel(uint list, uint thread, out ivec2 pixel) {
    uint entry = thread < quad_threads(list) ? Uints(interiors.view.lists[list]).at[list_slot(list, thread / 4u)] : 0u;
    pixel = pixel_in_quad(2 * ivec2(uvec2(entry, entry >> 14) & 0x3FFFu), thread % 4u);
    return (entry >> 28u + thread % 4u & 1u) != 0u;
}

// The point seen in a room.
struct SeenPoint {
    float distance; // metres from the eye
    uint thing;     // one of the SEEN_ values
};

// The thing takes the distance's lowest bits.
void store_seen(ivec2 pixel, SeenPoint seen) {
    MutableUints(interiors.view.seen).at[interior_pixel_index(pixel)] = floatBitsToUint(seen.distance) + 8u & ~15u | seen.thing;
}

SeenPoint seen_at(ivec2 pixel) {
    uint stored = MutableUints(interiors.view.seen).at[interior_pixel_index(pixel)];
    return SeenPoint(uintBitsToFloat(stored & ~15u), stored & 15u);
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

// Metres from the eye to the glass: as the host has it, or else to the plane of the window.
float pane_distance(ivec2 pixel, uint window_index, vec3 direction) {
    if (interiors.host.pane_distance_image != NONE) return imageLoad(float_images[interiors.host.pane_distance_image], pixel).x;
    GpuWindow window = window_at(window_index);
    GpuRoom room = room_at(window.room);
    vec3 normal = world_direction(room, window.normal), centre = interior_from_eye(room.position) - interior_ray_start(pixel) + world_direction(room, window.centre) * room.scale;
    return max(dot(centre, normal) / min(dot(direction, normal), -1e-6), 1e-4);
}

// The eye's ray at a pixel that shows a window.
RoomRay pixel_room_ray(ivec2 pixel) {
    uint window = imageLoad(id_images[interiors.host.window_image], pixel).x;
    vec3 direction = interior_eye_ray(pixel);
    return enter_window(window, interior_ray_start(pixel) + direction * pane_distance(pixel, window, direction), direction);
}

// A pixel's ray in the bay where it ends, as the pass `bays` has found it.
RoomRay ray_in_last_bay(RoomRay ray, ivec2 pixel) {
    return ray.room.floor == NONE ? ray : ray_in_bay(ray, Beyonds(interiors.view.beyond).at[interior_pixel_index(pixel)].bay);
}

#endif
