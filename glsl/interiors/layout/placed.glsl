// Placed rooms and their windows. World space is relative to the interiors' origin.

#ifndef INTERIORS_LAYOUT_PLACED
#define INTERIORS_LAYOUT_PLACED

#include "interiors/layout/room.glsl"

struct GpuWindow {
    uint room;   // NONE in a free place of the table
    vec3 centre; // room space, as are the next two
    vec3 normal;
    vec2 size;
    uint frame;
    vec3 frame_colour;
    uint curtain;
    vec3 curtain_colour;
    float opening;
    uint seed;
};

// What a window sees of the outdoors. Rays add to it in fixed point, so their order does not matter.
struct GpuWindowLight {
    uvec3 sky;    // the mean above the horizon, exposed and times DAYLIGHT_STEPS
    uvec3 ground; // and below it
    uvec3 low_sky; // what the rays under LOW_SKY_SINE gave to `sky`
    uint low_rays; // and how many they are
    vec3 passed;  // the share of light that gets through bars and curtains
    uvec2 sunlit; // a bit for each of 8 x 8 points on the glass
    uint epoch;   // in which all this was found; 0 for never
};

const float DAYLIGHT_STEPS = 16777216.0;
const uint WINDOW_SKY_RAYS = 64;
const float LOW_SKY_SINE = 0.2; // a quarter of the sky's light on a wall comes from lower than this
const uint WINDOW_SUN_RAYS = 64;

struct GpuRoom {
    vec3 position;
    float scale;
    vec2 front;   // world X and Z of the way it faces
    float mirror; // 1 or -1
    uint kind;
    vec3 tint;
    vec3 lamp_tint;
    vec2 hours; // as `lamp_level` takes them
    uint id;
    uint first_window; // in `room_windows`
    uint window_count;
    uint faces_several_ways;
    float glazed_share; // glass over the area of the front
};

// A placed room in this frame. Only those in view are kept up to date.
struct GpuRoomLight {
    vec3 weights[4]; // of the terms
    vec3 low_sky;    // the sky's weight if it were all as it is near the horizon
    vec3 sun_bounce; // lux of sunlight let in, spread over the front
    vec3 glow;       // its mean cd/m², as seen from outside
    vec3 tiers;
    uint terms; // a bit for each term that counts
};

#endif
