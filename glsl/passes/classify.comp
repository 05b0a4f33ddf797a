#version 460
// Sorts the window pixels into a list for each tier. Inside a cross-fade a pixel is in two.
#extension GL_KHR_shader_subgroup_ballot : require
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/append.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    GpuGeometry geometry = Geometries(frame.pixels.geometry).at[pixel_index(pixel)];
    if (geometry.window == NONE) return;
    imageStore(half_images[frame.pixels.interior_image], pixel, vec4(0.0));
    SeenPoints(frame.pixels.seen).at[pixel_index(pixel)] = GpuSeen(geometry.distance, 0u);

    vec3 weights = RoomLights(frame.world.room_lights).at[Windows(frame.world.windows).at[geometry.window].room].tiers;
    for (uint tier = 0u; tier < TIERS; tier++) append_pixel(tier, pixel, weights[tier] > 0.0);
}
