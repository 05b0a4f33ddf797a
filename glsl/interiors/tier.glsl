// What the tiers share: the sun's path through the windows, and how a sample is lit.

#ifndef INTERIORS_TIER
#define INTERIORS_TIER

#include "interiors/floors.glsl"
#include "interiors/aperture.glsl"
#include "interiors/baked_room.glsl"
#include "interiors/light_volume.glsl"
#include "interiors/solved_light.glsl"
#include "interiors/variation.glsl"

// A pass that defines SUNLESS is compiled without the sun and the street lamps, whose code would hold registers
// even unused.
bool is_sunlit(GpuRoomLight light) {
#ifdef SUNLESS
    return false;
#else
    return light.beam.lux != 0u;
#endif
}

RoomSample front_wall(GpuBake bake, vec3 position, uint terms) {
    RoomSample seen = lit_front(bake, position, terms);
    for (uint term = 0u; term < TERMS; term++) seen.terms[term] *= FRONT_WALL_ALBEDO;
    seen.albedo = vec3(FRONT_WALL_ALBEDO);
    return seen;
}

// A `normal` of zero takes the sun from either side.
Sunbeam sunbeam_at(RoomRay ray, GpuRoomLight light, vec3 position, vec3 normal, float width) {
    if (!is_sunlit(light)) return Sunbeam(normal, 0.0, vec3(0.0));
    Incoming incoming = beam_at(light.beam, ray.size, position);
    Sunbeam beam = Sunbeam(incoming.direction, 0.0, vec3(0.0));
    if (dot(normal, beam.to_sun) < 0.0) return beam;
    Exit exit = exit_from_floor(ray.room, position, incoming.direction);
    if (exit.window == NONE) return beam;
    vec2 uv = window_uv(window_at(exit.window), position + incoming.direction * exit.distance);
    beam.reach = exit.clear_distance;
    // The light's own width softens the shadows of bars with distance.
    width = max(width, unpackHalf2x16(light.beam.size).y / incoming.distance * exit.distance);
    beam.lux = incoming.lux * window_sunlit(exit.window, uv) * beam_transparency(ray.room, exit, position, incoming.direction, width);
    return beam;
}

// What a tier found along a pixel's ray.
struct TierResult {
    mat2x3 light;   // cd/m² before the room's tint: all of it, and then the lamps AOV
    float distance; // in room space, from the ray's origin
    uint thing;     // one of the SEEN_ values
};

// The room's mean albedo, with the wall that stands round its windows.
float mean_albedo(RoomRay ray) {
    GpuBounceModel model = bake_of(ray.room).bounces[BY_DAY];
    return clamp(model.albedo + model.returned.x * (1.0 - min(ray.room.glazed_share, 1.0)), 0.2, 0.9);
}

bool has_front_light(GpuRoomLight light) {
    return has_term(light.terms, TERM_SKY) || has_term(light.terms, TERM_GROUND);
}

bool has_daylight(GpuRoomLight light) {
    return has_front_light(light) || has_side_light(light) || is_sunlit(light);
}

// The front's terms are baked for a uniform sky and no glass, but the back of a room sees only what is near the horizon,
// squarely through the pane, and the front mostly sees steeper light. `sine` is the sine of the elevation of the window's
// top, seen from a third of the way up a wall. The constants are fitted to the path tracer.
void correct_front(inout Daylight daylight, RoomRay ray, GpuRoomLight light, vec3 position, vec3 normal) {
    float head = 0.65 * ray.size.y, sine = head * inversesqrt(head * head + position.z * position.z);
    float lowness = min(1.45 * (0.82 - sine), 0.75), through_glass = 1.0 + 0.15 * lowness;
    Aureole aureole = Aureole(is_sunlit(light) ? light.aureole_share : 0.0, light.sunlit_aperture, unpack_direction(light.beam.direction));
    vec4 gains = daylight_gains(light.aperture, light.lean, aureole, ray.size, mean_albedo(ray), position, normal);
    daylight.gains = gains.xy * through_glass;
    daylight.lowness = lowness * (1.0 - aureole.share);
    // What the front sends back comes from where its windows are not.
    daylight.of_wall = max(1.0 + light.front_contrast * (1.0 - gains.zw), 0.15);
}

// The wall is taken as the front of a room that has been turned. `outwards` is the X of its outer normal.
vec2 side_gains(RoomRay ray, uint aperture, float outwards, vec3 position, vec3 normal) {
    vec3 turned = vec3(position.z + 0.5 * ray.size.z, position.y, outwards * position.x - 0.5 * ray.size.x);
    return daylight_gains(aperture, vec2(0.0), Aureole(0.0, WHOLE_FRONT, normal), ray.size.zyx, mean_albedo(ray), turned, vec3(normal.zy, outwards * normal.x)).xy;
}

