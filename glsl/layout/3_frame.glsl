// One frame of the world.

#ifndef LAYOUT_FRAME
#define LAYOUT_FRAME

#include "layout/2_world.glsl"

const uint TIER_TRACED = 0;
const uint TIER_PARALLAX = 1;
const uint TIER_FLAT = 2;
const uint TIERS = 3;

// Passes leave lists of work for later ones. The first are of pixels: one for each tier, one for the
// traced pixels that need neither gloss nor motion, and then one for each kind of outdoor ray.
const uint LIST_PLAIN = 3;
const uint LIST_SUN = 4;
const uint LIST_AMBIENT = 5;
const uint LIST_MIRROR = 6;
const uint LIST_BEYOND = 7;
const uint PIXEL_LISTS = 8;
const uint LIST_ROOMS = 8;
const uint LIST_WINDOWS = 9;
const uint LISTS = 10;

// There is a launch size for each list, and then these.
const uint LAUNCH_WINDOW_RAYS = 10;
const uint LAUNCH_OUTDOOR_RAYS = 11;
const uint LAUNCH_CLUSTERS = 12;
const uint LAUNCHES = 13;

// What was in view a frame ago is drawn early, and hides most of the rest.
const uint PHASE_EARLY = 0;
const uint PHASE_LATE = 1;
const uint PHASES = 2;

const uint CLUSTER_TRIANGLES = 32;
const uint TALLY_RADIX = 16;
// The depth pyramid's tiles are 8, 32 and 128 pixels wide.
const uint DEPTH_LEVELS = 3;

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

// Counts, under a tree of their sums.
struct Tally {
    Address counts;
    Address sums;
    uint levels;
    uint level_starts[8];
};

struct GpuCluster {
    uint instance;
    uint first_triangle;
    uint survivors; // a bit for each triangle
};

struct CullTables {
    Address was_seen; // for each instance, as is the next
    Address chosen_meshes;
    Address clusters;
    uint most_clusters;
    Tally cluster_tally;  // by instance
    Tally triangle_tally; // by coverage, then cluster
};

// A triangle that is rasterized.
struct GpuDrawn {
    vec3 corners[3]; // from the eye
    uint instance;
    uint mesh;
    uint triangle;
};

// `VkDrawIndirectCommand`.
struct GpuDraw {
    uint vertex_count;
    uint instance_count;
    uint first_vertex;
    uint first_instance;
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

// The light at a probe: a pixel that sends rays outdoors. Radiance here and in the next is RGB9E5,
// and multiplied by the frame's exposure.
struct GpuProbe {
    uint ambient;         // first its own ray's, and in the end averaged widely
    uint block_ambient;   // averaged over 4 x 4 probes
    float sun_visibility; // negative where the surface faces away
    uint reflected;       // first the ray's direction; NONE where there is no ray
};

// What a probe leaves for the next frame.
struct GpuAmbientMemory {
    uvec2 light; // RGB and the frames that it is the mean of, in half precision; 0 for none
    uint normal; // with the next, its surface's plane, from the eye
    float offset;
};

// What a pixel sees through a second window of its room.
struct GpuBeyond {
    uint radiance;
    uint transparency;
    float distance;      // of that window from the first, in room space
    float outdoor_start; // metres from the eye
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

struct PixelTables {
    Address geometry;
    Address finish;
    Address probes;
    Address beyond;
    Address seen;
    Address lamps;
    Address sum;
    Address facts;
    Address list_counts;
    Address launches;
    Address lists[8];
    Address drawn;
    uint most_drawn;
    Address draws; // by phase, then coverage
    Address farthest_depths[3];
    uint depth_texture;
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
    float hour;
    uint stamp;  // differs from sample to sample
    uint moment; // changes when the windows must be lit again
    Sky sky;
    vec3 forced_tiers; // all zero to choose by size on screen
    vec2 flat_band;    // pixels per metre
    vec2 traced_band;
    float grazing_boost;
    float daylight_lift;
    uint sky_rays;
    uint probe_spacing; // 1 or 2 pixels
    uint features;
    Address vehicles; // those near the camera
    uint vehicle_count;
    LightGrid lights[2]; // fixed and moving
    DistrictTables district;
    WorldTables world;
    CullTables cull;
    PixelTables pixels;
};

// Push constants.

struct DrawArgs {
    uint only_windows;
};

struct AccumulateArgs {
    uint target_image;
    uint samples_before;
};

// The addresses are 0 where there is no such frame.
struct AmbientArgs {
    Camera previous_camera;
    vec3 eye_moved;
    Address earlier;
    Address later;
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
