#version 460
// Shades the texels of the baselines' sheets, as the traced tier would.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS SheetArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_shading.glsl"
#include "interiors/baselines.glsl"

void run(uint thread) {
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    float front = Floats(job.fronts).at[thread], coverage = 0.0;
    if (front >= 0.0) {
        vec3 origin, direction;
        texel_ray(thread % (args.side * args.side), origin, direction);
        origin += direction * front;
        float width = 0.7 * sqrt(job.kind.size.x * job.kind.size.y) / float(args.side) / baseline_shrink(job.baseline, origin);
        add_channels(channels, shade_point(origin, direction, width, job.kind.terms, SHARP));
        coverage = 1.0;
    }
    MutableFloats(args.coverage).at[thread] = coverage;
    for (uint channel = 0u; channel < CHANNELS; channel++) {
        MutableUints(args.texels).at[channel * SHEETS * args.side * args.side + thread] = pack_colour(channels[channel]);
    }
}
