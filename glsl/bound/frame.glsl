// What every pass of a frame sees: the constants, the world's tables and the camera.

#ifndef BOUND_FRAME
#define BOUND_FRAME

#include "bound/hit.glsl"
#include "layout/3_frame.glsl"

layout(binding = 0, scalar) uniform Constants { Frame frame; };

TABLE(Instances, GpuInstance);
TABLE(DrawnInstances, GpuDrawn);
TABLE(Windows, GpuWindow);
TABLE(Rooms, GpuRoom);
TABLE(Kinds, GpuRoomKind);
TABLE(Bakes, GpuBake);
TABLE(WindowLights, GpuWindowLight);
TABLE(RoomLights, GpuRoomLight);
TABLE(Geometries, GpuGeometry);
TABLE(Finishes, GpuFinish);
TABLE(OutdoorLights, GpuOutdoorLight);
MUTABLE_TABLE(SeenPoints, GpuSeen);
MUTABLE_TABLE(PixelFacts, GpuPixelFacts);

// Just under the largest half-precision number.
const float BRIGHTEST = 6e4;

bool has_feature(uint feature) {
    return (frame.features & feature) != 0u;
}

bool sun_is_up() {
    return frame.sky.sun_lux.r > 0.0;
}

uint pixel_index(ivec2 pixel) {
    return uint(pixel.y) * frame.size.x + uint(pixel.x);
}

// Through a point given in pixels from the top left.
vec3 camera_ray(vec2 point) {
    vec2 slope = (2.0 * point / vec2(frame.size) - 1.0) * frame.camera.half_extent;
    return normalize(frame.camera.forward + frame.camera.right * slope.x - frame.camera.up * slope.y);
}

vec3 pixel_ray(ivec2 pixel) {
    return camera_ray(vec2(pixel) + 0.5 + frame.jitter);
}

// Large coordinates cancel first, so that nothing shakes far from the origin.
vec3 from_eye(vec3 world) {
    return (world - frame.eye) - frame.eye_residual;
}

mat3 instance_axes(GpuInstance instance) {
    return mat3(instance.axis_x, instance.axis_y, instance.axis_z);
}

// Where a pixel's ray meets the triangle that was rasterized there.
Hit rasterized_hit(uint drawn_index, uint triangle, vec3 direction) {
    GpuDrawn drawn = DrawnInstances(frame.drawn).at[drawn_index];
    GpuInstance instance = Instances(frame.world.instances).at[drawn.instance];
    mat3 corners = instance_axes(instance) * corner_positions(Meshes(frame.world.meshes).at[drawn.mesh], triangle);
    vec3 first = corners[0] + from_eye(instance.origin), ab = corners[1] - corners[0], ac = corners[2] - corners[0];
    // Möller and Trumbore 1997.
    vec3 p = cross(direction, ac), q = cross(ab, first);
    float determinant = dot(ab, p);
    vec3 solved = vec3(-dot(first, p), dot(direction, q), dot(ac, q)) / (abs(determinant) > 1e-20 ? determinant : 1e-20);
    // The rasterizer snaps corners, so the exact ray may pass just outside.
    vec2 inside = clamp(solved.xy, 0.0, 1.0);
    inside /= max(inside.x + inside.y, 1.0);
    float distance = inside == solved.xy ? solved.z : length(first + ab * inside.x + ac * inside.y);
    return Hit(max(distance, 1e-4), drawn.instance, drawn.mesh, triangle, inside);
}

Hit visible_hit(ivec2 pixel, vec3 direction) {
    uvec2 ids = imageLoad(id_images[frame.pixels.visibility_image], pixel).xy;
    if (ids.x == 0u) return Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    return rasterized_hit(ids.x - 1u, ids.y, direction);
}

#endif
