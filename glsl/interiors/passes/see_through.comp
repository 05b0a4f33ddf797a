#version 460
// In a room whose windows face several ways, finds where each pixel's ray would leave by a second one,
// and what that window adds. The tiers use it if no furniture is nearer.
#extension GL_KHR_shader_subgroup_ballot : require
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/appending.glsl"
#include "interiors/pixels.glsl"
#include "interiors/second_window.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!interior_pixel(LIST_OPEN_SIDES, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    if (ray.room.faces_several_ways == 0u) return;
    float on_screen = interiors.camera.focal_pixels / interior_spread(ray.pane_distance);
    GpuBeyond beyond = look_beyond(ray, interior_eye_ray(pixel), smoothstep(interiors.host.exit_ray_band.x, interiors.host.exit_ray_band.y, on_screen));
    Beyonds(interiors.view.beyond).at[interior_pixel_index(pixel)] = beyond;
    append_entry(LIST_EXIT_RAYS, interiors.view.seen, pack_pixel(pixel), beyond.transparency != 0u);
}
