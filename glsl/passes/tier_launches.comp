#version 460
// Turns the length of each tier's list into a `gpu::LaunchSize`.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/frame.glsl"

MUTABLE_TABLE(Sizes, uvec3);

void run(uint tier) {
    uint count = Uints(frame.pixels.tier_counts).at[tier];
    uint groups = (count + GROUP_THREADS - 1u) / GROUP_THREADS;
    Sizes(frame.pixels.tier_launches).at[2u * tier] = uvec3(max(count, 1u), 1u, 1u);
    Sizes(frame.pixels.tier_launches).at[2u * tier + 1u] = uvec3(min(groups, ROW_GROUPS), (groups + ROW_GROUPS - 1u) / ROW_GROUPS, 1u);
}
