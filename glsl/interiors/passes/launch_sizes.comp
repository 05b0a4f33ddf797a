#version 460
// Turns the lengths of the lists into indirect launch sizes.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/window_light.glsl"

void run(uint launch) {
    uint count = launch == LAUNCH_WINDOW_RAYS ? interior_list_length(LIST_WINDOWS) * rays_per_window() : interior_list_length(launch);
    store_launch_size(interiors.view.launches, launch, count);
}
