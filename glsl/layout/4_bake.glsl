// The baker's working data. Positions are in room space.

#ifndef LAYOUT_BAKE
#define LAYOUT_BAKE

#include "layout/2_room.glsl"

const uint WALK_STEPS = 8;
const uint SURFEL_POINTS = 4;
const uint BATCHES = 16;
const uint BATCH_LINKS = 16;

// A point that light can reach.
struct SurfacePoint {
    vec3 position;
    uint normal; // octahedral
    uint albedo; // RGB9E5
};

// The surfaces in one cell of the light grid that face along one axis.
struct Surfel {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    uint slot;
    uint points[4];
};

// One batch's share of the light that reaches a surfel without a bounce, in lux.
struct DirectLight {
    float sky;
    float ground;
    vec3 baked_lamps;
    vec3 traced_lamps;
    vec3 screens;
    float sun; // for the batch's own sun direction
};

struct BakeJob {
    GpuRoomKind kind;
    GpuBake bake;
    uint surfel_count;
    Address surfel_counter;
    Address points;
    Address point_keys;  // for each slot and quadrant, its best point
    Address slot_surfels; // for each node and axis
    Address node_axes;   // for each node, a bit for each axis that has a surfel
    Address surfels;
    Address links;
    Address direct;
    Address baked_direct; // by term, then surfel, as are the next two
    Address all_direct;
    Address irradiance;
    Address fronts; // by sheet, then texel: metres along the bake ray
};

struct BounceArgs {
    Address outgoing;
    Address next_outgoing;
    uint first_term;
    uint first_link;
    uint link_count;
};

struct VolumeArgs {
    Address texels;
    uvec3 nodes;
    uint first_term;
    uint term_count;
    uint reach; // in nodes of the light grid
};

// One mip level of a stack of sheets, and the level next to it.
struct SheetArgs {
    Address texels;
    Address coverage;
    Address other_texels;
    Address other_coverage;
    uint side;
    uint sheets;
    uint is_shell;
    uint has_other;
};

#endif
