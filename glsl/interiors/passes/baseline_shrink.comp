#version 460
// Makes a mip level from the larger one, counting only texels that show something.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS SheetArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"

void run(uint thread) {
    uint level_texels = SHEETS * args.side * args.side;
    uint corner = thread / args.side * 4u * args.side + thread % args.side * 2u;
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    float total = 0.0;
    for (uint index = 0u; index < 4u; index++) {
        uint source = corner + (index & 1u) + (index >> 1) * 2u * args.side;
        float coverage = Floats(args.other_coverage).at[source];
        if (coverage == 0.0) continue;
        for (uint channel = 0u; channel < CHANNELS; channel++) {
            channels[channel] += coverage * unpack_colour(Uints(args.other_texels).at[channel * 4u * level_texels + source]);
        }
        total += coverage;
    }
    MutableFloats(args.coverage).at[thread] = 0.25 * total;
    for (uint channel = 0u; channel < CHANNELS; channel++) {
        MutableUints(args.texels).at[channel * level_texels + thread] = pack_colour(channels[channel] / max(total, 1e-20));
    }
}
