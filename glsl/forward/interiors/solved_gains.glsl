// Takes the place of `interiors/solved_gains.glsl`. Each room was solved for every key when it was exported.

#ifndef INTERIORS_SOLVED_GAINS
#define INTERIORS_SOLVED_GAINS

#include "interiors/tables.glsl"

// The first words of `lit_room`'s solutions for the keys on either side of the hour.
uvec2 solved_keys;

// Returns the room's `GpuRoomLight.solution`, which has this weight.
uint turn_to_solution(uint room, float weight) {
    uint first = load_uint(header.solutions + room);
    solved_keys = first + (uint(key_place()) + uvec2(0u, 1u)) % FORWARD_KEYS * lit_bake.radiosity.count;
    return first == 0u ? 0u : uint(weight * float(SOLUTION_WEIGHT));
}

vec4 weighted_gain(uint solution, uint index) {
    vec4 codes = mix(unpack_bytes(load_uint(solved_keys.x + index)), unpack_bytes(load_uint(solved_keys.y + index)), fract(key_place()));
    return vec4(LEAST_GAIN * pow(vec3(GREATEST_GAIN / LEAST_GAIN), codes.rgb), 1.0) * exp2((codes.a - 1.0) * FORWARD_WEIGHT_STOPS);
}

uint by_cell_word(GpuBake bake, uint word) {
    return load_uint(bake.radiosity.by_cell.x + word);
}

#endif
