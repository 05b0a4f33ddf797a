#version 460
// Makes the `raster` baseline's shadow maps. A thread has two texels, which share a word.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS ShadowMapArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_rays.glsl"

// Metres from a lamp to the first surface that stops most of its light.
float shadow_distance(vec3 lamp, vec3 direction) {
    float travelled = LAMP_RADIUS;
    for (uint layer = 0u; layer < MOST_LAYERS; layer++) {
        Hit hit = nearest_hit(room_space(job.kind), lamp + direction * travelled, direction, ENDLESS);
        if (hit.distance < 0.0) return BRIGHTEST;
        travelled += hit.distance + LAYER_STEP;
        if (luminance(through_hit(at_rest(job.kind), hit, direction)) < 0.5) break;
    }
    return travelled;
}

void run(uint thread) {
    vec2 distances;
    for (uint each = 0u; each < 2u; each++) {
        uint entry = 2u * thread + each, row = entry / args.side;
        vec2 place = (vec2(entry % args.side, row % args.side) + 0.5) / float(args.side);
        distances[each] = shadow_distance(Lights(job.kind.lamps).at[row / args.side].position, from_octahedral(2.0 * place - 1.0));
    }
    MutableUints(args.texels).at[thread] = packHalf2x16(distances);
}
