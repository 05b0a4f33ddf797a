#version 460
// The flat tier's table: the room's mean radiance, by place on the front and by direction.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS FlatArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_shading.glsl"

void run(uint thread) {
    const uint PLACES = FLAT_COLUMNS * FLAT_ROWS;
    uvec2 place = uvec2(thread % FLAT_COLUMNS, thread / FLAT_COLUMNS % FLAT_ROWS);
    uvec2 view = uvec2(thread / PLACES % FLAT_AZIMUTHS, thread / PLACES / FLAT_AZIMUTHS);
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    float bounced = 0.0;
    for (uint index = 0u; index < args.samples; index++) {
        vec3 origin = point_on_front((vec2(place) + sobol(index, thread)) / vec2(FLAT_COLUMNS, FLAT_ROWS));
        vec3 direction = sampled_view(view, index);
        RoomSample seen = shade_ray(in_last_copy(origin, direction), direction, 0.1, job.kind.terms, BLURRED);
        seen.albedo = daylit_albedo(seen, seen.position, seen.normal);
        add_channels(channels, seen);
        bounced += luminance(seen.terms[TERM_LAMPS]) * seen.bounced_share;
    }
    // Views count by how much of the front they see.
    float seen_share = -sampled_view(view, 0u).z;
    MutableFloats(args.bounced).at[2u * thread] = seen_share * luminance(channels[TERM_LAMPS]);
    MutableFloats(args.bounced).at[2u * thread + 1u] = seen_share * bounced;
    for (uint channel = 0u; channel < FLAT_CHANNELS; channel++) {
        MutableUints(args.texels).at[flat_texel(channel, place, view)] = pack_colour(channels[channel] / float(args.samples));
    }
}
