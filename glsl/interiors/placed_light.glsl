// Lights a room's real triangles by the placed room's light in this frame, for the traced tier and for `raster`.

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

ivec2 eye_pixel;
RoomRay eye_ray;
GpuRoomLight eye_light;
GpuMirrorRay mirror_ray;

void reload_after_rays() {
#ifndef RASTERIZED_ROOMS
#ifdef EYE_IS_INSIDE
    ray_from_inside(interior_eye_ray(eye_pixel), eye_ray);
#else
    eye_ray = pixel_room_ray(eye_pixel);
#endif
    if (!IS_PLAIN) eye_ray = ray_in_last_bay(eye_ray, eye_pixel);
    eye_light = light_along(eye_ray);
#endif
}

GpuBake traced_bake() {
    return bake_of(eye_ray.room);
}

uint traced_terms() {
    return eye_light.terms;
}

float traced_width(float distance) {
    return footprint_in_room(eye_ray, distance);
}

LightSum as_daylight(CachedLight cached, vec3 position, vec3 normal) {
    LightSum lux = weigh_daylight(eye_ray, eye_light, position, normal, cached.terms[TERM_SKY], cached.terms[TERM_GROUND]);
    if (has_side_light(eye_light)) lux[0] += cached_side_light(traced_bake().cache, cached.taps, side_weights_at(eye_ray, eye_light, position, normal));
    if (is_sunlit(eye_light)) lux[0] += cached.sun_factor * weigh_bounced_sun(eye_ray, eye_light, position, normal);
    return lux;
}

LightSum as_lamplight(vec3 lamps, vec3 screens) {
    return weigh_lamplight(eye_light, lamps, screens);
}

LightSum as_sunlight(vec3 radiance) {
    return LightSum(radiance, vec3(0.0));
}

float lamplight_in(LightSum sum) {
    return luminance(sum[1]);
}

float traced_bounce_gain() {
    return eye_light.bounce_gain;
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

Sunbeam traced_sunbeam(RoomSurface surface, float width) {
    return sunbeam_at(eye_ray, eye_light, surface.position, surface.bsdf.back == vec3(0.0) ? surface.smooth_normal : vec3(0.0), width);
}

// The radiance of a window in a reflection: its bars and curtains against the daylight. The pixel's first
// such ray is left for the host, if that traces them. Otherwise the daylight is the clear sky, scaled to the mean of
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
    if (has_feature(FEATURE_MIRROR_RAYS) && mirror_ray.share == 0u) {
        mirror_ray = GpuMirrorRay(index, packUnorm2x16(window_uv(window, point)), pack_direction(direction), pack_colour(share * window_transparency(layers, reflectance)));
        around.room = vec3(0.0);
    }
    return compose_from_within(layers, around, reflectance);
}

#ifndef EYE_IS_INSIDE
Exit traced_exit(vec3 origin, vec3 direction) {
    return find_exit(eye_ray.room, origin, direction);
}

LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share) {
    if (exit.window == NONE) return weigh_sample(eye_ray, eye_light, front_wall(traced_bake(), point, eye_light.terms));
    return LightSum(window_from_within(eye_ray, eye_light.glow, exit.window, point, direction, width, share), vec3(0.0));
}
#endif

#endif
