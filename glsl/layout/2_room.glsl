// Kinds of room and their bakes. Positions are in room space.

#ifndef LAYOUT_ROOM
#define LAYOUT_ROOM

#include "layout/1_mesh.glsl"

// The linear terms of a room's light. The first two are for unit luminance over the upper and the
// lower half of all that lies beyond the front; the others are in cd/m².
const uint TERM_SKY = 0;
const uint TERM_GROUND = 1;
const uint TERM_LAMPS = 2;
const uint TERM_SCREENS = 3;
const uint TERMS = 4;
const uint ALL_TERMS = 15;

// A sheet of the far tier has a picture for each term, and then these.
const uint CHANNEL_ALBEDO = 4;
const uint CHANNEL_NORMAL = 5;
const uint CHANNELS = 6;

// The furniture has a sheet for each front and rear pair, then one of the whole room for the baselines.
const uint PAIRS = 4;
const uint WHOLE_ROOM_SHEET = 4;
const uint FURNITURE_SHEETS = 5;

// Relief is stored as a byte: this value on the box's face, and so many metres a step towards the room.
const uint RELIEF_ZERO = 128;
const float RELIEF_STEP = 0.0005;

// Back, left, right, floor and ceiling.
const uint SHELL_FACES = 5;

// Bounced sunlight is baked for a grid of sun directions.
const uint SUN_AZIMUTHS = 5;
const uint SUN_ELEVATIONS = 3;
const uint SUN_TERMS = 15;

// The flat tier's table: places on the front, by view directions, then one slice of irradiance.
const uint FLAT_COLUMNS = 6;
const uint FLAT_ROWS = 4;
const uint FLAT_DIRECTIONS = 7;
const uint FLAT_SLICES = 50;

// So many lamps get shadow rays; the light of any others is baked.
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

// A part of a room that moves. Its structure and its bounds are those at rest.
struct GpuMover {
    Address structure;
    Address poses; // from the pose back to rest, at even steps through the loop
    uint pose_count;
    float seconds;
    float rest_phase; // the share of the loop at which it is nearest to rest
    vec3 low;
    vec3 high;
};

struct GpuRoomKind {
    Address structure;       // of the whole room at rest
    Address still_structure; // of all but the movers, if it has any
    Address meshes;          // what stands still, then each mover; all have the same materials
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

// What the march through the depth layers needs to know.
struct FarRoom {
    vec3 size;
    float camera_distance; // of the bake camera from the front
    vec3 furniture_low;
    vec3 furniture_high;
    uint texels; // along each side of a depth layer
    uint shell_texels;
};

struct GpuBake {
    FarRoom far;
    Address depth;
    Address mask;
    Address relief;         // a byte for each texel of the shell
    Address first_pair;     // front, rear and sheet in a byte each, for the `dual` baseline
    Address whole_depth;    // of furniture and shell together, for the `single` baseline
    uint furniture_texture;
    uint shell_texture;
    uint flat_texture;
    uint light_texture;
    uint sun_texture;
    uvec3 light_nodes;
    uvec3 sun_nodes;
};

#endif
