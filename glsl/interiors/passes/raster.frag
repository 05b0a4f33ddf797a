#version 460
// Clips a room to its own windows, or a bay to those of its floor, and writes which triangle is seen.
#include "common/bindings.glsl"
#include "interiors/raster.glsl"

layout(location = 0) flat in uvec3 drawn;
layout(location = 1) in vec2 barycentrics;
layout(location = 2) in vec2 beyond_sides;
layout(location = 0) out uint id;

// Through a window that is not in the plane of the front, part of the room may stand before the glass.
bool is_before_glass(ivec2 pixel) {
    GpuWindow window = window_at(imageLoad(id_images[interiors.host.window_image], pixel).x);
    if (window.normal.z > 0.9999 && window.centre.z > -1e-3) return false;
    float ahead = interiors.camera.is_orthographic != 0u ? (1.0 - gl_FragCoord.z) * RASTER_FAR : 1.0 / gl_FragCoord.w;
    return ahead / (clip_from_eye() * interior_eye_ray(pixel)).z < pixel_room_ray(pixel).distance;
}

bool is_hidden(ivec2 pixel) {
    uint room = room_at_pixel(pixel);
    if (room == NONE || max(beyond_sides.x, beyond_sides.y) > 0.0) return true;
    if (room != drawn.y && (room_at(room).floor == NONE || room_at(room).floor != room_at(drawn.y).floor)) return true;
    if (is_before_glass(pixel)) return true;
    if (drawn.z == 0u) return false;
    GpuClusterInstance instance = ClusterInstances(interiors.raster.instances).at[drawn.x / ROOM_CLUSTER_TRIANGLES];
    GpuMesh mesh = record(GpuMesh, raster_kind(room_at(drawn.y)).at[0].meshes, instance.counts >> 8 & 0xFFu);
    return is_cut_out(mesh, instance.first_triangle + drawn.x % ROOM_CLUSTER_TRIANGLES, barycentrics);
}

void main() {
    id = drawn.x;
    // A helper invocation may lie outside the picture.
    if (gl_HelperInvocation || is_hidden(ivec2(gl_FragCoord.xy))) discard;
}
