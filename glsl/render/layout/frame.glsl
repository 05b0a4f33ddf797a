// One frame of the world.

#ifndef RENDER_LAYOUT_FRAME
#define RENDER_LAYOUT_FRAME

#include "render/layout/culling.glsl"
#include "render/layout/world.glsl"

// There is a list of pixels for each kind of outdoor ray.
const uint RAYS_SHADOW = 0;
const uint RAYS_AMBIENT = 1;
const uint RAYS_MIRROR = 2;       // whose texels also send an ambient ray from what those find
const uint RAYS_MIRROR_ALONE = 3;
// The rays from windows are part of the rooms' cost, so they are listed and timed apart, this many lists later. Each
// list has a launch at its own index, but that of RAYS_MIRROR_ALONE is for all the mirror rays.
const uint RAYS_FROM_GLASS = 4;
const uint RAY_LISTS = 8;

// The rows of texels over which the filters of the ray buffer reach, all told.
const uint RAY_FILTER_REACH = 12;

// Metres to the near plane, and to the far one, which only an orthographic camera has. Depth is reversed.
const float NEAR = 0.01;
const float ORTHOGRAPHIC_FAR = 1e4;

struct Camera {
    vec3 right;
    vec3 up;
    vec3 forward;
    vec2 half_extent; // of the picture, one metre ahead
    vec2 shift;       // of its middle there, to the right and downwards
    uint is_orthographic;
};

// The part of the G-buffer that only pixels off the glass have. It lies in the records that the interiors leave unused.
struct GpuSurface {
    uint normal; // octahedral, for shading
    uint albedo; // RGB9E5, as is the last
    uint finish; // from the lowest bit: roughness in 10, metalness in 6, and the place of its vehicle
    uint emission;
};

const uint NO_VEHICLE = 0xFFFF;

// What the outdoor rays of one texel of the ray buffer found. Radiance is RGB9E5, and exposed.
struct GpuRayTexel {
    uint ambient;         // on glass, at first the bars' normal; then this texel's own sample; after filtering, the wide average
    float sun_visibility; // negative where the surface faces away
    uint lamp_visibility; // RGB9E5: shadowed over unshadowed lamplight; NONE where no lamp reaches
    uint block_lamp_visibility; // averaged over 4 x 4 texels
    uint reflected;       // holds the ray's direction until it is traced; NONE where there is no ray
    uint mirrored_albedo;  // of what the reflection shows; `ambient_blur.comp` adds its ambient light to `reflected`
    uint mirrored_ambient; // this texel's own sample of that light, or NONE
    uint mirrored_place;   // see `pack_mirrored_place`
};

// A texel is 32 bytes, so its words serve again. Between a mirror ray and its ambient ray, these say where that starts: an
// octahedral direction from the texel, and metres as a float, or NONE.
#define to_mirrored mirrored_ambient
#define mirrored_metres block_lamp_visibility
// From `ambient_blur.comp` on: the ambient light, averaged over 4 x 4 texels.
#define block_ambient mirrored_albedo
// From `ambient_history.comp` on: the lux that rooms' lamps throw through their windows, and the radiance that the surface's
// gloss makes of that.
#define pool_lux mirrored_ambient
#define pool_gloss mirrored_place

// The temporal history of a texel's ambient light.
struct GpuAmbientHistory {
    uint light; // RGB9E5
    // From the lowest bit: the frames that it is the mean of, in 4 bits, and 0 for none; the surface's normal, in 12; and
    // the offset of its plane from the eye, in half precision.
    uint surface;
};

// What the AOVs are made from.
struct GpuAovs {
    float distance;
    uint room_id;
    uint tiers; // 8 bits for each weight, then the AOV_ bits
};

const uint AOV_PANE = 0x01000000;
const uint AOV_GLASS = 0x02000000;
const uint AOV_FURNITURE = 0x04000000;

// Indices of storage images, but for the last.
struct GBuffer {
    uint window_image;   // the id of the pixel's window, or NONE
    uint distance_image; // metres from the eye; 0 for sky
    uint normal_image;   // octahedral, of the face; after `motion.comp`, pixels to where it was, in half precision
    Address surfaces;
};

// The rows of the picture that the ray buffer serves at a time. Each pair is the first row and their number.
struct RayBand {
    uvec2 texel_rows; // that it holds
    uvec2 pixel_rows; // that are finished from those
};

struct RayTables {
    RayBand band;
    Address texels;
    Address geometry; // for each texel: as `store_ray_geometry` packs it
    Address lists[4]; // each holds two; see `ray_list_slot`
    uint list_sizes[4];
    Address list_counts;
    Address launch;
};

struct Frame {
    uvec2 size;
    vec2 jitter; // pixels
    vec3 eye;
    vec3 eye_residual; // the rounding error of `eye` in single precision
    Camera camera;
    float focal_pixels; // pixels for each metre, one metre ahead
    float footprint; // metres that a sample covers there
    uint sample_index;
    float sample_weight;
    float exposure; // keeps radiance within half precision
    float hour;
    float wet; // how wet the ground is, from 0 to 1
    uint sky_rays;
    uint ray_spacing; // pixels for each texel of the ray buffer: 1 or 2
    uint has_reflections;
    uint has_spill;
    uint has_rooms; // if not, panes are dark glass, and no room has a bake
    Address vehicles; // those near the camera
    uint vehicle_count;
    uint first_vehicle; // in the table of instances, which they end
    LightGrid lights[2]; // fixed and moving
    PoolGrid pools;
    DistrictTables district;
    WorldTables world;
    CullTables cull;
    uint visibility_image; // the visibility buffer: an index into `cull.drawn`
    uint depth_texture;
    GBuffer g_buffer;
    RayTables rays;
    Address aovs; // 0 unless they are wanted
    uint radiance_image; // exposed, with the distance that its motion vector is for in alpha
    uint matte_image;    // the share of each pixel that is not sky, if the sky is left out; or NONE
};

// Push constants.

struct DrawArgs {
    uint only_windows;
};

struct AccumulateArgs {
    Address sums;
    uint source_image;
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

struct LoadArgs {
    Address radiance;
    uint target_image;
    float exposure;
};

struct MotionArgs {
    Camera previous_camera;
    vec3 eye_moved;
    float seconds_ago;
    Address earlier_poses;
    uint has_tiers; // or else the path tracer has found the points seen
};

struct TaaArgs {
    uvec2 size; // of the history and the target, which is larger than the frame's if it is upscaled
    uint source_image;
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

const uint CURVE_NONE = 0; // for colours that are not light
const uint CURVE_AGX = 1;
const uint CURVE_NEUTRAL = 2;

struct ToneArgs {
    uint picture_image;
    uint matte_image; // or NONE
    uint bloom_texture;
    uint target_image;
    vec3 exposure;
    float bloom;
    uint curve;
};

#endif
