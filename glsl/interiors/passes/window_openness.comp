#version 460
// Measures the bars and curtains of each window that gets rays.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/relighting.glsl"

void run(uint thread) {
    if (thread < interior_list_length(LIST_WINDOWS)) measure_openness(Uints(interiors.view.stale_windows).at[thread]);
}
