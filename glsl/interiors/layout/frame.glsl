// The constants of one frame of the interiors.

#ifndef INTERIORS_LAYOUT_FRAME
#define INTERIORS_LAYOUT_FRAME

#include "common/layout/sky.glsl"
#include "interiors/layout/placed.glsl"

const uint TIER_TRACED = 0;
const uint TIER_PARALLAX = 1;
const uint TIER_FLAT = 2;
const uint TIERS = 3;

// Passes build work lists for later passes. The first five hold quads of 2 x 2 pixels, and lists 0 to 2 are each tier's.
const uint LIST_PLAIN = 3;      // traced pixels that need neither layered materials nor motion; it fills list 0's memory from the end
const uint LIST_OPEN_SIDES = 4; // pixels of rooms with windows or other bays at their sides
const uint QUAD_LISTS = 5;
const uint LIST_EXIT_RAYS = 5; // pixels whose rays leave by a second window, for the host to trace on
const uint LIST_ROOMS = 6;     // the rooms in view
const uint LIST_WINDOWS = 7;   // the windows whose light is out of date
const uint LIST_SOLVED = 8;    // the rooms whose radiosity must be solved
// Their lengths are followed by the sum of the sizes of the rooms that want a radiosity solution, and by a sum for each of the URGENCIES.
const uint SIZES_TO_SOLVE = 9;
const uint FIRST_URGENCY = 10;

// Each list has an indirect launch size at its own index, and these follow.
const uint LAUNCH_WINDOW_RAYS = 9;
const uint LAUNCH_MIRROR_RAYS = 10;
const uint LAUNCH_ELEMENT_SLICES = 11;
const uint INTERIOR_LAUNCHES = 12;

const uint BASELINE_CLASSIC = 0;
const uint BASELINE_SINGLE = 1;
const uint BASELINE_DUAL = 2;
const uint BASELINE_RASTER = 3;

// What is shown in place of the picture. The light terms come first, in their own order.
const uint DEBUG_SKY = 0;
const uint DEBUG_GROUND = 1;
const uint DEBUG_LAMPS = 2;
const uint DEBUG_SCREENS = 3;
const uint DEBUG_SUN = 4;
const uint DEBUG_OFF = 5;
const uint DEBUG_DEPTH = 6; // this and the rest are colours for the display, and not light
const uint DEBUG_NORMALS = 7;
const uint DEBUG_ALBEDO = 8;
const uint DEBUG_STEPS = 9;

const uint FEATURE_SUN_IN_ROOMS = 1;
const uint FEATURE_GLOSS = 2;
const uint FEATURE_SEE_THROUGH = 4;
const uint FEATURE_MOTION = 8;
const uint FEATURE_TIER_COLOURS = 16;
const uint FEATURE_LAMPS_AOV = 32;
const uint FEATURE_MIRROR_RAYS = 64;
const uint FEATURE_PEOPLE = 128;
const uint FEATURE_RADIOSITY = 256;

// What a pixel sees through a second window of its room.
struct GpuBeyond {
    uint radiance;       // RGB9E5, pre-exposed
    uint transparency;   // RGB9E5: the share of an exit ray's light that is added
    float distance;      // from the first window to the second, in room space
    uint bay;            // for any pixel that looks into an open-plan floor: the bay in which its ray ends
};

// A reflection that leaves a room. It takes the place of its pixel's `GpuBeyond`, which is no longer needed.
struct GpuMirrorRay {
    uint place;     // which of the room's windows, in the high 12 bits, and where on it, in two fractions of 10
    uint direction; // octahedral, in room space
    uint share;     // RGB9E5: of the light that it finds; 0 for no ray
    uint bay;       // the room
};

struct InteriorCamera {
    vec3 eye;
    vec3 eye_residual; // the rounding error of `eye` in single precision
    vec3 ray_at_centre; // not of unit length; the next two are its change for a step of one pixel
    vec3 ray_per_x;
    vec3 ray_per_y;
    float focal_pixels; // pixels for each metre, one metre away
    float footprint; // metres that a sample covers there
    uint is_orthographic; // if so, a step of one pixel moves the ray's start, and not its direction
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

// One cluster of one placed room, with all that its vertices need.
struct GpuClusterInstance {
    Address indices;
    Address vertices;
    uint room;
    uint first_triangle;
    uint counts; // its triangles in the low byte, its mesh in the next, and whether it has cut-outs above those
};

// Each array has an entry for each layer.
struct RasterView {
    vec3 clip_from_eye[3]; // columns, from a world-space offset to clip space's X, Y and W
    Address instances;
    Address draws;         // a VkDrawIndirectCommand for each layer
    uint first_instances[2];
    uint capacities[2];
    uint ids[2];           // storage images: the instance times ROOM_CLUSTER_TRIANGLES, plus the triangle
    uint depths[2];        // textures
};

// What a view keeps for each window, room and pixel.
struct InteriorView {
    Address window_lights;
    Address stale_windows;
    Address room_lights;
    Address solutions;
    Address solved_gains; // two words for each of their elements
    Address unsolved;
    Address element_lights; // for each of their elements
    Address wall_nodes;     // see `wall_light.glsl`
    Address room_stamps;
    Address seen_rooms;
    Address kind_sizes; // for each kind: the most pixels per metre of its rooms in view
    Address list_counts;
    Address launches;
    Address lists[5];
    Address beyond;
    Address seen; // as `store_seen` packs it; until the tiers run, the list of exit rays
    Address lamps;
    Address frame_lamps; // what this frame has added to `lamps`, before its weight
    uint tiers_image;    // the sum of the parallax and the traced tier, pre-exposed; alpha is people's shadow on the curtain
};

// The host's inputs and outputs. An image that it leaves out is NONE, and a buffer is 0.
struct InteriorHost {
    uint window_image;
    uint pane_distance_image;
    uint reflection_image;
    uint radiance_image;
    uint distance_image;
    Address visibility;
    vec3 relight_circle; // world X, Z and radius; a room's windows are lit again when it enters or leaves
    uint relight_budget; // the windows that may be lit again in a frame, or 0 for all
    vec2 exit_ray_band;  // pixels per metre over which exit rays take over from the sky
    uint eye_window;     // the nearest window of the room that the eye is in, or NONE
};

struct InteriorFrame {
    uvec2 size;
    InteriorCamera camera;
    Sky sky;
    float exposure; // keeps radiance within half precision
    float hour;
    float seconds;
    uint stamp; // differs from frame to frame
    uint epoch; // grows as the windows' light goes out of date
    vec3 forced_tiers; // all zero to choose by size on screen
    vec2 flat_band;    // pixels per metre
    vec2 traced_band;
    float grazing_boost;
    float daylight_lift;
    float lamps_weight; // this frame's weight in the lamps AOV
    uint features;
    uint debug_view;
    uint zero; // which no compiler knows; see `reload_records`
    InteriorTables tables;
    InteriorView view;
    InteriorHost host;
    RasterView raster;
};

#endif
