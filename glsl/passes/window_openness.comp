#version 460
// The share of light that each stale window lets through its bars and curtains.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/window.glsl"

MUTABLE_TABLE(MutableWindowLights, GpuWindowLight);

const uint SAMPLES = 16;

void run(uint thread) {
    if (thread >= list_length(LIST_WINDOWS)) return;
    uint index = Uints(frame.world.stale_windows).at[thread];
    GpuWindow window = Windows(frame.world.windows).at[index];
    float scale = Rooms(frame.world.rooms).at[window.room].scale;
    vec3 sum = vec3(0.0);
    for (uint each = 0u; each < SAMPLES; each++) {
        vec3 point = point_on_window(window, sobol(each, 3u));
        sum += diffuse_transparency(window_layers(window, scale, point, -window.normal, 0.2 * window.size.x * scale));
    }
    MutableWindowLights(frame.world.window_lights).at[index].passed = sum / float(SAMPLES);
}
