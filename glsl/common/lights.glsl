// Point and spot lights, as KHR_lights_punctual defines them.

#ifndef COMMON_LIGHTS
#define COMMON_LIGHTS

#include "common/layout/mesh.glsl"

// Nearer than this, in metres, a lamp gets no brighter.
const float LAMP_RADIUS = 0.03;

// A lamp's brightness from 0 to 1, as `Schedule::level`. `hours` is the hour at which it comes on, and how
// long it stays on.
float lamp_level(vec2 hours, float hour) {
    const float FADE_HOURS = 0.02;
    float since = mod(hour - hours.x, 24.0);
    return hours.y > 24.0 ? 1.0 : clamp(min(since, hours.y - since) / FADE_HOURS, 0.0, 1.0);
}

struct Incoming {
    vec3 direction; // towards the light
    float distance;
    vec3 lux; // on a surface that faces it
};

Incoming light_at(GpuLight light, vec3 point) {
    vec3 offset = light.position - point;
    float distance = max(length(offset), 1e-6);
    vec3 direction = offset / distance;
    float cone = clamp(dot(-direction, light.direction) * light.cone_scale + light.cone_offset, 0.0, 1.0);
    // What lies within a lamp's sphere gets no more light than what touches it.
    float reach = max(distance, max(light.radius, LAMP_RADIUS));
    return Incoming(direction, distance, light.candela * (cone * cone / (reach * reach)));
}

// The radius of the disc that a lamp shows, over its distance. Deep in a lamp's sphere it is held to about what gives a
// surface the sphere's own radiance.
float apparent_size(GpuLight lamp, Incoming light) {
    return min(lamp.radius / light.distance, 4.0);
}

// The cosine by which a lamp lights a surface. Part of its disc may be above the horizon while its middle is not. The
// parabola meets the exact mean at both ends and in the middle.
float disc_cosine(GpuLight lamp, Incoming light, vec3 normal) {
    float cosine = dot(normal, light.direction), reach = 0.85 * apparent_size(lamp, light) * sqrt(max(1.0 - cosine * cosine, 0.0));
    return abs(cosine) >= reach ? max(cosine, 0.0) : (cosine + reach) * (cosine + reach) / (4.0 * reach);
}

// A point light that stands for the part of a lamp's disc that is above a surface's horizon.
Incoming above_horizon(GpuLight lamp, Incoming light, vec3 normal) {
    float cosine = disc_cosine(lamp, light, normal);
    if (cosine == 0.0) return light;
    vec3 raised = light.direction + normal * (cosine - dot(normal, light.direction));
    return Incoming(normalize(raised), light.distance, light.lux * length(raised));
}

#endif
