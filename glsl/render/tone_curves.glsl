// From exposed radiance to the display's linear light, which runs from 0 to 1.

#ifndef RENDER_TONE_CURVES
#define RENDER_TONE_CURVES

#include "render/layout/frame.glsl"

float greatest(vec3 colour) {
    return max(colour.r, max(colour.g, colour.b));
}

float least(vec3 colour) {
    return min(colour.r, min(colour.g, colour.b));
}

// Rises from 0 with a slope of 1, and reaches `height` at `width`. A higher `power` makes its bend sharper.
vec3 shoulder(vec3 x, float width, float height, float power) {
    float bend = pow(height, -power) - pow(width, -power);
    return x * pow(1.0 + bend * pow(x + 1e-9, vec3(power)), vec3(-1.0 / power));
}

// AgX (Sobotka 2022): colours are drawn towards grey, so that all three channels reach white, and each then
// follows a sigmoid over the stops from middle grey. That alone would turn orange light yellow, so most of the hue is put back.
vec3 agx(vec3 exposed) {
    const float MIDDLE_GREY = 0.18, STOPS_UNDER = 10.0, STOPS_OVER = 5.0, INSET = 0.13, KEPT_HUE = 0.6;
    // Of the sigmoid, in encoded light for each stop.
    const float SLOPE = 0.165, GAMMA = 2.2, PIVOT = 0.5;
    vec3 inset = mix(exposed, vec3(dot(exposed, vec3(1.0 / 3.0))), INSET);
    vec3 rise = SLOPE * clamp(log2(max(inset, 1e-9) / MIDDLE_GREY), -STOPS_UNDER, STOPS_OVER);
    vec3 encoded = PIVOT + shoulder(max(rise, 0.0), SLOPE * STOPS_OVER, 1.0 - PIVOT, 2.5) - shoulder(max(-rise, 0.0), SLOPE * STOPS_UNDER, PIVOT, 1.6);
    vec3 shown = clamp(mix(vec3(dot(encoded, vec3(1.0 / 3.0))), encoded, 1.0 + 0.5 * INSET), 0.0, 1.0);
    // Hue is judged in encoded light, where a paler orange does not look pink.
    vec3 given = pow(exposed + 1e-9, vec3(1.0 / GAMMA));
    vec3 in_hue = mix(vec3(least(shown)), vec3(greatest(shown)), (given - least(given)) / (greatest(given) - least(given) + 1e-9));
    return pow(mix(shown, in_hue, KEPT_HUE) + 1e-9, vec3(GAMMA));
}

// Khronos PBR Neutral, from the equations of its specification (2024).
vec3 neutral(vec3 exposed) {
    const float FRESNEL = 0.04, KNEE = 0.8 - FRESNEL, DESATURATION = 0.15;
    float darkest = min(least(exposed), 2.0 * FRESNEL);
    vec3 lowered = exposed - (darkest - darkest * darkest / (4.0 * FRESNEL));
    float peak = greatest(lowered);
    if (peak <= KNEE) return lowered;
    float compressed = 1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE);
    return mix(vec3(compressed), lowered * compressed / peak, 1.0 / (DESATURATION * (peak - compressed) + 1.0));
}

vec3 tone_mapped(uint curve, vec3 exposed) {
    exposed = max(exposed, 0.0);
    return curve == CURVE_AGX ? agx(exposed) : curve == CURVE_NEUTRAL ? neutral(exposed) : min(exposed, 1.0);
}

// IEC 61966-2-1.
vec3 srgb_from_linear(vec3 linear) {
    return mix(12.92 * linear, 1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055, greaterThan(linear, vec3(0.0031308)));
}

#endif
