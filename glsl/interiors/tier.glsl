// What the tiers share: the sun's path through the windows, and how a sample is lit.

#ifndef INTERIORS_TIER
#define INTERIORS_TIER

#include "interiors/floors.glsl"
#include "interiors/aperture.glsl"
#include "interiors/baked_room.glsl"
#include "interiors/light_volume.glsl"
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
    bool is_furniture;
};

// The room's mean albedo, with the wall that stands round its windows.
float mean_albedo(RoomRay ray) {
    GpuBounceModel model = bake_of(ray.room).bounces[BY_DAY];
    return clamp(model.albedo + model.returned.x * (1.0 - min(ray.room.glazed_share, 1.0)), 0.2, 0.9);
}

// Weighs the daylight terms of the front, with a correction for depth in the room. They are baked for a uniform
// sky and no glass, but the back of a room sees only what is near the horizon, squarely through the pane, and the
// front mostly sees steeper light. `sine` is the sine of the elevation of the window's top, seen from a third of
// the way up a wall. The constants are fitted to the path tracer.
mat2x3 weigh_daylight(RoomRay ray, GpuRoomLight light, vec3 position, vec3 normal, vec3 sky, vec3 ground) {
    float head = 0.65 * ray.size.y, sine = head * inversesqrt(head * head + position.z * position.z);
    float lowness = min(1.45 * (0.82 - sine), 0.75), through_glass = 1.0 + 0.15 * lowness;
    Aureole aureole = Aureole(is_sunlit(light) ? light.aureole_share : 0.0, light.sunlit_aperture, unpack_direction(light.beam.direction));
    lowness *= 1.0 - aureole.share;
    vec4 gains = daylight_gains(light.aperture, light.lean, aureole, ray.size, mean_albedo(ray), position, normal);
    // What the front sends back comes from where its windows are not.
    vec2 of_wall = max(1.0 + light.front_contrast * (1.0 - gains.zw), 0.15);
    mat2x3 sum = weigh_front(light, sky * of_wall.x + ground * of_wall.y);
    gains *= through_glass;
    sum[0] += sky * max(mix(light.weights[TERM_SKY], unpack_colour(light.low_weights.x) / interiors.exposure, lowness), 0.0) * gains.x
        + ground * max(mix(light.weights[TERM_GROUND], unpack_colour(light.low_weights.y) / interiors.exposure, lowness), 0.0) * gains.y;
    return sum;
}

// As `side_weights`, corrected for where the windows are in those walls.
mat4x3 side_weights_at(RoomRay ray, GpuRoomLight light, vec3 position, vec3 normal) {
    mat4x3 weights = side_weights(light);
    for (int side = 0; side < 2; side++) {
        // Each wall is taken as the front of a room that has been turned.
        float outwards = side == 0 ? -1.0 : 1.0;
        vec3 turned = vec3(position.z + 0.5 * ray.size.z, position.y, outwards * position.x - 0.5 * ray.size.x);
        vec4 gains = daylight_gains(light.side_apertures[side], vec2(0.0), Aureole(0.0, WHOLE_FRONT, normal), ray.size.zyx, mean_albedo(ray), turned, vec3(normal.zy, outwards * normal.x));
        weights[2 * side] *= gains.x;
        weights[2 * side + 1] *= gains.y;
    }
    return weights;
}

mat2x3 weigh_lamplight(GpuRoomLight light, vec3 lamps, vec3 screens) {
    return mat2x3(lamps * light.weights[TERM_LAMPS] + screens * light.weights[TERM_SCREENS], lamps + screens);
}

// In lux.
vec3 weigh_bounced_sun(RoomRay ray, GpuRoomLight light, vec3 position, vec3 normal) {
    vec3 to_sun = unpack_direction(light.beam.direction);
    return light.sun_bounce * bounced_sunlight(bake_of(ray.room), to_sun, position, normal)
        * bounced_sun_gain(light.sunlit_aperture, ray.size, mean_albedo(ray), to_sun, position, normal);
}

// The lux that the light terms leave out: daylight by the side walls, and bounced sunlight.
vec3 other_daylight(RoomRay ray, GpuRoomLight light, RoomSample seen) {
    vec3 lux = has_side_light(light) ? seen.openness.x * side_light(bake_of(ray.room), side_weights_at(ray, light, seen.position, seen.normal), seen.position, seen.normal) : vec3(0.0);
    return is_sunlit(light) ? lux + seen.openness.y * weigh_bounced_sun(ray, light, seen.position, seen.normal) : lux;
}

// Relights a sample: the radiance for any hour and lamp state is a weighted sum of the light terms.
mat2x3 weigh_sample(RoomRay ray, GpuRoomLight light, RoomSample seen) {
    vec3 lux = other_daylight(ray, light, seen);
    if (is_sunlit(light)) lux += seen.sun_lux * max(dot(seen.normal, beam_at(light.beam, ray.size, seen.position).direction), 0.0);
    mat2x3 sum = weigh_lamplight(light, seen.terms[TERM_LAMPS] * partial_gain(light.bounce_gain, seen.bounced_share), seen.terms[TERM_SCREENS]);
    sum[0] += seen.albedo / PI * lux;
    return sum + weigh_daylight(ray, light, seen.position, seen.normal, seen.terms[TERM_SKY], seen.terms[TERM_GROUND]);
}

mat2x3 filtered(mat2x3 light, vec3 share) {
    return mat2x3(light[0] * share, light[1] * share);
}

#endif
