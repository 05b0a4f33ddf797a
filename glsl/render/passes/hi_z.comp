#version 460
// One level of the Hi-Z pyramid: the farthest depth in each tile.
#include "common/bindings.glsl"
#define ARGS uint // the level
#include "common/launch.glsl"
#include "render/culling.glsl"

void run(uint thread) {
    uvec2 tiles = hi_z_tiles(args), tile = uvec2(thread % tiles.x, thread / tiles.x);
    float farthest = 1.0;
    if (args == 0u) {
        for (uint index = 0u; index < 64u; index++) {
            uvec2 pixel = min(tile * 8u + uvec2(index % 8u, index / 8u), frame.size - 1u);
            farthest = min(farthest, texelFetch(textures[frame.depth_texture], ivec2(pixel), 0).r);
        }
    } else {
        uvec2 finer = hi_z_tiles(args - 1u);
        for (uint index = 0u; index < 16u; index++) {
            uvec2 part = min(tile * 4u + uvec2(index % 4u, index / 4u), finer - 1u);
            farthest = min(farthest, Floats(frame.cull.hi_z[args - 1u]).at[part.y * finer.x + part.x]);
        }
    }
    MutableFloats(frame.cull.hi_z[args]).at[thread] = farthest;
}
