// Kinds of room and their bakes. Positions are in room space.

#ifndef INTERIORS_LAYOUT_ROOM
#define INTERIORS_LAYOUT_ROOM

#include "common/layout/mesh.glsl"

// The linear terms of a room's light. The first two are for unit luminance over the upper and the
// lower half of all that lies beyond the front; the others are in cd/m².
const uint TERM_SKY = 0;
const uint TERM_GROUND = 1;
const uint TERM_LAMPS = 2;
const uint TERM_SCREENS = 3;
const uint TERMS = 4;

// The flat tier's table and the baselines' sheets have a picture for each term, and then these.
const uint CHANNEL_ALBEDO = 4;
const uint CHANNEL_NORMAL = 5;
const uint CHANNELS = 6;

// The layers of the parallax tier's atlases: the radiance due to lamps and screens, and albedo.
const uint ATLAS_LIGHT = 0;
const uint ATLAS_ALBEDO = 1;
const uint ATLAS_LAYERS = 2;
// Added to albedo in the fine atlas. BC6H is logarithmic, and would otherwise spend its bits on shades of
// black.
const float ALBEDO_BIAS = 0.04;

// The baselines' pictures: of the nearest furniture, and of all that their camera sees.
const uint FURNITURE_SHEET = 0;
const uint WHOLE_ROOM_SHEET = 1;
const uint SHEETS = 2;

// Faces and axes are named by their normals: +X, -X, +Y, -Y, +Z and -Z. The shell has only the first five,
// since the front is open.
const uint AXES = 6;
const uint SHELL_FACES = 5;

// Bounced sunlight is baked for a grid of sun directions.
const uint SUN_AZIMUTHS = 5;
const uint SUN_ELEVATIONS = 3;
const uint SUN_TERMS = 15;

// The flat table is a coarse light field, indexed by position on the front and by view direction. Its 3D
// texture has the channels side by side along X, the bands along Y, and the azimuths along Z. The bands are
// one for each elevation, then the irradiance on the front, then two for the sun.
const uint FLAT_COLUMNS = 6;
const uint FLAT_ROWS = 4;
const uint FLAT_CHANNELS = 5; // all but the normal
const uint FLAT_AZIMUTHS = 15;
const uint FLAT_ELEVATIONS = 9;
const uint FLAT_IRRADIANCE = 9;
// In the two sun bands, position stands for the sun's direction, and the channel for the view's elevation.
const uint FLAT_SUN_PATCH = 10;
const uint FLAT_SUN_REST = 11;
const uint FLAT_BANDS = 12;
const float FLAT_WIDEST_AZIMUTH = 1.45; // radians
const float FLAT_STEEPEST_RISE = 0.9;   // the sine of an elevation

// The lamp map holds the luminance of the lamp term for the flat table's directions, at finer positions. Its
// texture has a picture of the front for each direction, with azimuths along X and elevations along Y.
const uint LAMP_MAP_COLUMNS = 20;
const uint LAMP_MAP_ROWS = 14;

// This many of a kind's strongest lamps get shadow rays. The direct light of any others is baked.
const uint TRACED_LAMPS = 4;

struct GpuEmitter {
    uint mesh;
    uint triangle;
    float cumulative_share;
};

// An affine map.
struct GpuPose {
    vec3 axis_x;
    vec3 axis_y;
    vec3 axis_z;
    vec3 origin;
};

// A part of a room that moves. Its TLAS and its bounds are those at rest.
struct GpuMover {
    Address tlas;
    Address poses; // transforms from posed to rest space, at even steps through the loop
    uint pose_count;
    float seconds;
    float rest_phase; // the share of the loop at which it is nearest to rest
    vec3 low;
    vec3 high;
};

struct GpuRoomKind {
    Address tlas;        // of the whole room at rest
    Address static_tlas; // of all but the movers, if it has any
    Address meshes;      // what stands still, then each mover; all have the same materials
    Address movers;
    Address lamps; // strongest first
    Address emitters;
    uint mover_count;
    uint lamp_count;
    uint emitter_count;
    float emitter_weight; // the sum of area times luminance
    uint terms;           // a bit for each term that is not black
    vec3 size;
};

// A room's sparse brick map, as `far.glsl` marches through it.
struct FarRoom {
    vec3 size;
    uvec3 cells;
    Address cell_table;
    Address run_table;
    Address brick_table;
    Address depth_table;
};

struct GpuBake {
    FarRoom far;
    uvec2 atlas_tiles;
    float light_bias; // as ALBEDO_BIAS, in cd/m²
    uint fine_texture;
    uint coarse_texture;
    uint normal_texture; // with the screens' share of the light in alpha
    uint light_terms;    // how many the next two textures hold
    uint shell_texture;
    uint light_texture;
    uvec2 shell_nodes;
    uvec3 light_nodes;
    uint sun_texture;
    uvec3 sun_nodes;
    uint flat_texture;
    uint lamp_map_texture;
    Address baseline; // only once a baseline has been drawn
};

struct GpuBaseline {
    vec3 size;
    float camera_distance; // from the front
    vec3 furniture_low;
    vec3 furniture_high;
    uint texels; // along each side
    uint sheets;
    Address pairs;       // front and rear in a byte each, for `dual`
    Address whole_depth; // of furniture and shell together, for `single`
};

#endif
