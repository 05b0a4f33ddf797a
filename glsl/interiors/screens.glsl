// The flicker of a placed room's screens.

#ifndef INTERIORS_SCREENS
#define INTERIORS_SCREENS

#include "interiors/constants.glsl"

// The weight of a room's screen term. Screens are on with the lamps, and do not take their tint.
vec3 screen_light(GpuRoom room, vec3 lamps) {
    float level = min(luminance(lamps), 1.0);
    if (!has_feature(FEATURE_MOTION)) return vec3(level);
    // Imitates a television: a cut about every two seconds, and smaller changes within each scene.
    float time = interiors.seconds + 100.0 * unit_float(hash(room.id));
    uint state = hash(uint(time * 0.45 + value_noise(vec2(time * 0.3, 0.0), room.id)), room.id);
    float brightness = 0.55 + 0.9 * random(state), warmth = random(state) - 0.5;
    return level * brightness * (0.8 + 0.4 * value_noise(vec2(time * 6.0, 0.0), room.id)) * (1.0 + warmth * vec3(0.5, 0.0, -0.5));
}

#endif
