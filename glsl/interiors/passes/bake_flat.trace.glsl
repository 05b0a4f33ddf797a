#version 460
// The flat tier's table: the room's mean radiance, by place on the front and by direction. After the
// last elevation comes the irradiance on the front over pi, which makes curtains glow.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS FlatArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_shading.glsl"

const uint IRRADIANCE_SAMPLES = 128;
const vec3 INWARDS = vec3(0.0, 0.0, -1.0);

void run(uint thread) {
    const uint PLACES = FLAT_COLUMNS * FLAT_ROWS;
    uvec2 place = uvec2(thread % FLAT_COLUMNS, thread / FLAT_COLUMNS % FLAT_ROWS);
    uvec2 view = uvec2(thread / PLACES % FLAT_AZIMUTHS, thread / PLACES / FLAT_AZIMUTHS);
    bool is_irradiance = view.y == FLAT_IRRADIANCE;
    if (is_irradiance && view.x > 0u) return;
    uint samples = is_irradiance ? IRRADIANCE_SAMPLES : args.samples;
    vec3 direction = flat_direction(vec2(view) / vec2(FLAT_AZIMUTHS - 1u, FLAT_ELEVATIONS - 1u));
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    for (uint index = 0u; index < samples; index++) {
        vec3 origin = point_on_front((vec2(place) + sobol(index, thread)) / vec2(FLAT_COLUMNS, FLAT_ROWS));
        if (is_irradiance) {
            direction = cosine_direction(INWARDS, sobol(index * 49u % samples, 7u + thread));
            channels[TERM_LAMPS] += traced_lamp_irradiance(job.kind, origin, INWARDS) / PI;
        }
        Hit hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
        if (hit.distance < 0.0) continue;
        add_channels(channels, shade_room(job.kind, job.bake, room_surface(at_rest(job.kind), hit, direction, 0.1), job.kind.terms));
    }
    for (uint channel = 0u; channel < FLAT_CHANNELS; channel++) {
        MutableUints(args.texels).at[flat_texel(channel, place, view)] = pack_colour(channels[channel] / float(samples));
    }
}
