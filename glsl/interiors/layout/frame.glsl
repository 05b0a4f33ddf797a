// The constants of one frame of the interiors.

#ifndef INTERIORS_LAYOUT_FRAME
#define INTERIORS_LAYOUT_FRAME

#include "common/layout/sky.glsl"
#include "interiors/layout/placed.glsl"

const uint TIER_TRACED = 0;
const uint TIER_PARALLAX = 1;
const uint TIER_FLAT = 2;
const uint TIERS = 3;

// Passes leave lists of work for later ones. The first are lists of pixels: one for each tier, and these.
const uint LIST_PLAIN = 3;     // traced, but with neither gloss nor motion
const uint LIST_CORNERS = 4;   // in rooms whose windows face several ways
const uint LIST_EXIT_RAYS = 5; // whose rays leave by a second window, for the host to trace on
const uint PIXEL_LISTS = 6;
const uint LIST_ROOMS = 6;     // in view
const uint LIST_WINDOWS = 7;   // whose light is out of date
const uint LISTS = 8;

// There is a launch size for each list, and then this one.
const uint LAUNCH_WINDOW_RAYS = 8;
const uint INTERIOR_LAUNCHES = 9;

const uint BASELINE_CLASSIC = 0;
const uint BASELINE_SINGLE = 1;
const uint BASELINE_DUAL = 2;

const uint FEATURE_SUN_IN_ROOMS = 1;
const uint FEATURE_GLOSS = 2;
const uint FEATURE_SEE_THROUGH = 4;
const uint FEATURE_MOTION = 8;
const uint FEATURE_TIER_COLOURS = 16;
const uint FEATURE_LAMPS_AOV = 32;

// What a pixel sees through a second window of its room.
struct GpuBeyond {
    uint radiance;       // RGB9E5, and exposed
    uint transparency;   // RGB9E5: the share of an exit ray's light that is added
    float distance;      // of that window from the first, in room space
    float outdoor_start; // metres from the eye
};

// The point seen in a room.
struct GpuSeen {
    float distance; // metres from the eye
    uint is_furniture;
};

struct InteriorCamera {
    vec3 eye;
    vec3 eye_residual; // what single precision lost of it
    vec3 ray_at_centre; // not of unit length; the next two are its change for a step of one pixel
    vec3 ray_per_x;
    vec3 ray_per_y;
    float focal_pixels;
    float footprint; // metres that a sample covers, one metre away
};

// What all views share.
struct InteriorTables {
    Address kinds;
    Address bakes;
    Address rooms;
    Address room_windows;
    Address windows;
    uint window_count;
};

// What a view keeps for each window, room and pixel.
struct InteriorView {
    Address window_lights;
    Address stale_windows;
    Address room_lights;
    Address room_stamps;
    Address seen_rooms;
    Address list_counts;
    Address launches;
    Address lists[6];
    Address beyond;
    Address seen;
    Address lamps;
    uint tiers_image; // the sum of the parallax and the traced tier, exposed
};

// The host's inputs and outputs. An image that it leaves out is NONE, and a buffer is 0.
struct InteriorHost {
    uint window_image;
    uint pane_distance_image;
    uint reflection_image;
    uint radiance_image;
    uint distance_image;
    Address visibility;
    vec3 relight_circle; // X, Z and the radius
    vec2 exit_ray_band;  // pixels per metre over which exit rays take over from the sky
};

struct InteriorFrame {
    uvec2 size;
    InteriorCamera camera;
    Sky sky;
    float exposure; // keeps radiance within half precision
    float hour;
    float seconds;
    uint stamp; // differs from frame to frame
    uint epoch; // changes when the windows must be lit again
    vec3 forced_tiers; // all zero to choose by size on screen
    vec2 flat_band;    // pixels per metre
    vec2 traced_band;
    float grazing_boost;
    float daylight_lift;
    float lamps_weight; // of this frame in the lamps AOV
    uint features;
    InteriorTables tables;
    InteriorView view;
    InteriorHost host;
};

#endif
