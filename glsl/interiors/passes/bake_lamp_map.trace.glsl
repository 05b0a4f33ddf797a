#version 460
// Bakes the lamp map, with one thread for each texel.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS FlatArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_shading.glsl"

void run(uint thread) {
    const uvec2 PLACES = uvec2(LAMP_MAP_COLUMNS, LAMP_MAP_ROWS);
    const uint WIDTH = LAMP_MAP_COLUMNS * FLAT_AZIMUTHS;
    uvec2 texel = uvec2(thread % WIDTH, thread / WIDTH);
    float sum = 0.0;
    for (uint index = 0u; index < args.samples; index++) {
        vec3 origin = point_on_front((vec2(texel % PLACES) + sobol(index, thread)) / vec2(PLACES));
        vec3 direction = sampled_view(texel / PLACES, index);
        sum += luminance(shade_ray(in_last_copy(origin, direction), direction, 0.1, 1u << TERM_LAMPS, BLURRED).terms[TERM_LAMPS]);
    }
    MutableFloats(args.texels).at[thread] = sum / float(args.samples);
}
