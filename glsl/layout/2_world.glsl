// The placed world. World space is relative to an anchor in the scene's middle. A field called
// `hours` holds the hour at which lamps come on, and for how many they burn.

#ifndef LAYOUT_WORLD
#define LAYOUT_WORLD

#include "layout/2_room.glsl"

// How a triangle is drawn.
const uint COVERAGE_SOLID = 0;
const uint COVERAGE_CUT_OUT = 1;
const uint COVERAGE_BLENDED = 2;
const uint COVERAGES = 3;

// What culling needs to know of a mesh.
struct GpuShape {
    vec3 centre;
    vec3 half_size;
    uint simpler; // or NONE
    float simpler_error;
    uint ends[3]; // of the triangles of each coverage
    uint has_windows;
};

struct GpuInstance {
    vec3 axis_x;
    vec3 axis_y;
    vec3 axis_z;
    vec3 origin;
    uint mesh; // NONE in a free place of the table
    uint first_window;
    vec2 hours;
    vec2 slide;
    vec3 tints[3];
};

// A wall or a roof of a far cell. Its UVs are metres along and up it.
struct GpuHullFace {
    uint cell;
    uint first_pane; // sorted by their left edges
    uint end_pane;
    float widest;
};

struct GpuHullPane {
    vec2 low;
    vec2 high;
    uint window;
};

// A moving car, which rays enter through its inverse pose.
struct GpuVehicle {
    Address structure;
    vec3 centre;
    float radius;
    uint instance;
};

struct GpuWindow {
    uint room;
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

// What a window sees of the outdoors. Rays add to it as whole numbers, whose sum has no order.
struct GpuWindowLight {
    uvec3 sky;    // the mean above the horizon, exposed and times DAYLIGHT_STEPS
    uvec3 ground; // and below it
    uvec3 low_sky; // what the rays under LOW_SKY_SINE gave to `sky`
    uint low_rays; // and how many they are
    vec3 passed;  // the share of light that gets through bars and curtains
    uvec2 sunlit; // a bit for each of 8 x 8 points on the glass
    uint moment;  // for which all this was found; 0 for none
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
    vec2 hours;
    uint id;
    uint first_window; // in the list of rooms' windows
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

struct GpuLamp {
    GpuLight light;
    vec2 hours;
};

// Outdoor lamps, sorted into columns over the ground.
struct LightGrid {
    Address lamps;
    Address starts; // of each column's run in `entries`, and one more
    Address entries;
    vec2 corner;
    float column_size;
    uvec2 columns;
};

// Rays meet the cells round the camera in full detail, and the others as their hulls.
struct DistrictTables {
    Address near_structure;
    Address near_instances; // for each of the structure's, its place in the instance table
    Address far_structure;
    Address resident_cells; // a bit for each cell that is drawn in detail
    vec2 centre;
    float radius; // within which every cell is in `near_structure`
    float top;    // of the tallest hull
};

struct WorldTables {
    Address meshes;
    Address shapes;
    Address instances;
    Address hull_faces;
    Address hull_panes;
    uint hull_instance;
    Address windows;
    Address window_lights;
    Address stale_windows;
    Address rooms;
    Address room_windows;
    Address room_lights;
    Address room_stamps;
    Address seen_rooms;
    Address kinds;
    Address bakes;
};

#endif
