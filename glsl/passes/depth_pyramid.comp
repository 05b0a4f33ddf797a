#version 460
// One level of the pyramid: the farthest depth in each tile.
#include "bound/bindings.glsl"
#define ARGS uint // the level
#include "bound/launch.glsl"
#include "bound/culling.glsl"

void run(uint thread) {
    uvec2 tiles = depth_tiles(args), tile = uvec2(thread % tiles.x, thread / tiles.x);
    float farthest = 1.0;
    if (args == 0u) {
        for (uint index = 0u; index < 64u; index++) {
            uvec2 pixel = min(tile * 8u + uvec2(index % 8u, index / 8u), frame.size - 1u);
            farthest = min(farthest, texelFetch(textures[frame.pixels.depth_texture], ivec2(pixel), 0).r);
        }
    } else {
        uvec2 finer = depth_tiles(args - 1u);
        for (uint index = 0u; index < 16u; index++) {
            uvec2 part = min(tile * 4u + uvec2(index % 4u, index / 4u), finer - 1u);
            farthest = min(farthest, Floats(frame.pixels.farthest_depths[args - 1u]).at[part.y * finer.x + part.x]);
        }
    }
    MutableFloats(frame.pixels.farthest_depths[args]).at[thread] = farthest;
}
