// The coarse radiosity system of a kind of room, and its solutions for placed rooms. Positions are in room space.

#ifndef INTERIORS_LAYOUT_RADIOSITY
#define INTERIORS_LAYOUT_RADIOSITY

#include "common/layout/mesh.glsl"

const uint MOST_ELEMENTS = 1024;
// Each element finds the sun at this many points.
const uint ELEMENT_SITES = 16;
// A site's place has this many steps across the room.
const uint SITE_STEPS = 1023;
// Of an element's albedo, this much is taken to be a dielectric's gloss.
const float ELEMENT_GLOSS = 0.04;
// The senders are padded to a multiple of this, so that a thread can load as many form factors at once.
const uint SENDERS_AT_ONCE = 16;
// So many threads share the work on an element, since the frame waits for a room however few are solved.
const uint ELEMENT_SLICES = 4;
// The bounces after these are taken to fade as the last did.
const uint SOLVED_BOUNCES = 5;
// The most rooms that have a solution in one frame.
const uint SOLVED_ROOMS = 256;
// A room's solution fades in from this many pixels per metre to twice as many.
const float SOLVED_FROM = 10.0;
// `GpuRoomLight.solution` has the slot above these bits, and in them the weight with which the solution fades in.
const uint SOLUTION_WEIGHT = 0xFFFF;
const uint SOLUTION_SLOT_SHIFT = 16;
// A solution changes the ambient light by a factor between these.
const float LEAST_GAIN = 0.1;
const float GREATEST_GAIN = 8.0;

// The surfaces in one cell of a grid that face along one axis. Colours are RGB9E5, and all are means over its area.
struct GpuElement {
    vec3 centre;
    uint normal; // octahedral
    uint albedo;
    float roughness;
    uint varied[3];   // the part of `albedo` that each class of varied material gives
    uint daylight[6]; // the baked lux of the sky, the ground and the side terms
    uint lamps;       // the baked lux of the lamps' term
    uint bounced_lamps;
    float sun_factor; // as in `GpuCacheExtras`
    float form_factor_scale;
    float bounce_gain; // makes the elements bounce as much daylight to it as the texels do
};

struct GpuElementSite {
    uint place; // 10 bits for each axis; the last 2 are its class of varied material, or 3
    uint normal;
    uint albedo;
};

// The elements of the front come first, row by row from the bottom left, and then those of the side walls.
struct GpuRadiosity {
    Address elements; // 0 for a kind that has none
    Address sites;
    // Blocks of four words: one for each of four senders, with a byte for each of four receivers. The receivers' blocks lie
    // side by side. As a unorm8, squared and times the receiver's `form_factor_scale`, a byte is the form factor.
    Address form_factors;
    Address by_cell; // 16 bits for each face and cell: the element that stands for them
    uvec3 cells;
    uint count;
    uint wall_count; // of the front and the side walls
};

// Says whose solution a slot holds. It stays there until another room needs the slot.
struct GpuSolution {
    uint room;
    uint signature; // a hash of the light for which it was solved
    uint stamp;     // of the last frame that used it
};

// A room that must be solved in this frame.
struct GpuUnsolved {
    uint room;
    uint signature;
    uint slot; // NONE until it has one
};

// An element of a room that is being solved. Light is pre-exposed, and in lux. The change in lamplight may be below
// zero, so the last two are three halves each.
struct GpuElementLight {
    uint albedo; // RGB9E5
    uint beam;   // RGB9E5: what falls on it, of which its gloss takes a part
    uvec2 received;
    uvec2 sent[2]; // for the even bounces, and the odd ones
};

#endif
