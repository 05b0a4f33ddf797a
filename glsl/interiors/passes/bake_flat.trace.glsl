#version 460
// The flat tier's table: the room's mean radiance, by place on the front and by direction. After the
// last elevation comes the irradiance on the front over pi, which makes curtains glow.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS FlatArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_shading.glsl"

// Fewer leave a blind blotchy where the room has small, bright emitters.
const uint IRRADIANCE_SAMPLES = 1024;
const vec3 INWARDS = vec3(0.0, 0.0, -1.0);

void run(uint thread) {
    const uint PLACES = FLAT_COLUMNS * FLAT_ROWS;
    uvec2 place = uvec2(thread % FLAT_COLUMNS, thread / FLAT_COLUMNS % FLAT_ROWS);
    uvec2 view = uvec2(thread / PLACES % FLAT_AZIMUTHS, thread / PLACES / FLAT_AZIMUTHS);
    bool is_irradiance = view.y == FLAT_IRRADIANCE;
    if (is_irradiance && view.x > 0u) return;
    uint samples = is_irradiance ? IRRADIANCE_SAMPLES : args.samples;
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    vec3 of_lamps = vec3(0.0);
    float bounced = 0.0;
    // Many lamps take turns among the samples.
    uint stride = min(1u << findMSB(job.kind.lamp_count + 1u), IRRADIANCE_SAMPLES);
    for (uint index = 0u; index < samples; index++) {
        vec3 origin = point_on_front((vec2(place) + sobol(index, thread)) / vec2(FLAT_COLUMNS, FLAT_ROWS));
        vec3 direction = sampled_view(view, index);
        if (is_irradiance) {
            direction = cosine_direction(INWARDS, sobol(index * 49u % samples, 7u + thread));
            for (uint lamp = index * stride / samples; lamp < job.kind.lamp_count; lamp += stride) {
                of_lamps += lamp_irradiance(lamp, origin, INWARDS)[0] * float(stride) / PI;
            }
        }
        RoomSample seen = shade_ray(in_last_copy(origin, direction), direction, 0.1, job.kind.terms, BLURRED);
        seen.albedo = daylit_albedo(seen, seen.position, seen.normal);
        add_channels(channels, seen);
        bounced += luminance(seen.terms[TERM_LAMPS]) * seen.bounced_share;
    }
    channels[TERM_LAMPS] += of_lamps;
    if (is_irradiance) MutableUints(args.texels).at[flat_texel(TERM_LAMPS, place, uvec2(FLAT_DIRECT_LAMPS, view.y))] = pack_colour(of_lamps / float(samples));
    // Views count by how much of the front they see.
    float seen_share = is_irradiance ? 0.0 : -sampled_view(view, 0u).z;
    MutableFloats(args.bounced).at[2u * thread] = seen_share * luminance(channels[TERM_LAMPS]);
    MutableFloats(args.bounced).at[2u * thread + 1u] = seen_share * bounced;
    for (uint channel = 0u; channel < FLAT_CHANNELS; channel++) {
        MutableUints(args.texels).at[flat_texel(channel, place, view)] = pack_colour(channels[channel] / float(samples));
    }
}
