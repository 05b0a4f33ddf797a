// The baker's working data. Positions are in room space.

#ifndef INTERIORS_LAYOUT_BAKE
#define INTERIORS_LAYOUT_BAKE

#include "interiors/layout/room.glsl"

const uint WALK_STEPS = 8;
// A texel's batches run side by side, and at each step their rays point about the same way.
const uint BATCHES = 8;
const uint BATCH_LINKS = 32;

// A link is a cosine-weighted ray. Its low bits are the texel that it hit, or one of the two codes. Above them
// are two signed fields of 6 bits: its slope along the chart's axes, in eighths.
const uint LINK_TARGET = 0x000FFFFF;
const uint LINK_FRONT = 0x000FF000; // plus twice the cell of the radiosity grid by which it left, plus 1 if it went down
const uint LINK_LOST = 0x000FFFFF; // it hit a side that has no texels

// The point of a chart that stands for a texel.
struct TexelSite {
    uint mesh; // NONE for a texel that is nowhere near the chart's triangles
    uint triangle;
    vec2 barycentrics;
    uint is_back;
    vec2 offset;  // from the texel to the point, in texels
    vec2 spacing; // metres
    uint edges;   // a clip word that closes the sides with no neighbour
};

// Where a texel's rays start.
struct TexelPoint {
    vec3 position;
    vec3 normal; // zero for a texel with no site
    vec3 face_normal;
    vec3 axis_u; // the step along the surface for a metre of the chart's first coordinate
    vec3 axis_v;
    vec2 spread; // metres along each axis over which direct light is averaged
    uint clip;   // NONE if the texel is hidden
};

// What a texel does with light. A link passes a clear surface as often as its least channel would, so
// these are per link that stops.
struct TexelPaint {
    vec3 reflected;
    vec3 back;     // diffuse transmittance
    vec3 stained;  // what goes straight on beyond the least channel
    vec3 emission; // cd/m²
    float stops;   // the share of links that stop
    float roughness; // of its strongest lobe
    uint tag;
    uint variation; // its class of varied material, or NONE
};

// One batch's share of the daylight that reaches a texel without a bounce, in lux.
struct BatchDaylight {
    float terms[6]; // the sky and the ground by the front, then the side terms
    float sun[2];   // for the batch's own two directions
};

// A small part of a bright surface, which lights the room like a lamp.
struct LightDisc {
    vec3 position;
    vec3 normal;
    vec3 radiance;
    float area;
};

// In lux.
struct DirectLight {
    vec3 unshadowed;
    vec3 shadowed;
    vec2 slope; // the mean of its directions, as in a link
};

struct BakeJob {
    GpuRoomKind kind;
    GpuBake bake;
    GpuBaseline baseline;
    Address fronts; // by sheet, then texel: metres along the ray of the baselines' camera
};

// The bit of a rank that marks a ray from the windows.
const uint RANK_IN_VIEW = 0x80000000;

// Of some of the walks' hits on a chart, the one of highest rank. Its place is known once the walks have run twice.
struct WalkHit {
    uint rank; // 0 if there was none
    uint mesh;
    uint triangle;
    vec2 barycentrics;
};

// What the walks have found of one chart.
struct ChartVisits {
    uint sides[2]; // 1 if its front, or its back, was met
    uint views;    // how many rays from the windows ended on it
    WalkHit hits[8];
};

struct WalkArgs {
    Address visits;
};

struct PointArgs {
    Address sites;
    Address points;
    Address patches;
    Address clips;
    Address paints; // or 0
};

struct LinkArgs {
    Address points;
    Address links;
    Address daylight;
};

struct ProbeScaleArgs {
    Address sites;
    Address points;
    Address results; // four colours for each texel: what lamplight's reflection is and what the probe gives, then daylight's
};

// The sources are a range of the discs, or of the lamps if `discs` is 0.
struct DirectArgs {
    Address points;
    Address discs;
    Address results;
    uint first;
    uint end;
    uint rays;
    float near; // metres within which discs give way to links, wholly at half of that; or 0
};

// In cells. Shifts the grid off the round numbers at which modellers put their surfaces.
const float GRID_OFFSET = 0.00137;

// What a tile shows of the triangles in its box.
const uint SHOWS_SHELL = 0;
const uint SHOWS_FRONTS = 1;
const uint SHOWS_BOTH_SIDES = 2;
const uint SHOWS_PANEL = 3;
const uint SHOWS_TRANSMITTANCE = 4;

// A brick, or what a tile shows through one face.
struct BakeBox {
    vec3 low;
    vec3 high;
    uint face;
    uint shows;
    uint chart; // of a panel
};

struct TileTexel {
    uint light; // RGB9E5, as is the albedo
    uint albedo;
    uint normal; // snorm8 XYZ, then the screens' share of the light
    // Unorm8. The gloss that is left for run time: the root of its luminance head-on, its roughness, and a
    // bit for each lamp that it sees. Last is the bounced share of the light.
    uint gloss;
    uint probe_scale; // as in the surface cache
    uint varied;      // unorm8: its shares of the classes of varied material
    vec3 brightnesses; // the luminances of the true albedo, and of those that give the true daylight and bounced sunlight
    float weight; // 0 where nothing was found
};

// What a ray from the front truly shows, where the march ends on a brick.
struct TileCheck {
    uint texel; // its tile times 64, plus its place in that; NONE for a ray that says nothing of a brick
    uint light; // as in `TileTexel`, as is the next
    uint albedo;
};

struct BoxArgs {
    Address boxes;
    Address results;
    float flush; // shell within this many metres of a face of the room's box gets no brick
};

struct FlatArgs {
    Address texels;
    uint samples; // a power of two
    Address bounced; // for each thread of the flat table: its lamplight's luminance, and the bounced part of that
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

struct ShadowMapArgs {
    Address texels;
    uint side;
};

#endif
