#version 460
// Turns each pixel's ids into its geometry and its finish, and lists the rooms in view.
#extension GL_KHR_shader_subgroup_ballot : require
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/append.glsl"
#include "bound/outdoor_surface.glsl"

MUTABLE_TABLE(MutableGeometries, GpuGeometry);
MUTABLE_TABLE(MutableFinishes, GpuFinish);

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    vec3 direction = pixel_ray(pixel);
    Hit hit = visible_hit(pixel, direction);
    GpuGeometry geometry = GpuGeometry(0.0, NONE, 0u);
    if (hit.distance > 0.0) {
        OutdoorSurface surface = outdoor_surface(hit, direction, frame.footprint * hit.distance);
        geometry = GpuGeometry(hit.distance, surface.window, pack_direction(surface.face_normal));
        if (surface.window == NONE) {
            Finish finish = surface.finish;
            MutableFinishes(frame.pixels.finish).at[pixel_index(pixel)] = GpuFinish(
                pack_direction(finish.normal), pack_colour(finish.albedo), pack_colour(surface.emission * frame.exposure),
                packUnorm2x16(vec2(finish.roughness, finish.metallic)));
        } else {
            append_room(Windows(frame.world.windows).at[surface.window].room);
        }
    }
    MutableGeometries(frame.pixels.geometry).at[pixel_index(pixel)] = geometry;
}
