// The sky's radiance, in cd/m². Its colours for the hour come from `interiors::Daylight`.

#ifndef COMMON_SKY
#define COMMON_SKY

#include "common/bindings.glsl"
#include "common/layout/sky.glsl"
#include "common/sampling.glsl"

const float SUN_RADIUS = 0.008; // radians

bool sun_is_up(Sky sky) {
    return sky.sun_lux.r > 0.0;
}

// The middle of the picture is +X, and its right half has +Z.
vec2 panorama_place(Sky sky, vec3 direction) {
    return vec2(fract(0.5 + sky.panorama_turn + atan(direction.z, direction.x + 1e-20) / (2.0 * PI)), acos(clamp(direction.y, -1.0, 1.0)) / PI);
}

// The sky that lights the scene, which has neither clouds nor the sun's disc.
vec3 clear_sky(Sky sky, vec3 direction) {
    float low = 1.0 - max(direction.y, 0.0);
    low *= low;
    low *= low;
    // The sine of half the azimuth from the sun, and the root of the elevation's sine.
    float towards = dot(direction.xz, sky.to_sun.xz) * inversesqrt(dot(direction.xz, direction.xz) * dot(sky.to_sun.xz, sky.to_sun.xz) + 1e-12);
    vec2 place = (sqrt(max(vec2(0.5 - 0.5 * towards, direction.y), 0.0)) * float(SKY_VIEW_SIDE - 1u) + 0.5) / float(SKY_VIEW_SIDE);
    if (sky.panorama != NONE) place = panorama_place(sky, direction);
    vec3 viewed = sky.view_scale * sample_volume(sky.view_texture, vec3(place, sky.view_depth)).rgb;
    if (sky.panorama != NONE) return viewed;
    vec3 above = mix(sky.zenith, sky.horizon, low) + viewed;
    return mix(above, sky.ground, smoothstep(0.0, 0.06, -direction.y));
}

float cloud_field(vec2 at) {
    float sum = 0.0, weight = 0.5;
    for (uint octave = 0u; octave < 5u; octave++) {
        sum += weight * value_noise(at, 17u + 101u * octave);
        at = mat2(1.7, 1.3, -1.3, 1.7) * at + 3.1;
        weight *= 0.5;
    }
    return sum;
}

// A gibbous moon, 35° from the point opposite the sun. Its light is far under that of the night sky, so it casts none.
vec3 moonlight(Sky sky, vec3 direction) {
    const vec3 MOON = vec3(330.0, 315.0, 280.0), POLE = vec3(0.0, 0.77, -0.64);
    vec3 to_moon = normalize(0.7 * normalize(cross(sky.to_sun, POLE) + 1e-6) - sky.to_sun);
    vec3 on_disc = (direction - to_moon) / SUN_RADIUS;
    float off_centre = length(on_disc);
    if (off_centre > 30.0) return vec3(0.0);
    vec3 normal = on_disc - to_moon * sqrt(max(1.0 - off_centre * off_centre, 0.0));
    float seas = 0.55 + 0.45 * smoothstep(0.35, 0.6, value_noise(2.0 * vec2(on_disc.x + on_disc.z, on_disc.y), 5u));
    float disc = (1.0 - smoothstep(0.9, 1.1, off_centre)) * smoothstep(0.0, 0.3, dot(normal, sky.to_sun)) * seas;
    return MOON * (disc + 0.02 * (1.0 - off_centre / 30.0) / (1.0 + 0.1 * off_centre * off_centre));
}

// The sky that primary rays and reflections see, with clouds, the moon and the sun's disc.
vec3 visible_sky(Sky sky, vec3 direction) {
    if (sky.panorama != NONE) return sky.view_scale * sample_plane(sky.panorama, panorama_place(sky, direction)).rgb;
    vec3 radiance = clear_sky(sky, direction);
    if (direction.y <= 0.0) return radiance;
    vec2 at = direction.xz / (direction.y + 0.18) * vec2(1.3, 1.9) + vec2(7.3, 2.6);
    float field = cloud_field(at);
    float cover = smoothstep(0.48, 0.68, field) * smoothstep(0.0, 0.14, direction.y);
    if (cover > 0.0) {
        // A cloud is bright where it thins towards the sun.
        float lit = clamp(0.62 + 4.5 * (field - cloud_field(at + 0.22 * sky.to_sun.xz)) - 1.2 * (field - 0.55), 0.0, 1.0);
        float towards = 0.5 + 0.5 * dot(direction, sky.to_sun);
        radiance = mix(radiance, mix(sky.cloud_shade, sky.cloud_lit, lit * (0.55 + 0.45 * towards * towards)), 0.9 * cover);
    }
    // Far dimmer than the real disc, which no single sample could average.
    float disc = 1.0 - smoothstep(0.8 * SUN_RADIUS, 1.2 * SUN_RADIUS, distance(direction, sky.to_sun));
    return radiance + (sky.sun_lux * 12.0 * disc + moonlight(sky, direction)) * (1.0 - cover);
}

// The first 40 metres have no haze, so that a dim room across the street keeps its contrast.
vec3 haze_transmittance(float metres) {
    const vec3 EXTINCTION = vec3(RAYLEIGH_RED, RAYLEIGH_GREEN, RAYLEIGH_BLUE) + HAZE_EXTINCTION * vec3(1.0 / HAZE_SLOPE, 1.0, HAZE_SLOPE);
    return exp(-1e-3 * EXTINCTION * max(metres - 40.0, 0.0));
}

// Aerial perspective. A town lies in the lowest layer of the air, whose light along a ray tends to that of the horizon.
vec3 through_haze(Sky sky, vec3 radiance, vec3 direction, float metres) {
    return mix(clear_sky(sky, vec3(direction.x, 0.0, direction.z)), radiance, haze_transmittance(metres));
}

#endif
