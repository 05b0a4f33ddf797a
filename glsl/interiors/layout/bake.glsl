// The baker's working data. Positions are in room space.

#ifndef INTERIORS_LAYOUT_BAKE
#define INTERIORS_LAYOUT_BAKE

#include "interiors/layout/room.glsl"

const uint WALK_STEPS = 8;
const uint SURFEL_POINTS = 4;
const uint BATCHES = 16;
const uint BATCH_LINKS = 16;

// A point that light can reach.
struct SurfacePoint {
    vec3 position;
    uint normal; // octahedral
    uint albedo; // RGB9E5
    float takes_lamplight; // 0 or 1
};

// The surfaces in one cell of the surfels' grid that face along one axis.
struct Surfel {
    vec3 position;
    vec3 normal;
    vec3 albedo;
    float takes_lamplight; // the share of its points that are not prelit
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
    GpuBaseline baseline;
    uvec3 surfel_nodes;
    uint surfel_count;
    Address surfel_counter;
    Address points;
    Address point_keys;  // for each slot (a node and an axis) and quadrant, the key of its best point
    Address slot_surfels; // for each node and axis
    Address node_axes;   // for each node, a bit for each axis that has a surfel
    Address surfels;
    Address links;
    Address direct;
    Address baked_direct; // indexed by term, then surfel, as are the next two
    Address all_direct;
    Address irradiance;
    Address fronts; // by sheet, then texel: metres along the ray of the baselines' camera
};

// In cells. Shifts the grid off the round numbers at which modellers put their surfaces.
const float GRID_OFFSET = 0.00137;

// What a tile shows of the triangles in its box.
const uint SHOWS_SHELL = 0;
const uint SHOWS_FRONTS = 1;
const uint SHOWS_BOTH_SIDES = 2;

// A brick, or what a tile shows through one face.
struct BakeBox {
    vec3 low;
    vec3 high;
    uint face;
    uint shows;
};

struct TileTexel {
    uint light; // RGB9E5, as is the albedo
    uint albedo;
    uint normal; // snorm8 XYZ, then the screens' share of the light
    float weight; // 0 where nothing was found
};

struct BoxArgs {
    Address boxes;
    Address results;
    float flush; // shell within this many metres of a face of the room's box gets no brick
};

struct FlatArgs {
    Address texels;
    uint samples; // a power of two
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
    uvec3 nodes; // one deep for the faces of the shell
    uint first_term;
    uint term_count;
    float filter_metres; // the Gaussian's deviation
};

// One mip level of the baselines' sheets, and the level next to it.
struct SheetArgs {
    Address texels;
    Address coverage;
    Address other_texels;
    Address other_coverage;
    uint side;
    uint has_other;
};

#endif
