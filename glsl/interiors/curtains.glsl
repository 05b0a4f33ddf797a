// A window's second layer: curtains and blinds. Lengths are in metres from the bottom left.

#ifndef INTERIORS_CURTAINS
#define INTERIORS_CURTAINS

#include "common/sampling.glsl"
#include "interiors/stripes.glsl"

const uint CURTAIN_NONE = 0;
const uint CURTAIN_VELVET = 1;
const uint CURTAIN_LINEN = 2;
const uint CURTAIN_LACE = 3;
const uint CURTAIN_CAFE = 4;
const uint CURTAIN_ROLLER = 5;
const uint CURTAIN_SLATTED = 6;
const uint CURTAIN_VERTICAL = 7;

// Metres behind the glass.
const float CURTAIN_DEPTH = 0.08;

struct CurtainLayer {
    float coverage;    // the share of rays that meet cloth
    vec3 albedo;       // what the cloth reflects
    vec3 transmission; // what the cloth transmits diffusely
};

// From -1 in a hollow to 1 on a ridge, at `across` metres of cloth.
float folds(float across, float height, uint seed, float blur) {
    const float PERIOD = 0.13;
    float wander = value_noise(vec2(across * 5.0, height * 0.7), seed);
    return sin(2.0 * PI * (across / PERIOD + 1.1 * wander)) * detail(PERIOD, blur);
}

// Rosettes on a net, between denser bands.
float lace_density(vec2 at, float blur) {
    const float REPEAT = 0.14;
    vec2 cell = fract(vec2(at.x + 0.5 * REPEAT * floor(at.y / REPEAT), at.y) / REPEAT) - 0.5;
    float petals = 0.3 + 0.08 * cos(6.0 * atan(cell.y, cell.x + 1e-6));
    float rosette = below(length(cell), petals, 0.03 + blur / REPEAT) - below(length(cell), 0.1, 0.03 + blur / REPEAT);
    return 0.42 + 0.3 * (rosette - 0.26) * detail(REPEAT, blur);
}

// A pair of curtains that meet in the middle when closed.
CurtainLayer drapes(uint kind, vec3 colour, float opening, uint seed, vec2 size, vec2 at, vec2 blur) {
    bool is_right = at.x > 0.5 * size.x;
    seed += uint(is_right);
    float from_side = is_right ? size.x - at.x : at.x;
    float height = at.y / size.y;
    float drawn = mix(1.02, 0.2, opening * (0.9 + 0.1 * unit_float(hash(seed))));
    if (kind == CURTAIN_LINEN) {
        // Tied back a third of the way up.
        float above = max(height - 0.33, 0.0) / 0.67, under = max(0.33 - height, 0.0);
        drawn *= mix(1.0, 0.55 + 0.85 * sqrt(above + 0.01) + 0.4 * under, min(2.0 * opening, 1.0));
    }
    // Gathered cloth folds more tightly.
    float gather = inversesqrt(drawn);
    float fold = folds(from_side * gather, at.y, seed, blur.x * gather);
    float coverage = below(from_side, 0.5 * size.x * drawn, blur.x);
    vec3 albedo = colour * (0.78 + 0.22 * fold);
    if (kind == CURTAIN_VELVET) return CurtainLayer(coverage, albedo, colour * (0.09 + 0.06 * fold));
    if (kind == CURTAIN_LINEN) return CurtainLayer(coverage, 0.75 * albedo, colour * (0.3 + 0.12 * fold));
    float density = lace_density(vec2(from_side * gather, at.y), max(blur.x * gather, blur.y));
    density = 1.0 - pow(1.0 - density, gather * (1.0 - 0.35 * fold));
    return CurtainLayer(coverage * density, 0.55 * albedo, 0.5 * colour);
}

CurtainLayer blind(uint kind, vec3 colour, float opening, vec2 size, vec2 at, vec2 blur) {
    float foot = size.y * mix(-0.02, 0.88, opening);
    float coverage = 1.0 - below(at.y, foot, blur.y);
    float batten = stripe(at.y, foot + 0.018, 0.036, blur.y);
    if (kind == CURTAIN_ROLLER) {
        return CurtainLayer(coverage, colour * (0.68 - 0.2 * batten), colour * 0.33 * (1.0 - 0.8 * batten));
    }
    const float PITCH = 0.06;
    float slats = stripes(at.y, PITCH, 0.68 * PITCH, blur.y);
    float tapes = stripes(at.x - 0.18, max(size.x - 0.36, 0.3), 0.025, blur.x);
    float curve = 1.0 + 0.9 * (fract(at.y / PITCH + 0.5) - 0.5) * detail(PITCH, blur.y);
    return CurtainLayer(coverage * either(either(slats, tapes), batten), 0.65 * colour * curve, 0.17 * colour * (2.0 - curve));
}

// The two halves of the picture are gathered towards the sides as it opens.
CurtainLayer printed_cloth(vec3 picture, float opening, vec2 size, vec2 at, vec2 blur) {
    float drawn = mix(1.0, 0.2, opening), from_side = min(at.x, size.x - at.x);
    vec2 on_cloth = vec2(at.x > 0.5 * size.x ? size.x - from_side / drawn : from_side / drawn, at.y);
    vec4 texel = picture_at(picture, size, on_cloth, blur / vec2(drawn, 1.0));
    float coverage = opening > 0.0 ? below(from_side, 0.5 * size.x * drawn, blur.x) : 1.0;
    return CurtainLayer(coverage * texel.a, texel.rgb * (1.0 - picture.z), texel.rgb * picture.z);
}

CurtainLayer cafe_curtain(vec3 colour, float opening, uint seed, vec2 size, vec2 at, vec2 blur) {
    float fold = folds(at.x, at.y, seed, blur.x);
    float top = size.y * mix(0.6, 0.3, opening);
    float density = lace_density(at, max(blur.x, blur.y)) * (1.15 - 0.25 * fold);
    density = either(density, stripe(at.y, top - 0.02, 0.04, blur.y));
    return CurtainLayer(below(at.y, top, blur.y) * density, colour * (0.45 + 0.1 * fold), 0.5 * colour);
}

CurtainLayer vertical_blind(vec3 colour, float opening, vec2 size, vec2 at, vec2 blur) {
    const float PITCH = 0.11;
    float drawn = below(at.x, size.x * mix(1.02, 0.12, opening), blur.x);
    float turn = 1.0 + 0.6 * (fract(at.x / PITCH + 0.5) - 0.5) * detail(PITCH, blur.x);
    return CurtainLayer(drawn * stripes(at.x, PITCH, 0.75 * PITCH, blur.x), 0.6 * colour * turn, 0.28 * colour * turn);
}

// This is no `switch`, from which Mesa would carry the result round any loop that holds the call.
CurtainLayer curtain_layer(uint kind, vec3 colour, float opening, uint seed, vec2 size, vec2 at, vec2 blur) {
    if (kind == CURTAIN_VELVET || kind == CURTAIN_LINEN || kind == CURTAIN_LACE) return drapes(kind, colour, opening, seed, size, at, blur);
    if (kind == CURTAIN_ROLLER || kind == CURTAIN_SLATTED) return blind(kind, colour, opening, size, at, blur);
    if (kind == CURTAIN_CAFE) return cafe_curtain(colour, opening, seed, size, at, blur);
    if (kind == CURTAIN_VERTICAL) return vertical_blind(colour, opening, size, at, blur);
    if (kind == PICTURE_LAYER) return printed_cloth(colour, opening, size, at, blur);
    return CurtainLayer(0.0, vec3(0.0), vec3(0.0));
}

#endif
