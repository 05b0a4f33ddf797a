#version 460
// For each tile of the depth layers, the depth bins that hold furniture.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/bake.glsl"
#include "lib/far.glsl"

void run(uint tile) {
    const int TILE = int(FAR_TILE);
    int side = int(job.bake.far.texels);
    ivec2 corner = ivec2(int(tile) % (side / TILE), int(tile) / (side / TILE)) * TILE;
    ivec2 low = max(corner - TILE / 2, 0), end = min(corner + TILE + TILE / 2, side);
    uint bins = 0u;
    for (int layer = 0; layer < int(PAIRS) / 2; layer++) {
        for (int y = low.y; y < end.y; y++) for (int x = low.x; x < end.x; x++) {
            vec4 pairs = unpackUnorm4x8(Uints(job.bake.depth).at[(layer * side + y) * side + x]);
            if (pairs.x <= pairs.y) bins |= far_depth_bins(pairs.xy);
            if (pairs.z <= pairs.w) bins |= far_depth_bins(pairs.zw);
        }
    }
    MutableUints(job.bake.mask).at[tile] = bins;
}
