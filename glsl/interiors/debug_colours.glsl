// The colours of the debug views that do not show light. They are linear, and meant for no tone curve.

#ifndef INTERIORS_DEBUG_COLOURS
#define INTERIORS_DEBUG_COLOURS

#include "interiors/constants.glsl"

// Blue, cyan, green, yellow and red, from 0 to 1.
vec3 heat(float share) {
    vec3 colour = clamp(2.0 - abs(4.0 * clamp(share, 0.0, 1.0) - vec3(4.0, 2.0, 0.0)), 0.0, 1.0);
    return colour * colour;
}

// `distance` is in metres from the eye, and `normal` is in world space. `steps` is negative where nothing marches.
vec3 debug_colour(float distance, vec3 normal, vec3 albedo, float steps) {
    const float MOST_STEPS = 48.0;
    if (interiors.debug_view == DEBUG_ALBEDO) return albedo;
    if (interiors.debug_view == DEBUG_NORMALS) return pow(0.5 + 0.5 * normal, vec3(2.2));
    if (interiors.debug_view == DEBUG_STEPS) return steps < 0.0 ? vec3(0.1 * luminance(albedo)) : heat(steps / MOST_STEPS);
    // The hue runs from 1 m to 1 km, and the brightness repeats with each metre.
    return heat(1.0 - log2(distance) / 10.0) * mix(0.9, 0.25, fract(distance));
}

// `radiance` is in cd/m², and `tiers` has the weights of traced, parallax and flat.
vec3 with_tier_colours(vec3 radiance, vec3 tiers) {
    return has_feature(FEATURE_TIER_COLOURS) ? mix(radiance, tiers * 0.5 / interiors.exposure, 0.45) : radiance;
}

#endif
