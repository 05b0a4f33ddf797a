#version 460
// The G-buffer for an eye in a room. What the room hides is left as sky, which sends no rays.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/interiors.glsl"
#include "render/g_buffer.glsl"
#include "render/outdoor_trace.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    vec3 direction = pixel_ray(pixel);
    Hit hit = visible_hit(pixel, direction);
    float start = frame.has_rooms != 0u ? distance_to_outdoors(direction) : distance_to_window(direction);
    if (start < 0.0) {
        hit.distance = -1.0;
    } else if (hit.distance > 0.0 && hit.distance < start + GLASS_CLEARANCE) {
        // The rasterizer has drawn a part of the building that stands within the room, such as a wall behind the glass.
        start += GLASS_CLEARANCE;
        hit = nearest_outdoors(frame.eye + direction * start, direction, ENDLESS, WITH_VEHICLES, 0.0);
        if (hit.distance >= 0.0) hit.distance += start;
    }
    store_surface(pixel, hit, direction);
}
