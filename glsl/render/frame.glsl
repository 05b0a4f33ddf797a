// What every pass of a frame sees: the constants, the world's tables and the camera.

#ifndef RENDER_FRAME
#define RENDER_FRAME

#include "common/hit.glsl"
#include "common/reflectance.glsl"
#include "render/layout/frame.glsl"

layout(set = 2, binding = 0, scalar) uniform Constants { Frame frame; };

RECORDS(GpuInstance);
TABLE(Shapes, GpuShape);
TABLE(ProxyFaces, GpuProxyFace);
TABLE(Vehicles, GpuVehicle);
TABLE(DrawnTriangles, GpuDrawn);
MUTABLE_TABLE(Surfaces, GpuSurface);
MUTABLE_TABLE(Aovs, GpuAovs);

uint pixel_index(ivec2 pixel) {
    return uint(pixel.y) * frame.size.x + uint(pixel.x);
}

// The part of the G-buffer that every pixel has.
struct PixelGeometry {
    float distance; // metres from the eye; 0 for sky
    uint window;    // or NONE
    uint normal;    // octahedral, of the face
};

PixelGeometry geometry_at(ivec2 pixel) {
    return PixelGeometry(imageLoad(float_images[frame.g_buffer.distance_image], pixel).x, imageLoad(id_images[frame.g_buffer.window_image], pixel).x,
                         imageLoad(id_images[frame.g_buffer.normal_image], pixel).x);
}

// Of a pixel that is neither sky nor glass.
Material stored_material(ivec2 pixel) {
    GpuSurface stored = Surfaces(frame.g_buffer.surfaces).at[pixel_index(pixel)];
    return Material(unpack_colour(stored.albedo), float(stored.finish & 1023u) / 1023.0, float(stored.finish >> 10 & 63u) / 63.0, unpack_direction(stored.normal));
}

// How far a point is inside the circle from which rays meet the outdoors in full detail.
float metres_in_detail(vec3 point) {
    return frame.district.radius - DETAIL_MARGIN - distance(point.xz, frame.district.centre);
}

// The factor by which the camera's rays are further apart this many metres ahead than at one.
float spread_at(Camera camera, float ahead) {
    return camera.is_orthographic != 0u ? 1.0 : ahead;
}

// The width of a pixel, this many metres from the eye.
float pixel_metres(float distance) {
    return spread_at(frame.camera, distance) / frame.focal_pixels;
}

// The metres that a sample covers there.
float footprint_at(float distance) {
    return spread_at(frame.camera, distance) * frame.footprint;
}

// From the camera's axis to a point that is given in pixels from the top left, one metre ahead.
vec3 across_picture(vec2 point) {
    vec2 slope = (2.0 * point / vec2(frame.size) - 1.0) * frame.camera.half_extent + frame.camera.shift;
    return frame.camera.right * slope.x - frame.camera.up * slope.y;
}

vec3 camera_ray(vec2 point) {
    return normalize(frame.camera.forward + across_picture(point) * float(frame.camera.is_orthographic == 0u));
}

// Where that ray starts, relative to the eye.
vec3 camera_start(vec2 point) {
    return across_picture(point) * float(frame.camera.is_orthographic != 0u);
}

// X and Y of clip space, and the metres ahead.
vec3 projected(Camera camera, vec3 point_from_eye) {
    float ahead = dot(point_from_eye, camera.forward);
    vec2 across = vec2(dot(point_from_eye, camera.right), -dot(point_from_eye, camera.up));
    return vec3((across - camera.shift * spread_at(camera, ahead)) / camera.half_extent, ahead);
}

// In pixels from the top left. A point behind the camera lands outside the picture.
vec2 picture_point(Camera camera, vec3 point_from_eye) {
    vec3 clip = projected(camera, point_from_eye);
    return clip.z > 1e-6 ? (0.5 + 0.5 * clip.xy / spread_at(camera, clip.z)) * vec2(frame.size) : vec2(-10.0);
}

vec3 pixel_ray(ivec2 pixel) {
    return camera_ray(vec2(pixel) + 0.5 + frame.jitter);
}

vec3 pixel_start(ivec2 pixel) {
    return camera_start(vec2(pixel) + 0.5 + frame.jitter);
}

// The point this many metres along a pixel's ray, relative to the eye.
vec3 pixel_point(ivec2 pixel, float distance) {
    return pixel_start(pixel) + pixel_ray(pixel) * distance;
}

// Large coordinates cancel first, so that nothing shakes far from the origin.
vec3 from_eye(vec3 world) {
    return (world - frame.eye) - frame.eye_residual;
}

// Clip space's Z, this many metres ahead.
float clip_depth(float ahead) {
    return frame.camera.is_orthographic != 0u ? 1.0 - (ahead - NEAR) / ORTHOGRAPHIC_FAR : NEAR;
}

vec4 clip_position(vec3 point_from_eye) {
    vec3 clip = projected(frame.camera, point_from_eye);
    float w = spread_at(frame.camera, clip.z);
    return vec4(clip.xy - 2.0 * frame.jitter / vec2(frame.size) * w, clip_depth(clip.z), w);
}

mat3 instance_axes(GpuInstance instance) {
    return mat3(instance.axis_x, instance.axis_y, instance.axis_z);
}

// Where a pixel's ray meets the triangle that was rasterized there.
Hit rasterized_hit(uint drawn_index, vec3 start, vec3 direction) {
    GpuDrawn drawn = DrawnTriangles(frame.cull.drawn).at[drawn_index];
    vec3 first = drawn.corners[0] - start, ab = drawn.corners[1] - drawn.corners[0], ac = drawn.corners[2] - drawn.corners[0];
    vec3 solved = barycentrics_towards(first, ab, ac, direction);
    // The rasterizer snaps corners, so the exact ray may pass just outside.
    vec2 inside = clamp(solved.xy, 0.0, 1.0);
    inside /= max(inside.x + inside.y, 1.0);
    float distance = inside == solved.xy ? solved.z : length(first + ab * inside.x + ac * inside.y);
    return Hit(max(distance, 1e-4), drawn.instance, drawn.mesh, drawn.triangle, inside);
}

// What the visibility buffer holds at a pixel.
Hit visible_hit(ivec2 pixel, vec3 direction) {
    uint drawn_index = imageLoad(id_images[frame.visibility_image], pixel).x;
    if (texelFetch(textures[frame.depth_texture], pixel, 0).r == 0.0) return Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    return rasterized_hit(drawn_index, pixel_start(pixel), direction);
}

// The ambient light in a street, as a share of `Sky::street`, for a surface that has no ray to measure it.
const float GUESSED_AMBIENT = 0.7;

#endif
