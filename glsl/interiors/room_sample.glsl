// The records that the tiers and the baker share.

#ifndef INTERIORS_ROOM_SAMPLE
#define INTERIORS_ROOM_SAMPLE

#include "interiors/layout/room.glsl"

// What a pixel shows of a room, in four bits. Each mover has a value of its own.
const uint SEEN_SHELL = 0;
const uint SEEN_FURNITURE = 1;
const uint SEEN_MIRROR = 2; // added to either of those, where it may be one
const uint SEEN_PERSON = 4;
const uint SEEN_FIRST_MOVER = 5;

bool is_furniture(uint thing) {
    return thing != SEEN_SHELL && thing != SEEN_SHELL + SEEN_MIRROR;
}

// The bounds are loose, since filtering mixes a mirror with its frame.
uint thing_seen(bool is_furniture, vec3 head_on, float roughness) {
    return uint(is_furniture) + (head_on.g > 0.1 && roughness < 0.4 ? SEEN_MIRROR : 0u);
}

// The point seen, in room space, as a bake stores it.
struct RoomSample {
    vec3 terms[TERMS]; // its radiance for each light term
    float bounced_share; // of the lamps' term
    vec3 albedo;
    vec2 openness; // factors on the coarse irradiance of daylight and of bounced sunlight, for contact shadows
    vec3 normal;
    vec3 position;
    vec3 sun_lux; // through glass, bars and curtains, and past the furniture
    bool is_furniture;
    // The gloss that `terms` and `albedo` leave out, because it changes too much with the view.
    vec3 head_on;
    float roughness;
    uint lamp_visibilities; // 4 bits for each
    vec4 probe_scale;
};

RoomSample black_sample(vec3 position, vec3 normal) {
    const vec3 BLACK = vec3(0.0);
    return RoomSample(vec3[](BLACK, BLACK, BLACK, BLACK), 0.0, BLACK, vec2(1.0), normal, position, BLACK, false, BLACK, 1.0, 0u, vec4(0.0));
}

bool has_term(uint terms, uint term) {
    return (terms & (1u << term)) != 0u;
}

// How a placed room's daylight at one point differs from what is baked. It is costly, so it is found once for a point.
struct Daylight {
    vec2 gains;    // on the sky and the ground of the front
    float lowness; // how far they take the radiance near the horizon, and not the mean
    vec2 of_wall;  // the gains on what the front sends back
    vec4 side_gains;
    vec3 bounced_sun; // lux
    uint solved;      // RGB9E5: the factor that its radiosity solution puts on all that and on bounced lamplight; 0 for none
};

const Daylight AS_BAKED = Daylight(vec2(1.0), 0.0, vec2(1.0), vec4(1.0), vec3(0.0), 0u);

// Where a ray from inside leaves by a window, if nothing is in its way.
struct Exit {
    uint window; // or NONE
    float distance;
    float clear_distance; // ends short of the wall that the window is in, so that the wall casts no shadow
};

const Exit NO_EXIT = Exit(NONE, 1e6, 1e6);

// The path to a point through a window of the sun, or at night of a street lamp, in room space. It ignores
// furniture, which each tier tests in its own way.
struct Sunbeam {
    vec3 to_sun;
    float reach;
    vec3 lux;
};

#endif