// Without the room's radiosity solution.
Daylight estimated_daylight(RoomRay ray, GpuRoomLight light, vec3 position, vec3 normal) {
    Daylight daylight = AS_BAKED;
    if (has_front_light(light)) correct_front(daylight, ray, light, position, normal);
    if (has_side_light(light)) {
        daylight.side_gains = vec4(side_gains(ray, light.side_apertures.x, -1.0, position, normal), side_gains(ray, light.side_apertures.y, 1.0, position, normal));
    }
    if (is_sunlit(light)) {
        vec3 to_sun = unpack_direction(light.beam.direction);
        float gain = bounced_sun_gain(light.sunlit_aperture, ray.size, mean_albedo(ray), to_sun, position, normal);
        daylight.bounced_sun = bounced_sunlight(bake_of(ray.room), to_sun, position, normal) * gain * light.sun_bounce;
    }
    return daylight;
}

Daylight daylight_at(RoomRay ray, GpuRoomLight light, vec3 position, vec3 normal) {
    uint solved = light.solution == 0u ? 0u : pack_colour(solved_gain(bake_of(ray.room), light.solution, position, normal));
    Daylight daylight = estimated_daylight(ray, light, position, normal);
    daylight.solved = solved;
    return daylight;
}

// Weighs the two daylight terms of the front.
mat2x3 weigh_daylight(GpuRoomLight light, Daylight daylight, vec3 sky, vec3 ground) {
    mat2x3 sum = weigh_front(light, sky * daylight.of_wall.x + ground * daylight.of_wall.y);
    sum[0] += sky * max(mix(light.weights[TERM_SKY], unpack_colour(light.low_weights.x) / interiors.exposure, daylight.lowness), 0.0) * daylight.gains.x
        + ground * max(mix(light.weights[TERM_GROUND], unpack_colour(light.low_weights.y) / interiors.exposure, daylight.lowness), 0.0) * daylight.gains.y;
    return sum;
}

mat2x3 weigh_lamplight(GpuRoomLight light, vec3 lamps, vec3 screens) {
    return mat2x3(lamps * light.weights[TERM_LAMPS] + screens * light.weights[TERM_SCREENS], lamps + screens);
}

// What a room's radiosity solution adds to its `ambient` light and its `bounced` lamplight, of which that is the baked term.
vec3 solved_change(GpuRoomLight light, Daylight daylight, vec3 ambient, vec3 bounced) {
    return daylight.solved == 0u ? vec3(0.0) : (unpack_colour(daylight.solved) - 1.0) * (ambient + bounced * lamps_gain(light, 1.0) * light.weights[TERM_LAMPS]);
}

// The lux that the light terms leave out: daylight by the side walls, and bounced sunlight.
vec3 other_daylight(RoomRay ray, GpuRoomLight light, Daylight daylight, RoomSample seen) {
    vec3 lux = seen.openness.y * daylight.bounced_sun;
    if (!has_side_light(light)) return lux;
    GpuBake bake = bake_of(ray.room);
    LightPlace place = place_in_volume(bake.side_nodes, SIDE_TERMS, far_share(bake.far.size, seen.position), seen.normal);
    for (uint term = 0u; term < SIDE_TERMS; term++) {
        if (light.sides[term] == 0u) continue;
        lux += read_volume(bake.side_texture, place, SIDE_TERMS, term) * side_weight(light, term) * daylight.side_gains[term] * seen.openness.x;
    }
    return lux;
}

// Relights a sample: the radiance for any hour and lamp state is a weighted sum of the light terms. `lux` is its
// `other_daylight`.
mat2x3 weigh_sample(RoomRay ray, GpuRoomLight light, RoomSample seen, Daylight daylight, vec3 lux) {
    mat2x3 sum = weigh_daylight(light, daylight, seen.terms[TERM_SKY], seen.terms[TERM_GROUND]);
    sum[0] += seen.albedo / PI * lux;
    sum[0] += solved_change(light, daylight, sum[0], seen.terms[TERM_LAMPS] * seen.bounced_share);
    if (is_sunlit(light)) sum[0] += seen.albedo / PI * seen.sun_lux * max(dot(seen.normal, beam_at(light.beam, ray.size, seen.position).direction), 0.0);
    return sum + weigh_lamplight(light, seen.terms[TERM_LAMPS] * lamps_gain(light, seen.bounced_share), seen.terms[TERM_SCREENS]);
}

mat2x3 weigh_sample(RoomRay ray, GpuRoomLight light, RoomSample seen) {
    Daylight daylight = daylight_at(ray, light, seen.position, seen.normal);
    return weigh_sample(ray, light, seen, daylight, other_daylight(ray, light, daylight, seen));
}

mat2x3 filtered(mat2x3 light, vec3 share) {
    return mat2x3(light[0] * share, light[1] * share);
}

#endif
