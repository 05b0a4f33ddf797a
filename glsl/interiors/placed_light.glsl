// Lights a room's real triangles by the placed room's light in this frame, for the traced tier and for `raster`.
//
// A pass defines GATHERS_LIGHT if its rays start on a surface of the room, and not at the eye.

#ifndef INTERIORS_PLACED_LIGHT
#define INTERIORS_PLACED_LIGHT

#include "interiors/animation.glsl"
#include "interiors/inside.glsl"
#include "interiors/mirror_rays.glsl"
#include "interiors/tier_output.glsl"

// As `TierResult.light`.
#define LightSum mat2x3
const int LIGHT_COLUMNS = 2;
#include "interiors/room_tracing.glsl"

uint packed_eye_pixel;
#define eye_pixel unpack_pixel(packed_eye_pixel)
RoomRay eye_ray;
GpuRoomLight eye_light;
bool has_listed_mirror_ray = false;

uint stage_zero = 0u;

void begin_stage(inout PosedKind posed) {
    stage_zero += interiors.zero;
    packed_eye_pixel += interiors.zero;
    reload_records(eye_ray);
    eye_light = room_light_at(eye_ray.bay);
    posed.kind = kind_of(eye_ray.room);
}

uint afresh(uint word) {
    return word + stage_zero;
}

GpuBake traced_bake() {
    return bake_of(eye_ray.room);
}

uint traced_terms() {
    return eye_light.terms;
}

// The metres of a surface that a gathering ray stands for.
const float GATHERED_WIDTH = 0.03;

float traced_width(float distance) {
#ifdef GATHERS_LIGHT
    return GATHERED_WIDTH;
#else
    return footprint_in_room(eye_ray, distance);
#endif
}

Daylight traced_daylight(vec3 position, vec3 normal) {
    return daylight_at(eye_ray, eye_light, position, normal);
}

LightSum as_daylight(CachedLight cached, Daylight daylight) {
    LightSum lux = weigh_daylight(eye_light, daylight, cached.terms[TERM_SKY], cached.terms[TERM_GROUND]);
    lux[0] += cached.sun_factor * daylight.bounced_sun;
    if (has_side_light(eye_light)) {
        for (uint term = 0u; term < SIDE_TERMS; term++) lux[0] += cached_side_light(traced_bake(), cached.taps, term) * side_weight(eye_light, term) * daylight.side_gains[term];
    }
    lux[0] += solved_change(eye_light, daylight, lux[0], cached.bounced);
    return lux;
}

LightSum as_lamplight(vec3 lamps, vec3 screens) {
    return weigh_lamplight(eye_light, lamps, screens);
}

LightSum as_sunlight(vec3 radiance) {
#ifdef GATHERS_LIGHT
    // Sunlight is lifted once it has bounced.
    radiance *= daylight_gain(eye_ray.room);
#endif
    return LightSum(radiance, vec3(0.0));
}

float lamplight_in(LightSum sum) {
    return luminance(sum[1]);
}

vec3 traced_bounce_gain() {
    return lamps_gain(eye_light, 1.0);
}

vec3 traced_variation(uint variation) {
    return variation_of_material(eye_ray.room, variation);
}

#ifndef RASTERIZED_ROOMS
#include "interiors/floor_rays.glsl"

vec3 light_passed(PosedKind posed, uint light, vec3 origin, vec3 normal, vec3 direction, float reach) {
    return floor_transmittance(eye_ray.bay, posed, origin, direction, reach);
}
#endif

vec3 traced_to_sun(vec3 position) {
    return is_sunlit(eye_light) ? beam_at(eye_light.beam, eye_ray.size, position).direction : vec3(0.0);
}

Sunbeam traced_sunbeam(vec3 position, vec3 normal, float width) {
    return sunbeam_at(eye_ray, eye_light, position, normal, width);
}

// The radiance of a window in a reflection: its bars and curtains against the daylight. If the ray has a
// `share` of the pixel, it is left for the host to trace on. Otherwise the daylight is the clear sky, scaled to the mean of
// the cached window light.
vec3 window_from_within(RoomRay ray, vec3 glow, uint index, vec3 point, vec3 direction, float width, vec3 share) {
    GpuWindow window = window_at(index);
    mat2x3 daylight = window_daylight(index);
    WindowLayers layers = window_layers(window, ray.room.scale, point, direction, width * ray.room.scale);
    // Estimates of the clear sky's own means: above the horizon, its value at TYPICAL_RISE; below, the ground
    // with a little horizon.
    const vec3 TYPICAL_RISE = vec3(0.0, 0.3, 0.0);
    const float HORIZON_SHARE = 0.04;
    vec3 outwards = world_direction(ray.room, window.normal);
    vec3 upper = clear_sky(interiors.sky, normalize(outwards + TYPICAL_RISE));
    vec3 lower = mix(interiors.sky.ground, clear_sky(interiors.sky, outwards), HORIZON_SHARE);
    vec3 beyond = clear_sky(interiors.sky, world_direction(ray.room, direction))
        * mix(daylight[1] / (lower + 1e-6), daylight[0] / (upper + 1e-6), smoothstep(-0.12, -0.06, direction.y));
    WindowLight around = WindowLight(beyond, glow, mean_daylight(index), vec3(0.0), layers.frame.albedo * glow);
    float reflectance = glass_reflectance(dot(direction, window.normal), layers.frame.coating, 0.0);
    if (share != vec3(0.0)) {
        share *= window_transparency(layers, reflectance) * ray.room.tint * tiers_at(eye_pixel)[TIER_TRACED];
        has_listed_mirror_ray = list_mirror_ray(eye_pixel, ray.bay, index, window_uv(window, point), direction, share);
        if (has_listed_mirror_ray) around.room = vec3(0.0);
    }
    return compose_from_within(layers, around, reflectance);
}

#if !defined(EYE_IS_INSIDE) && !defined(GATHERS_LIGHT)
Exit traced_exit(vec3 origin, vec3 direction) {
    return find_exit(eye_ray.room, origin, direction);
}

LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share, float depth) {
    if (exit.window == NONE) return weigh_sample(eye_ray, eye_light, front_wall(traced_bake(), point, eye_light.terms));
    // A mirror ray takes the place of what the pixel would see through a second window.
    bool is_listed = has_feature(FEATURE_MIRROR_RAYS) && !has_listed_mirror_ray && !sees_through(eye_pixel, eye_ray, depth);
    return LightSum(window_from_within(eye_ray, eye_light.glow, exit.window, point, direction, width, is_listed ? share : vec3(0.0)), vec3(0.0));
}
#endif

#endif
