// The placed world and one frame of it. World space is relative to an anchor in the scene's middle.

#ifndef LAYOUT_FRAME
#define LAYOUT_FRAME

#include "layout/2_room.glsl"

const uint TIER_TRACED = 0;
const uint TIER_PARALLAX = 1;
const uint TIER_FLAT = 2;
const uint TIERS = 3;

const uint BASELINE_CLASSIC = 0;
const uint BASELINE_SINGLE = 1;
const uint BASELINE_DUAL = 2;

const uint FEATURE_SUN_IN_ROOMS = 1;
const uint FEATURE_REFLECTIONS = 2;
const uint FEATURE_SPILL = 4;
const uint FEATURE_SEE_THROUGH = 8;
const uint FEATURE_MOTION = 16;
const uint FEATURE_TIER_COLOURS = 32;
const uint FEATURE_LAMPS_AOV = 64;

struct GpuInstance {
    vec3 axis_x;
    vec3 axis_y;
    vec3 axis_z;
    vec3 origin;
    uint mesh;
    uint first_window;
    float glow; // multiplies its emission
    vec3 tints[3];
};

// An instance that is drawn, at the level of detail chosen for it.
struct GpuDrawn {
    uint instance;
    uint mesh;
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

// What a window sees of the outdoors.
struct GpuWindowLight {
    vec3 sky;         // mean cd/m² above the horizon
    vec3 ground;      // and below it
    vec3 passed;      // the share of light that gets through bars and curtains
    uvec2 sunlit;     // a bit for each of 8 x 8 points on the glass
};

struct GpuRoom {
    vec3 position;
    float scale;
    vec2 front;   // world X and Z of the way it faces
    float mirror; // 1 or -1
    uint kind;
    vec3 tint;
    uint id;
    uint first_window; // in the list of rooms' windows
    uint window_count;
    uint faces_several_ways;
    float glazed_share; // glass over the area of the front
};

// A placed room in this frame.
struct GpuRoomLight {
    vec3 weights[4]; // of the terms
    vec3 sun_bounce; // lux of sunlight let in, spread over the front
    vec3 glow;       // its mean cd/m², as seen from outside
    vec3 tiers;
    uint terms; // a bit for each term that counts
};

struct Sky {
    vec3 to_sun;
    vec3 sun_lux; // facing it
    vec3 zenith;  // cd/m², as are the rest
    vec3 horizon;
    vec3 glow;
    vec3 ground;
    vec3 cloud_lit;
    vec3 cloud_shade;
    vec3 street; // a guess at the light that reaches a wall from all sides, over pi
};

struct Camera {
    vec3 right;
    vec3 up;
    vec3 forward;
    vec2 half_extent; // of the picture, one metre ahead
};

// Outdoor lights, sorted into columns over the ground.
struct LightGrid {
    Address lights;
    Address starts; // of each cell's run in `entries`, and one more
    Address entries;
    vec2 corner;
    float cell_size;
    uvec2 cells;
};

struct GpuGeometry {
    float distance; // metres from the eye; 0 for sky
    uint window;    // or NONE
    uint normal;    // octahedral, of the face
};

struct GpuFinish {
    uint normal; // octahedral
    uint albedo; // RGB9E5, as is the next
    uint emission;
    uint roughness_metallic; // two 16-bit fractions
};

// Radiance here is RGB9E5, and multiplied by the frame's exposure.
struct GpuOutdoorLight {
    uint ambient;
    float sun_visibility;
    uint reflected;
    uint beyond;           // seen through a second window of the room
    float beyond_distance; // of that window from the first, in room space
};

// The point seen in a room.
struct GpuSeen {
    float distance; // metres from the eye
    uint is_furniture;
};

// What the AOVs are made from.
struct GpuPixelFacts {
    float distance;
    uint room_id;
    uint tiers; // 8 bits for each weight, then FACT_ bits
};

const uint FACT_PANE = 0x01000000;
const uint FACT_GLASS = 0x02000000;
const uint FACT_FURNITURE = 0x04000000;

struct WorldTables {
    Address structure;
    Address meshes;
    Address instances;
    Address windows;
    Address window_lights;
    Address rooms;
    Address room_windows;
    Address room_lamps; // the colour of each room's lamps at this hour
    Address room_lights;
    Address kinds;
    Address bakes;
};

struct PixelTables {
    Address geometry;
    Address finish;
    Address outdoor_light;
    Address seen;
    Address lamps;
    Address sum;
    Address facts;
    Address tier_counts;
    Address tier_launches;
    Address tier_pixels[3];
    uint visibility_image;
    uint interior_image;
    uint radiance_image;
};

struct Frame {
    uvec2 size;
    vec2 jitter; // pixels
    vec3 eye;
    vec3 eye_residual; // what single precision lost of it
    Camera camera;
    float focal_pixels;
    float footprint; // metres that a sample covers, one metre away
    uint sample_index;
    float sample_weight;
    float exposure; // keeps radiance within half precision
    float seconds;
    Sky sky;
    vec3 forced_tiers; // all zero to choose by size on screen
    vec2 flat_band;    // pixels per metre
    vec2 traced_band;
    float grazing_boost;
    float daylight_lift;
    uint sky_rays;
    uint features;
    Address drawn;
    LightGrid lights;
    WorldTables world;
    PixelTables pixels;
};

// Push constants.

struct DrawArgs {
    uint first_triangle;
};

struct AccumulateArgs {
    uint target_image;
    uint samples_before;
};

struct TaaArgs {
    Camera previous_camera;
    vec3 eye_moved;
    uint has_history;
    uint history_texture;
    uint target_image;
};

struct BloomArgs {
    uint source_texture;
    uint target_image;
    uvec2 size;
    float source_share; // of the result; the rest is what the target held
};

struct ToneArgs {
    uint picture_image;
    uint bloom_texture;
    uint target_image;
    float exposure;
    float bloom;
};

#endif
