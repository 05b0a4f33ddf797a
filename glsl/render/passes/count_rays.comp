#version 460
// Writes the indirect launch sizes of the outdoor rays.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/frame.glsl"

void run(uint list) {
    uint count = Uints(frame.rays.list_counts).at[list];
    if (list % RAYS_FROM_GLASS == RAYS_MIRROR_ALONE) count += Uints(frame.rays.list_counts).at[list - 1u];
    store_launch_size(frame.rays.launch, list, count);
}
