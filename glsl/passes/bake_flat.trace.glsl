#version 460
// The flat tier's table: the room's mean radiance, by place on the front and by direction. The last
// slice is the irradiance on the front over pi, which makes curtains glow.
#include "bound/bindings.glsl"
#define ARGS Address
#include "bound/launch.glsl"
#include "bound/bake.glsl"
#include "bound/room_shading.glsl"

const uint SAMPLES = 32;
const vec3 INWARDS = vec3(0.0, 0.0, -1.0);

void run(uint thread) {
    const uint PLACES = FLAT_COLUMNS * FLAT_ROWS;
    uint slice = thread / PLACES;
    bool is_irradiance = slice == FLAT_SLICES - 1u;
    vec2 place = vec2(thread % FLAT_COLUMNS, thread / FLAT_COLUMNS % FLAT_ROWS);
    vec2 slant = vec2(slice % FLAT_DIRECTIONS, slice / FLAT_DIRECTIONS) / float(FLAT_DIRECTIONS - 1u) * 2.0 - 1.0;
    vec3 channels[CHANNELS] = BLACK_CHANNELS;
    for (uint index = 0u; index < SAMPLES; index++) {
        vec3 origin = point_on_front((place + sobol(index, thread)) / vec2(FLAT_COLUMNS, FLAT_ROWS));
        vec3 direction = normalize(vec3(slant, -sqrt(max(1.0 - dot(slant, slant), 0.02))));
        if (is_irradiance) {
            direction = cosine_direction(INWARDS, sobol(index * 13u % SAMPLES, 7u));
            channels[TERM_LAMPS] += traced_lamp_irradiance(job.kind, origin, INWARDS) / PI;
        }
        Hit hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
        if (hit.distance < 0.0) continue;
        add_channels(channels, shade_room(job.kind, job.bake, room_surface(job.kind, hit, direction, 0.1), job.kind.terms));
    }
    for (uint channel = 0u; channel < CHANNELS; channel++) {
        MutableUints(args).at[channel * FLAT_SLICES * PLACES + thread] = pack_colour(channels[channel] / float(SAMPLES));
    }
}
