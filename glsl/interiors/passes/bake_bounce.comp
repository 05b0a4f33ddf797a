#version 460
// Gathers one more bounce of light along a range of each surfel's links, without tracing any rays.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS BounceArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"

// Keeps the lux of a surface beside a lamp within what RGB9E5 holds.
const float OUTGOING_SCALE = 16.0;

void run(uint thread) {
    uint surfel = thread % job.surfel_count;
    uint first_of_term = thread - surfel + args.first_term * job.surfel_count;
    vec3 sum = vec3(0.0);
    float count = 0.0;
    for (uint link = args.first_link; link < args.first_link + args.link_count; link++) {
        uint target = Uints(job.links).at[link % SURFEL_LINKS * job.surfel_count + surfel];
        if (target < LINK_OUTSIDE) sum += unpack_colour(Uints(args.outgoing).at[first_of_term + target]);
        if (target != LINK_LOST) count += 1.0;
    }
    vec3 bounced = sum * OUTGOING_SCALE / max(count, 1.0);
    uint index = first_of_term + surfel;
    MutableVec3s(job.irradiance).at[index] = Vec3s(job.baked_direct).at[index] + bounced;
    vec3 outgoing = Surfels(job.surfels).at[surfel].albedo * (Vec3s(job.all_direct).at[index] + bounced);
    uint term = index / job.surfel_count;
    if (term == TERM_LAMPS || term == TERM_SCREENS) outgoing *= Surfels(job.surfels).at[surfel].takes_lamplight;
    MutableUints(args.next_outgoing).at[index] = pack_colour(outgoing / OUTGOING_SCALE);
}
