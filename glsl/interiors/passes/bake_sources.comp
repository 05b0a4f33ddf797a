#version 460
// Sums the batches into each term's direct light. The sun's terms follow the room's own.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"

void run(uint thread) {
    uint surfel = thread % job.surfel_count, term = thread / job.surfel_count;
    DirectLights batches = DirectLights(job.direct);
    // Direct light that is traced at run time feeds the bounces, but is not stored in the bake.
    vec3 baked = vec3(0.0), traced = vec3(0.0);
    if (term >= TERMS) {
        traced = vec3(batches.at[(term - TERMS) * job.surfel_count + surfel].sun);
    } else {
        for (uint batch = 0u; batch < BATCHES; batch++) {
            DirectLight direct = batches.at[batch * job.surfel_count + surfel];
            baked += term == TERM_SKY ? vec3(direct.sky) : term == TERM_GROUND ? vec3(direct.ground)
                : term == TERM_LAMPS ? direct.baked_lamps : direct.screens;
            if (term == TERM_LAMPS) traced += direct.traced_lamps;
        }
    }
    MutableVec3s(job.baked_direct).at[thread] = baked;
    MutableVec3s(job.all_direct).at[thread] = baked + traced;
}
