// What every pass of a frame sees: the constants, the world's tables and the camera.

#ifndef BOUND_FRAME
#define BOUND_FRAME

#include "bound/hit.glsl"
#include "layout/3_frame.glsl"

layout(binding = 0, scalar) uniform Constants { Frame frame; };

TABLE(Instances, GpuInstance);
TABLE(Shapes, GpuShape);
TABLE(HullFaces, GpuHullFace);
TABLE(DrawnTriangles, GpuDrawn);
TABLE(Windows, GpuWindow);
TABLE(Rooms, GpuRoom);
TABLE(Kinds, GpuRoomKind);
TABLE(Bakes, GpuBake);
TABLE(WindowLights, GpuWindowLight);
TABLE(RoomLights, GpuRoomLight);
TABLE(Geometries, GpuGeometry);
TABLE(Finishes, GpuFinish);
MUTABLE_TABLE(Probes, GpuProbe);
MUTABLE_TABLE(Beyonds, GpuBeyond);
MUTABLE_TABLE(SeenPoints, GpuSeen);
MUTABLE_TABLE(PixelFacts, GpuPixelFacts);

// Just under the largest half-precision number.
const float BRIGHTEST = 6e4;
// Metres to the near plane. Depth is reversed, and there is no far plane.
const float NEAR = 0.01;

bool has_feature(uint feature) {
    return (frame.features & feature) != 0u;
}

bool sun_is_up() {
    return frame.sky.sun_lux.r > 0.0;
}

uint pixel_index(ivec2 pixel) {
    return uint(pixel.y) * frame.size.x + uint(pixel.x);
}

uint list_length(uint list) {
    return Uints(frame.pixels.list_counts).at[list];
}

// Marks a pixel in a traced list that the parallax tier has also drawn.
const uint ENTRY_IS_SHARED = 0x80000000u;

ivec2 listed_pixel(uint list, uint place) {
    uint entry = Uints(frame.pixels.lists[list]).at[place];
    return ivec2(entry & 0xFFFFu, (entry & ~ENTRY_IS_SHARED) >> 16);
}

uint window_ray_count() {
    return WINDOW_SKY_RAYS + (sun_is_up() ? WINDOW_SUN_RAYS : 0u);
}

// Rays that start this many metres from the edge of the near cells, or nearer, meet only hulls.
const float DETAIL_MARGIN = 25.0;

// How far a point is inside the circle from which rays meet the outdoors in full detail.
float metres_in_detail(vec3 point) {
    return frame.district.radius - DETAIL_MARGIN - distance(point.xz, frame.district.centre);
}

// From 0 to 1, as `Schedule::level`.
float lamp_level(vec2 hours) {
    const float FADE_HOURS = 0.02;
    float since = mod(frame.hour - hours.x, 24.0);
    return hours.y > 24.0 ? 1.0 : clamp(min(since, hours.y - since) / FADE_HOURS, 0.0, 1.0);
}

vec3 room_lamps(GpuRoom room) {
    return room.lamp_tint * lamp_level(room.hours);
}

// The mean cd/m² that a window sees above the horizon, and below it.
mat2x3 window_daylight(uint window) {
    WindowLights lights = WindowLights(frame.world.window_lights);
    return mat2x3(lights.at[window].sky, lights.at[window].ground) / (DAYLIGHT_STEPS * frame.exposure);
}

// Through a point given in pixels from the top left.
vec3 camera_ray(vec2 point) {
    vec2 slope = (2.0 * point / vec2(frame.size) - 1.0) * frame.camera.half_extent;
    return normalize(frame.camera.forward + frame.camera.right * slope.x - frame.camera.up * slope.y);
}

// In pixels from the top left. A point behind the camera lands outside the picture.
vec2 picture_point(Camera camera, vec3 point_from_eye) {
    float ahead = dot(point_from_eye, camera.forward);
    vec2 across = vec2(dot(point_from_eye, camera.right), -dot(point_from_eye, camera.up));
    return ahead > 1e-6 ? (0.5 + 0.5 * across / (ahead * camera.half_extent)) * vec2(frame.size) : vec2(-10.0);
}

vec3 pixel_ray(ivec2 pixel) {
    return camera_ray(vec2(pixel) + 0.5 + frame.jitter);
}

// Large coordinates cancel first, so that nothing shakes far from the origin.
vec3 from_eye(vec3 world) {
    return (world - frame.eye) - frame.eye_residual;
}

vec4 clip_position(vec3 point_from_eye) {
    float ahead = dot(point_from_eye, frame.camera.forward);
    vec2 across = vec2(dot(point_from_eye, frame.camera.right), -dot(point_from_eye, frame.camera.up)) / frame.camera.half_extent;
    return vec4(across - 2.0 * frame.jitter / vec2(frame.size) * ahead, NEAR, ahead);
}

mat3 instance_axes(GpuInstance instance) {
    return mat3(instance.axis_x, instance.axis_y, instance.axis_z);
}

// Where a pixel's ray meets the triangle that was rasterized there.
Hit rasterized_hit(uint drawn_index, vec3 direction) {
    GpuDrawn drawn = DrawnTriangles(frame.pixels.drawn).at[drawn_index];
    vec3 first = drawn.corners[0], ab = drawn.corners[1] - first, ac = drawn.corners[2] - first;
    // Möller and Trumbore 1997.
    vec3 p = cross(direction, ac), q = cross(ab, first);
    float determinant = dot(ab, p);
    vec3 solved = vec3(-dot(first, p), dot(direction, q), dot(ac, q)) / (abs(determinant) > 1e-20 ? determinant : 1e-20);
    // The rasterizer snaps corners, so the exact ray may pass just outside.
    vec2 inside = clamp(solved.xy, 0.0, 1.0);
    inside /= max(inside.x + inside.y, 1.0);
    float distance = inside == solved.xy ? solved.z : length(first + ab * inside.x + ac * inside.y);
    return Hit(max(distance, 1e-4), drawn.instance, drawn.mesh, drawn.triangle, inside);
}

Hit visible_hit(ivec2 pixel, vec3 direction) {
    uint drawn_index = imageLoad(id_images[frame.pixels.visibility_image], pixel).x;
    if (texelFetch(textures[frame.pixels.depth_texture], pixel, 0).r == 0.0) return Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    return rasterized_hit(drawn_index, direction);
}

#endif
