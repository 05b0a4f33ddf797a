// Kinds of room and their bakes. Positions are in room space.

#ifndef INTERIORS_LAYOUT_ROOM
#define INTERIORS_LAYOUT_ROOM

#include "interiors/layout/radiosity.glsl"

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
// That band has the whole irradiance at its first azimuth, and at this one the part that is straight from lamps.
const uint FLAT_DIRECT_LAMPS = 1;
// From this azimuth on it has the irradiance at finer places, with an azimuth for each of their rows from the top. Such a row
// is folded into the band's own rows, of which each starts with the last place of the one before.
const uint FLAT_FINE_FRONT = 2;
const uint FRONT_COLUMNS = 21;
const uint FRONT_ROWS = 13;
// There, the channel after the terms has the part that is straight from lamps.
const uint FRONT_DIRECT_LAMPS = 4;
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

// Up to this many of a kind's strongest point lamps get shadow rays. The shadows of the others are baked.
const uint TRACED_LAMPS = 8;
// Up to this many lamps are shaded one by one, with their glints. Any more are baked as irradiance.
const uint SHADED_LAMPS = 32;

// People show in metal that is smoother than this.
const float ROUGHEST_MIRROR = 0.15;

// The parallax tier draws the glints of this many.
const uint FAR_GLINTS = 8;

// Daylight by a side wall has a term for the sky and one for the ground: first for the left wall, then the right.
const uint SIDE_TERMS = 4;
// Rays through a pane in a side wall start and end this many metres inside it, past the shell.
const float SIDE_WALL_CLEARANCE = 0.06;
// Metres: the width of a box that stands for an endless open-plan floor.
const float ENDLESS_FLOOR = 1e4;
// The albedo of the front wall, which a room's model does not have.
const float FRONT_WALL_ALBEDO = 0.55;
// The ground's luminance as a share of the sky's, on an overcast day.
const float GROUND_SHARE = 0.3;

// Where light is not kept for each term, it is kept for daylight and for lamplight.
const uint BY_DAY = 0;
const uint BY_LAMPS = 1;

// The probe has an octahedral map for each of those two, at each of these evenly spaced roughnesses up to 1.
const uint PROBE_SIDE = 32;
const uint PROBE_LEVELS = 5;

// A triangle's word in the surface cache: the index of its chart, the axis along which that is projected, and flags.
const uint CHART_INDEX = 0x00FFFFFF;
const uint CHART_AXIS_SHIFT = 24;
const uint CHART_IS_FLAT = 0x04000000;
const uint CHART_IS_PANEL = 0x08000000; // the parallax tier draws it as a `GpuPanel`
// Marks a side of a chart that has no texels of its own, and reads the one that follows this bit.
const uint PATCH_IS_BORROWED = 0x80000000;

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
RECORD GpuMover {
    Address tlas;
    Address poses; // transforms from posed to rest space, at even steps through the loop
    uint pose_count;
    float seconds;
    float rest_phase; // the share of the loop at which it is nearest to rest
    vec3 low;
    vec3 high;
    uint first_triangle; // among all the room's
};

// A place where someone may be. The bounds and the joints are in the figure's own space, and pairs start at -X.
struct GpuPerson {
    vec3 position;
    vec2 front;   // X and Z of the way they face
    vec2 hours;   // as `lamp_level` takes them
    float chance;
    vec3 low;
    vec3 high;
    vec3 pelvis;
    vec3 chest;   // between the shoulders
    vec3 head;
    float nod;    // radians
    float hand_travel; // metres by which the hands move about
    vec3 elbows[2];
    vec3 wrists[2];
    vec3 knees[2];
    vec3 ankles[2];
};

