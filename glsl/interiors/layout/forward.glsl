// The tables of the forward shader, which has no buffers. They are one list of words, and a table's place, a texture's
// index and the X of an `Address` are all positions in that list.

#ifndef INTERIORS_LAYOUT_FORWARD
#define INTERIORS_LAYOUT_FORWARD

#include "common/layout/sky.glsl"
#include "interiors/layout/placed.glsl"

// The words in each row of the list's texture.
const uint FORWARD_ROW = 4096;
// The sky is kept for each minute of the day, and the light on each window for each half hour.
const uint FORWARD_MOMENTS = 1440;
const uint FORWARD_KEYS = 48;
// A radiosity solution has a word for each element. Its four bytes are logarithms: of the three gains, from LEAST_GAIN to
// GREATEST_GAIN, and of their weight, over this many stops.
const float FORWARD_WEIGHT_STOPS = 16.0;

// The list starts with this.
struct ForwardHeader {
    uvec2 atlas_size;
    float grazing_boost;
    float daylight_lift;
    vec2 flat_band;
    uint moments;
    uint kinds;
    uint bakes;
    uint rooms;
    uint room_windows;
    uint windows;
    uint coverings; // one for each window
    uint keys;      // FORWARD_KEYS for each window
    uint solutions; // for each room: where its FORWARD_KEYS solutions start, or 0
};

// Where a texture lies in the atlas. Each word has two numbers of 16 bits. The next mip level, if it has any, follows it.
struct ForwardTexture {
    uint corner;
    uint size;
    uint slices; // its layers or its depth, and how many of those stand side by side
};

struct ForwardMoment {
    Sky sky;
    float exposure;
    uint shadow_key; // the nearest key at which the sun is up if it is now, and down if it is not
};

// The part of `GpuWindowLight` that is the same at all hours.
struct ForwardCovering {
    uint low_rays;
    uint passed;
    uint diffused;
    uint albedo;
    uint opening;
};

// The rest of it. Radiance is RGB9E5, and `lean` is two halves; both are pre-exposed.
struct ForwardKey {
    uint sky;
    uint ground;
    uint low_sky;
    uint low_ground;
    uint lean;
    uvec2 sunlit;
    uvec2 sunlit_lines;
    GpuBeam lamp;
};

#endif
