#version 460
// Turns the lengths of the lists into indirect launch sizes.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/window_light.glsl"

void run(uint launch) {
    uint count = launch == LAUNCH_WINDOW_RAYS ? interior_list_length(LIST_WINDOWS) * rays_per_window()
        : launch == LAUNCH_MIRROR_RAYS ? quad_threads(TIER_TRACED) + quad_threads(LIST_PLAIN)
        : launch == LAUNCH_ELEMENT_SLICES ? interior_list_length(LIST_SOLVED) * MOST_ELEMENTS * ELEMENT_SLICES
        : launch == LIST_SOLVED ? interior_list_length(launch) * MOST_ELEMENTS
        : launch < QUAD_LISTS ? quad_threads(launch) : interior_list_length(launch);
    store_launch_size(interiors.view.launches, launch, count);
}