RECORD GpuRoomKind {
    Address tlas;        // of the whole room at rest
    Address static_tlas; // of all but the movers, if it has any
    Address meshes;      // what stands still, then each mover; all have the same materials
    Address movers;
    Address lamps; // those that get shadow rays, and then the others; each group has its strongest first
    Address emitters;
    Address people;
    uint person_count;
    uint mover_count;
    uint lamp_count;
    uint traced_lamp_count;
    uint has_clear;  // whether rays may pass through any of its surfaces
    uint has_layers; // whether any material is clear, or has the layers of glTF's extensions
    uint has_mirrors;
    uint emitter_count;
    float emitter_weight; // the sum of area times luminance
    uint terms;           // a bit for each term that is not black
    uint is_open_plan;
    uint is_prelit; // whether any surface has its lamplight painted in
    vec3 varied_albedos[3]; // the mean of each class of varied material
    vec3 varied_shares;     // theirs of all the light that is reflected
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

// The grid of texels that covers a chart. Its outermost texels lie on the chart's bounds.
struct GpuPatch {
    vec2 low;
    vec2 texels_per_metre;
    uint size;     // columns, and in the high half rows
    uint first[2]; // the first texel of the front and of the back
};

// A texel is four words. The first has its clip distances, as `surface_cache.glsl` describes them.
struct GpuCacheLevel {
    Address patches;
    Address texels;
};

// What only some points need of a texel of bounced light.
struct GpuCacheExtras {
    uint screens;      // RGB9E5
    uint gradients[2]; // snorm8 pairs, in quarters: of daylight, and of lamplight's red, green and blue
    uint probe_scale;  // unorm8: the roots of factors on lamplight's three colours and on daylight, over PROBE_SCALE_RANGE
    float sun_factor;  // on the volume of bounced sunlight, which is too coarse to know of walls
};

const float PROBE_SCALE_RANGE = 6.0;
// The greatest factor that a tile has on the coarse irradiance.
const float OPENNESS_RANGE = 4.0;

// Irradiance on the room's own surfaces. Colours are RGB9E5.
struct GpuSurfaceCache {
    Address charts;        // a word for each triangle
    GpuCacheLevel bounced; // the sky, the ground, and bounced lamplight
    Address extras;        // for each texel of `bounced`
    Address sides;         // for each texel of `bounced`: the side terms
    GpuCacheLevel direct;  // emissive surfaces, screens, and the visibility of lamps without rays; 0 if all are absent
};

// How bounced light changes with the room's walls and colours, which is baked with the front open and the sides closed.
// The vectors have an entry for the front, the left and the right wall.
struct GpuBounceModel {
    vec3 first;    // the share of the first bounce that each wall gives, or would give
    vec3 returned; // what each adds to `albedo`
    float albedo;  // the share of bounced light that bounces again
    float share;   // of all irradiance that is bounced
    vec3 varied[2]; // the share of the first bounce, and of the later ones, that each class of varied material gives
};

// A large clear surface, as the parallax tier draws it: a plane, cut to a box.
struct GpuPanel {
    vec3 low;
    vec3 high;
    vec3 normal;
    float offset; // of the plane, along the normal
    uint face;
    uint first_tile; // tiles come in pairs: the surface itself, then its transmittance in place of albedo
    uvec2 tiles;
};

RECORD GpuBake {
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
    uint gloss_texture; // as `Atlases::gloss` describes it
    uint tile_texture;  // for each tile: as `Atlases::per_tile` describes it
    uint side_texture;
    uvec3 side_nodes;
    uint probe_texture; // or NONE, while the probe itself is baked
    Address panels;
    uint panel_count;
    float bounced_share; // of the lamplight that is seen through the front
    uint is_open_plan;
    GpuBounceModel bounces[2];
    GpuSurfaceCache cache;
    GpuRadiosity radiosity;
    float traced_scale; // on a room's size at the hand-over: less for a finer bake, and 0 without the surface cache
    Address baseline; // only once a baseline has been drawn
    Address raster;   // only once the room has been rasterized
};

// The first LOD of a rasterized room is exact. The next may be off by this many metres, and each later one by twice as many.
const uint RASTER_LODS = 7;
const float FIRST_LOD_ERROR = 0.002;
// Solid and clear triangles are drawn apart, in this order.
const uint RASTER_LAYERS = 2;
const uint ROOM_CLUSTER_TRIANGLES = 64;

// Triangles that lie near each other, and are culled together.
struct GpuRoomCluster {
    vec3 centre; // of a sphere round them, in the rest pose
    float radius;
    uint first_triangle;
    uint triangle_count;
    uint mesh;
    uint has_cut_outs;
};

struct GpuRasterKind {
    Address meshes;  // as the kind's own, but with the triangles of all LODs
    Address sources; // for each of those, the kind's own triangle whose light it takes
    Address clusters;
    uint starts[15];     // of the clusters of each layer of each LOD, and then their end
    Address shadow_maps; // an octahedral one for each lamp that would get shadow rays: metres in half precision
    uint shadow_side;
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
