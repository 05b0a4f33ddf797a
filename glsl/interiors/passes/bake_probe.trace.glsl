#version 460
// The room's radiance by direction from its middle, for daylight and for lamplight. Rays start all round the
// middle and meet on the room's box, so no one piece of furniture fills the probe.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS FlatArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_shading.glsl"

void run(uint texel) {
    vec3 size = job.kind.size, centre = probe_centre(size);
    mat2x3 sum = mat2x3(0.0);
    uint state = hash(texel);
    for (uint index = 0u; index < args.samples; index++) {
        vec2 place = (vec2(texel % PROBE_SIDE, texel / PROBE_SIDE) + sobol(index, texel) - 0.5) / float(PROBE_SIDE - 1u);
        vec3 direction = from_octahedral(clamp(2.0 * place - 1.0, -1.0, 1.0));
        vec3 target = centre + direction * far_box_exit(size, centre, direction).distance;
        vec3 origin = centre + size * (vec3(random2(state), random(state)) - 0.5) * vec3(0.3, 0.15, 0.3);
        direction = normalize(target - origin);
        RoomSample seen = shade_ray(in_last_copy(origin, direction), direction, 0.1, job.kind.terms, BLURRED);
        sum += mat2x3(seen.terms[TERM_SKY] + GROUND_SHARE * seen.terms[TERM_GROUND], seen.terms[TERM_LAMPS] + seen.terms[TERM_SCREENS]);
    }
    for (uint group = BY_DAY; group <= BY_LAMPS; group++) MutableVec3s(args.texels).at[2u * texel + group] = sum[group] / float(args.samples);
}
