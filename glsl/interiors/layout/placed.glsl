// Placed rooms and their windows. World space is relative to the interiors' origin.

#ifndef INTERIORS_LAYOUT_PLACED
#define INTERIORS_LAYOUT_PLACED

#include "interiors/layout/room.glsl"

// A frame or a curtain of this kind is a texture. In place of its colour it has the texture's index; the texels along its
// longer side, negated if it must be flipped to read rightly from outside; and a curtain's transmission.
const uint PICTURE_LAYER = 8;

RECORD GpuWindow {
    uint room;   // NONE in an unused slot of the table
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

// The one outdoor light that shines into a room, as it is at the middle of the room's front.
struct GpuBeam {
    uint direction; // octahedral, towards it in room space
    uint size;      // half precision: 1 over its distance, which is 0 for the sun; and its width in radians
    uint lux;       // RGB9E5, pre-exposed; 0 for no light
};

// What a window sees of the outdoors. Rays add to it in fixed point, so their order does not matter.
struct GpuWindowLight {
    uvec3 sky;    // the mean radiance above the horizon, pre-exposed and times DAYLIGHT_STEPS
    uvec3 ground; // the same below the horizon
    uvec3 low_sky; // the part of `sky` from rays whose elevation's sine is under LOW_SKY_SINE
    uvec3 low_ground; // the part of `ground` from their mirror images
    uvec2 lean;   // signed: the luminances of `sky` and `ground`, with each ray's times its cosine to the window's right
    uvec2 squareness; // the same luminances, with each ray's times its cosine to the window's normal
    uint of_lamps; // the part of the sum of those luminances that outdoor lamps give directly
    uint low_rays; // the number of rays in `low_sky`, and in `low_ground`
    uint skyline[4]; // a bit for each direction of a grid in which it sees the sky; see `skyline.glsl`
    uint passed;  // RGB9E5: the share of light that gets through bars and curtains
    uint diffused; // the part of that which the cloth scatters
    uint albedo;  // RGB9E5: of the window, from within
    uint opening; // the rectangle of it that stands for its bare glass, packed as an aperture
    uvec2 sunlit; // a bit for each of 8 x 8 points on the glass, which sees the sun or else `lamp`
    uvec2 sunlit_lines; // the same for the sun alone, at 32 points along one row of those and along one column
    GpuBeam lamp; // the strongest outdoor lamp while the sun is down
    uvec2 passing; // RGB9E5: the pre-exposed lux of moving lamps in this frame alone, from above and from below
    uint epoch;   // 4 times the epoch in which this record was computed, plus the LIT_ bits; 0 for never
    uint sharing; // see `relighting.glsl`
};

const uint LIT_IN_CIRCLE = 1; // within the host's `relight_circle`
const uint LIT_SHARED = 2;    // by rays that serve several windows
// The epoch grows by this much for each degree that the sun moves.
const uint EPOCHS_PER_DEGREE = 64;
// Light that is so many epochs old is not shown, whatever the budget.
const uint OLDEST_LIGHT = 1024;
// Stale windows are sorted into this many levels of urgency.
const uint URGENCIES = 32;

const float DAYLIGHT_STEPS = 16777216.0;
// A limit on a ray's pre-exposed radiance, which keeps a mean in those steps within 32 bits.
const float BRIGHTEST_RAY = 200.0;
const uint WINDOW_SKY_RAYS = 64;
const float LOW_SKY_SINE = 0.2; // a quarter of the sky's light on a wall comes from lower than this
const uint WINDOW_SUN_RAYS = 128;

RECORD GpuRoom {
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
    uint open_shares;   // unorm8: the share of the front, the left and the right wall that is bare glass
    uvec3 variation;    // RGB9E5: the factor on each class of varied material; 0 for none
    uint floor;         // the first bay of the open-plan floor that it is part of, or NONE
    uvec2 neighbours;   // the bays beyond its left and its right side, or NONE
    uint open_sides;    // snorm16: where those begin, as shares of its half width
};

// A placed room's light and tier weights in this frame. Only the rooms in view are kept up to date.
RECORD GpuRoomLight {
    vec3 weights[4]; // one for each light term
    uint sides[4];   // RGB9E5, pre-exposed: the weights of the side terms
    uint bounce_gain; // RGB9E5: on bounced lamplight, for the glass in the side walls and the room's own colours
    uvec2 low_weights; // RGB9E5, pre-exposed: of the sky and the ground, if each were all as bright as near the horizon
    vec2 lean;         // the share by which the sky and the ground brighten, for each unit of a direction's X
    uint front_by_day;   // RGB9E5, pre-exposed: the radiance of the wall and curtains round the glass, over the whole front
    uint front_by_lamps; // RGB9E5: the same for a weight of 1 on the lamps
    float front_contrast; // by how much the wall's albedo exceeds the front's mean, as a share of that
    uint aperture;   // where the front lets in daylight, and the next where it lets in the beam; see `aperture.glsl`
    uint sunlit_aperture;
    uvec2 side_apertures; // of the left and the right wall
    float aureole_share; // of the sky's light that comes from round the sun
    GpuBeam beam;
    vec3 sun_bounce; // lux of the beam's light let in, spread over the front
    vec3 glow;       // the room's mean radiance from outside, in cd/m²
    vec3 tiers;
    uint terms; // a bit for each light term that is bright enough to fetch
    uint people; // as `people_in` gives them
    uint solution; // as `solved_light.glsl` reads it; 0 for none
};

#endif
