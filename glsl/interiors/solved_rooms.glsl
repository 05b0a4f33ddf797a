// Which rooms get a radiosity solution in this frame, and where it is kept.

#ifndef INTERIORS_SOLVED_ROOMS
#define INTERIORS_SOLVED_ROOMS

#include "interiors/hand_over.glsl"
#include "interiors/inside.glsl"
#include "interiors/solved_light.glsl"

MUTABLE_TABLE(Solutions, GpuSolution);
MUTABLE_TABLE(Unsolved, GpuUnsolved);
MUTABLE_TABLE(MutableRoomLights, GpuRoomLight);

// A larger room counts as one of this size, so that the nearest do not crowd out all the rest.
const float LARGEST_COUNTED = 16.0 * SOLVED_FROM;

bool can_be_solved(GpuRoom room) {
    return has_feature(FEATURE_RADIOSITY) && bake_of(room).radiosity.count != 0u;
}

// A room's pixels per metre, or 0 if it wants no solution. The one that the eye is in fills the picture, however far its front is.
float size_to_solve(uint index) {
    GpuRoom room = room_at(index);
    float size = index == eye_room() ? LARGEST_COUNTED : min(sizes_on_screen(room, size_of(room)).x, LARGEST_COUNTED);
    return size > SOLVED_FROM && can_be_solved(room) ? size : 0.0;
}

// Every room in view is counted once, before any takes a slot.
void count_to_solve(uint index) {
    uint size = uint(ceil(size_to_solve(index)));
    if (size != 0u) atomicAdd(MutableUints(interiors.view.list_counts).at[SIZES_TO_SOLVE], size);
}

// What the solution depends on. Screens and moving lamps are no part of it, or it would be solved in every frame.
uint signature_of(GpuRoom room, GpuRoomLight light) {
    uint signature = hash(hash(interiors.epoch, bake_of(room).far.cell_table.x), hash(light.beam.lux, light.people));
    signature = hash(signature, hash(floatBitsToUint(interiors.daylight_lift), floatBitsToUint(luminance(light.weights[TERM_LAMPS]))));
    for (uint entry = 0u; entry < room.window_count; entry++) {
        GpuWindowLight seen = window_light_at(window_of(room, entry));
        signature = hash(hash(signature, seen.epoch), hash(seen.sky.y, seen.ground.y));
    }
    return signature;
}

// No more than SOLVED_ROOMS have a weight above zero, so none goes without a slot, whatever order they come in.
float solution_weight(uint index) {
    uint sizes = Uints(interiors.view.list_counts).at[SIZES_TO_SOLVE];
    // Rooms that a host has listed by itself have no size on screen.
    if (sizes == NONE) return float(can_be_solved(room_at(index)) && interior_list_length(LIST_ROOMS) <= SOLVED_ROOMS);
    return band(max(SOLVED_FROM, float(sizes) / float(SOLVED_ROOMS)) * vec2(1.0, 2.0), max(size_to_solve(index), 1e-9));
}

// Returns the room's `GpuRoomLight.solution`, and lists the room if that is out of date. `last` is the one that it had
// when it was last in view.
uint keep_solution(uint index, GpuRoomLight light, uint last) {
    uint weight = uint(solution_weight(index) * float(SOLUTION_WEIGHT));
    if (weight == 0u) return 0u;
    uint slot = last >> SOLUTION_SLOT_SHIFT, signature = signature_of(room_at(index), light);
    Solutions solutions = Solutions(interiors.view.solutions);
    bool has_slot = last != 0u && solutions.at[slot].room == index;
    if (has_slot) solutions.at[slot].stamp = interiors.stamp;
    if (!has_slot || solutions.at[slot].signature != signature) {
        uint entry = atomicAdd(MutableUints(interiors.view.list_counts).at[LIST_SOLVED], 1u);
        Unsolved(interiors.view.unsolved).at[entry] = GpuUnsolved(index, signature, has_slot ? slot : NONE);
    }
    return slot << SOLUTION_SLOT_SHIFT | weight;
}

// Gives a listed room its slot, once all the others have kept theirs.
void take_slot(uint entry) {
    GpuUnsolved unsolved = Unsolved(interiors.view.unsolved).at[entry];
    Solutions solutions = Solutions(interiors.view.solutions);
    // Rooms that take turns in view, as at the edge of a jittered picture, thus soon have different slots.
    uint first = hash(unsolved.room, interiors.stamp), slot = unsolved.slot;
    for (uint tried = 0u; slot == NONE && tried < SOLVED_ROOMS; tried++) {
        uint next = (first + tried) % SOLVED_ROOMS;
        if (atomicExchange(solutions.at[next].stamp, interiors.stamp) != interiors.stamp) slot = next;
    }
    slot %= SOLVED_ROOMS;
    solutions.at[slot].room = unsolved.room;
    solutions.at[slot].signature = unsolved.signature;
    Unsolved(interiors.view.unsolved).at[entry].slot = slot;
    MutableRoomLights lights = MutableRoomLights(interiors.view.room_lights);
    lights.at[unsolved.room].solution = slot << SOLUTION_SLOT_SHIFT | lights.at[unsolved.room].solution & SOLUTION_WEIGHT;
}

#endif
