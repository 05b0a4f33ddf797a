// The record that every tier returns and the baker stores.

#ifndef INTERIORS_ROOM_SAMPLE
#define INTERIORS_ROOM_SAMPLE

#include "interiors/layout/room.glsl"

// The point seen, in room space.
struct RoomSample {
    vec3 terms[TERMS]; // its radiance for each light term
    vec3 albedo;
    vec3 normal;
    vec3 position;
    vec3 sun_visibility; // through glass, bars and curtains, and past the furniture
    bool is_furniture;
};

RoomSample black_sample(vec3 position, vec3 normal) {
    const vec3 BLACK = vec3(0.0);
    return RoomSample(vec3[](BLACK, BLACK, BLACK, BLACK), BLACK, normal, position, BLACK, false);
}

bool has_term(uint terms, uint term) {
    return (terms & (1u << term)) != 0u;
}

#endif
