#version 460
// The share of light that each stale window lets through its bars and curtains.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/window.glsl"

const uint SAMPLES = 16;

void run(uint thread) {
    if (thread >= interior_list_length(LIST_WINDOWS)) return;
    uint index = Uints(interiors.view.stale_windows).at[thread];
    GpuWindow window = window_at(index);
    float scale = room_at(window.room).scale;
    vec3 sum = vec3(0.0);
    for (uint each = 0u; each < SAMPLES; each++) {
        vec3 point = point_on_window(window, sobol(each, 3u));
        sum += diffuse_transparency(window_layers(window, scale, point, -window.normal, 0.2 * window.size.x * scale));
    }
    MutableWindowLights(interiors.view.window_lights).at[index].passed = sum / float(SAMPLES);
}
