// The room whose radiosity is being solved, and its elements.

#ifndef INTERIORS_ELEMENTS
#define INTERIORS_ELEMENTS

#include "interiors/solved_rooms.glsl"

TABLE(Elements, GpuElement);
MUTABLE_TABLE(ElementLights, GpuElementLight);

uint solved_entry; // in the list of unsolved rooms
RoomRay solved;    // only its room is set
GpuRoomLight solved_light;
GpuRadiosity radiosity;

// False past the end of that list.
bool turn_to_entry(uint entry) {
    if (entry >= interior_list_length(LIST_SOLVED)) return false;
    solved_entry = entry;
    solved = unset_ray();
    solved.bay = Unsolved(interiors.view.unsolved).at[entry].room;
    solved.room = room_at(solved.bay);
    solved.size = size_of(solved.room);
    solved_light = room_light_at(solved.bay);
    radiosity = bake_of(solved.room).radiosity;
    return true;
}

GpuElement element_at(uint index) {
    return Elements(radiosity.elements).at[index];
}

#define light_of(element) ElementLights(interiors.view.element_lights).at[solved_entry * MOST_ELEMENTS + (element)]

uvec2 pack_lux(vec3 lux) {
    lux = clamp(lux, -BRIGHTEST, BRIGHTEST);
    return uvec2(packHalf2x16(lux.xy), packHalf2x16(lux.zz));
}

vec3 unpack_lux(uvec2 halves) {
    return vec3(unpackHalf2x16(halves.x), unpackHalf2x16(halves.y).x);
}

// The index of the block of form factors that holds those between these two.
uint block_for(uint receiver, uint sender) {
    return sender / 4u * ((radiosity.count + 3u) / 4u) + receiver / 4u;
}

// For four receivers, and before their scales.
vec4 form_factors_in(uint word) {
    vec4 roots = unpackUnorm4x8(word);
    return roots * roots;
}

bool is_on_front(uint element) {
    return element < radiosity.cells.x * radiosity.cells.y;
}

vec3 cell_size() {
    return solved.size / vec3(radiosity.cells);
}

#endif
