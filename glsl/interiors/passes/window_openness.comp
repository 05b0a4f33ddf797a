#version 460
// The share of light that each stale window lets through its bars and curtains, and the share that those send back.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/pixels.glsl"

const uint SAMPLES = 16;

void run(uint thread) {
    if (thread >= interior_list_length(LIST_WINDOWS)) return;
    uint index = Uints(interiors.view.stale_windows).at[thread];
    GpuWindow window = window_at(index);
    float scale = room_at(window.room).scale;
    vec3 passed = vec3(0.0), straight = vec3(0.0), albedo = vec3(0.0);
    for (uint each = 0u; each < SAMPLES; each++) {
        vec3 point = point_on_window(window, sobol(each, 3u));
        WindowLayers layers = window_layers(window, scale, point, -window.normal, 0.2 * window.size.x * scale);
        passed += diffuse_transparency(layers);
        albedo += inner_albedo(layers);
        straight += window_transparency(layers, layers.frame.coating);
    }
    MutableWindowLights(interiors.view.window_lights).at[index].passed = pack_colour(passed / float(SAMPLES));
    MutableWindowLights(interiors.view.window_lights).at[index].albedo = pack_colour(albedo / float(SAMPLES));
    MutableWindowLights(interiors.view.window_lights).at[index].diffused = pack_colour(max(passed - straight, 0.0) / float(SAMPLES));
}
