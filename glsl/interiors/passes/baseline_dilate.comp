#version 460
// Fills the empty texels of a mip level from their neighbours, or else from the smaller level, so
// that filtering at a silhouette mixes in no black.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS SheetArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"

void run(uint thread) {
    if (Floats(args.coverage).at[thread] > 0.0) return;
    int side = int(args.side);
    uint level_texels = SHEETS * args.side * args.side;
    ivec2 texel = ivec2(thread % args.side, thread / args.side % args.side);
    ivec2 low = max(texel - 1, 0) - texel, high = min(texel + 1, side - 1) - texel;
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    float total = 0.0;
    for (int y = low.y; y <= high.y; y++) for (int x = low.x; x <= high.x; x++) {
        uint source = uint(int(thread) + y * side + x);
        float coverage = Floats(args.coverage).at[source];
        if (coverage == 0.0) continue;
        for (uint channel = 0u; channel < CHANNELS; channel++) {
            channels[channel] += coverage * unpack_colour(Uints(args.texels).at[channel * level_texels + source]);
        }
        total += coverage;
    }
    if (total == 0.0 && args.has_other == 0u) return;
    uint parent = thread / args.side / 2u * (args.side / 2u) + uint(texel.x) / 2u;
    for (uint channel = 0u; channel < CHANNELS; channel++) {
        uint colour = pack_colour(channels[channel] / max(total, 1e-20));
        if (total == 0.0) colour = Uints(args.other_texels).at[channel * level_texels / 4u + parent];
        MutableUints(args.texels).at[channel * level_texels + thread] = colour;
    }
}
