// The outdoor world. World space is relative to an anchor in the scene's middle. A field called
// `hours` holds the hour at which lamps come on, and for how many they burn.

#ifndef RENDER_LAYOUT_WORLD
#define RENDER_LAYOUT_WORLD

#include "common/layout/mesh.glsl"

// How a triangle is rasterized. Blended ones are not: rays find them.
const uint COVERAGE_SOLID = 0;
const uint COVERAGE_CUT_OUT = 1;
const uint COVERAGES = 2;

// What culling needs to know of a mesh.
struct GpuShape {
    vec3 centre;
    vec3 half_size;
    uint next_lod;        // the next coarser mesh, or NONE
    float next_lod_error; // the size of the largest detail that it lacks
    uint ends[2]; // of the triangles of each coverage
    uint has_windows;
};

RECORD GpuInstance {
    vec3 axis_x;
    vec3 axis_y;
    vec3 axis_z;
    vec3 origin;
    uint mesh; // NONE in an unused slot of the table
    uint first_window;
    vec2 hours;
    vec2 slide;
    vec3 tints[3];
};

// A wall or a roof of the HLOD proxy. Its UVs are metres along and up it.
struct GpuProxyFace {
    uint cell;
    uint first_pane; // sorted by their left edges
    uint end_pane;
    float widest;
};

struct GpuProxyPane {
    vec2 low;
    vec2 high;
    uint window;
};

// A moving car, which rays enter through its inverse pose.
struct GpuVehicle {
    Address tlas;
    vec3 centre;
    float radius;
    uint instance;
};

// Where a vehicle was a frame ago. It stands upright.
struct GpuEarlierPose {
    vec3 axis_x;
    vec3 axis_z;
    vec3 origin;
};

// A lamp, or a patch of emissive surface that stands in for one.
struct GpuLamp {
    GpuLight light;
    vec2 hours;
    uint glowing_patch; // or NONE
    uint instance;      // of the patch
    // A patch's intensity, as shares of `light.candela`: all round, along `light.direction`, and against it.
    vec3 lobes;
};

// A patch of an emissive surface, for sampling points on it.
struct GpuEmissivePatch {
    uint first_piece;
    uint piece_count;
};

// A triangle within one of a mesh's.
struct GpuEmissivePiece {
    uint triangle;
    vec2 corners[3];        // barycentrics
    float cumulative_share; // of its patch's samples, up to and including its own
};

// Outdoor lamps, sorted into columns over the ground.
struct LightGrid {
    Address lamps;
    uint lamp_count;
    Address starts; // of each column's run in `entries`, and one more
    Address entries;
    vec2 corner;
    float column_size;
    uvec2 columns;
};

// A room with more lamps than this throws no pools, since theirs would blur into each other.
const uint MOST_POOLED_LAMPS = 12;

// The light of one of a room's lamps through one of its windows. It is in world space but for `lamp`.
struct GpuPool {
    vec3 apex;   // where the lamp is
    vec3 centre; // of the window
    vec2 normal; // X and Z
    vec2 half_size;
    vec2 hours;
    uint window;
    GpuLight lamp;
};

// The pools near the camera, sorted into cubic cells. It has no cells if there are none.
struct PoolGrid {
    Address pools;
    Address starts; // of each cell's run in `entries`, and one more
    Address entries;
    vec3 corner;
    float cell_size;
    uvec3 cells;
    float top;   // no window with its middle above this throws a pool
    float reach; // metres from its window at which a pool ends; beyond that, its light is taken as diffuse
};

// Rays that start this many metres from the edge of the near cells, or nearer, meet only the HLOD proxy.
const float DETAIL_MARGIN = 25.0;

// Rays meet the cells round the camera in full detail, and the others as their HLOD proxies.
struct DistrictTables {
    Address near_tlas;
    Address near_instances; // for each instance of that TLAS, its place in the instance table
    Address far_tlas;
    Address resident_cells; // a bit for each cell that is drawn in detail
    vec2 centre;
    float radius; // within which every cell is in `near_tlas`
    float top;    // of the tallest proxy
};

// Metres above the street lamps from which the eye sees their glow.
const float LOWEST_GLOW = 15.0;

// All the street lamps of a city, cell by cell. It has no cells if there is no city.
struct StreetLamps {
    Address positions;
    Address starts; // of each cell's run in `positions`, and one more
    vec2 corner;
    vec2 pitch;
    uvec2 cells;
    vec3 candela;
    float height;
};

struct WorldTables {
    Address meshes;
    Address shapes;
    Address instances;
    Address proxy_faces;
    Address proxy_panes;
    Address patches;
    Address patch_pieces;
    StreetLamps street_lamps;
    uint proxy_instance;
    uint has_clear; // whether any triangle has TAG_CLEAR
};

#endif
