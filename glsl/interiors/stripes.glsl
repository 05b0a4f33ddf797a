// Edges, stripes and pictures, filtered over `blur`, so that bars and slats never flicker.

#ifndef INTERIORS_STRIPES
#define INTERIORS_STRIPES

#include "common/bindings.glsl"
#include "interiors/layout/placed.glsl"

// The share of the filter that lies below `edge`.
float below(float at, float edge, float blur) {
    return clamp((edge - at) / blur + 0.5, 0.0, 1.0);
}

float stripe(float at, float centre, float width, float blur) {
    return below(at, centre + 0.5 * width, blur) - below(at, centre - 0.5 * width, blur);
}

// Stripes centred on every multiple of `period`.
float stripes(float at, float period, float width, float blur) {
    vec2 ends = (at + 0.5 * width + vec2(-0.5, 0.5) * blur) / period;
    vec2 covered = floor(ends) * width + min(fract(ends) * period, width);
    return clamp((covered.y - covered.x) / blur, 0.0, 1.0);
}

float either(float a, float b) {
    return a + b - a * b;
}

// A `PICTURE_LAYER`, stretched over a pane of this size. Its colour is not premultiplied.
vec4 picture_at(vec3 picture, vec2 size, vec2 at, vec2 blur) {
    vec2 uv = vec2(0.5 + sign(picture.y) * (at.x / size.x - 0.5), 1.0 - at.y / size.y), shares = blur / size;
    vec4 texel = sample_mips(uint(picture.x), uv, log2(max(abs(picture.y) * sqrt(shares.x * shares.y), 1.0)));
    return vec4(texel.rgb / max(texel.a, 1e-4), texel.a);
}

// Fades a pattern of this period to nothing before it aliases.
float detail(float period, float blur) {
    return 1.0 - smoothstep(0.2, 0.7, blur / period);
}

#endif
