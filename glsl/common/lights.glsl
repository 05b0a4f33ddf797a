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

#endif
