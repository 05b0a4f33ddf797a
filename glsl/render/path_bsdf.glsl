// How the path tracer evaluates and samples a material's lobes. The real-time passes have their own ways.

#ifndef RENDER_PATH_BSDF
#define RENDER_PATH_BSDF

#include "common/bsdf.glsl"

const uint LOBE_DIFFUSE = 0;
const uint LOBE_BACK = 1;
const uint LOBE_BASE = 2;
const uint LOBE_COAT = 3;

// Single precision cannot resolve a narrower lobe.
float alpha_of(GlossyLobe lobe) {
    return max(lobe.roughness * lobe.roughness, 1e-3);
}

// One plus twice Smith's lambda for GGX, times the cosine.
float smith_root(float alpha, float cosine) {
    return sqrt(alpha * alpha + (1.0 - alpha * alpha) * cosine * cosine);
}

// RGB is the BRDF of appendix B of glTF's specification times the cosine, and W the PDF of `visible_reflection`.
vec4 glossy_value(GlossyLobe lobe, vec3 to_eye, vec3 to_light) {
    to_eye = eye_above(lobe.normal, to_eye);
    float light_cosine = dot(lobe.normal, to_light), eye_cosine = dot(lobe.normal, to_eye), alpha = alpha_of(lobe);
    if (light_cosine <= 0.0) return vec4(0.0);
    vec3 halfway = normalize(to_eye + to_light), off_normal = cross(lobe.normal, halfway);
    float half_cosine = dot(lobe.normal, halfway) * alpha, root = alpha / (dot(off_normal, off_normal) + half_cosine * half_cosine);
    float facets = root * root / PI, eye_root = smith_root(alpha, eye_cosine);
    float visibility = 0.5 / (light_cosine * eye_root + eye_cosine * smith_root(alpha, light_cosine));
    vec3 fresnel = mix(lobe.head_on, lobe.grazing, pow(clamp(1.0 - dot(to_eye, halfway), 1e-6, 1.0), 5.0));
    return vec4(fresnel * facets * visibility * light_cosine, 0.5 * facets / (eye_cosine + eye_root));
}

// The sheen BRDF of KHR_materials_sheen for white, with Ashikhmin's visibility term.
float sheen_value(Bsdf bsdf, vec3 to_eye, vec3 to_light) {
    float light_cosine = max(dot(bsdf.normal, to_light), 0.0), eye_cosine = max(dot(bsdf.normal, to_eye), 0.02);
    float sharpness = 1.0 / (bsdf.sheen_roughness * bsdf.sheen_roughness);
    float sine = length(cross(bsdf.normal, normalize(to_eye + to_light + 1e-5 * bsdf.normal)));
    return (2.0 + sharpness) * pow(max(sine, 1e-6), sharpness) / (8.0 * PI * (light_cosine + eye_cosine - light_cosine * eye_cosine));
}

// The chance of each lobe that scatters. Light that goes straight on is the caller's to follow.
vec4 lobe_chances(Bsdf bsdf) {
    vec4 weights = vec4(luminance(bsdf.diffuse + bsdf.sheen_albedo), luminance(bsdf.back), luminance(bsdf.base.albedo), luminance(bsdf.coat.albedo));
    return weights / max(dot(weights, vec4(1.0)), 1e-20);
}

// RGB is the BSDF times the cosine, and W the PDF of `sample_bsdf`. `face` is the triangle's normal.
vec4 bsdf_value(Bsdf bsdf, vec3 face, vec3 to_eye, vec3 to_light) {
    vec4 chances = lobe_chances(bsdf);
    float cosine = dot(bsdf.normal, to_light);
    if (dot(face, to_light) <= 0.0) return vec4(bsdf.back, chances[LOBE_BACK]) * max(-cosine, 0.0) / PI;
    vec4 sum = vec4(bsdf.diffuse, chances[LOBE_DIFFUSE]) * max(cosine, 0.0) / PI;
    if (bsdf.sheen != vec3(0.0)) sum.rgb += bsdf.sheen * sheen_value(bsdf, to_eye, to_light) * max(cosine, 0.0);
    if (chances[LOBE_BASE] > 0.0) sum += glossy_value(bsdf.base, to_eye, to_light) * vec4(1.0, 1.0, 1.0, chances[LOBE_BASE]);
    if (chances[LOBE_COAT] > 0.0) sum += glossy_value(bsdf.coat, to_eye, to_light) * vec4(1.0, 1.0, 1.0, chances[LOBE_COAT]);
    return sum;
}

// Returns a direction, and the roughness of the lobe that gave it.
vec3 sample_bsdf(Bsdf bsdf, vec3 to_eye, float choice, vec2 u, out float roughness) {
    vec4 chances = lobe_chances(bsdf);
    roughness = 1.0;
    if (choice < chances[LOBE_BASE] + chances[LOBE_COAT]) {
        GlossyLobe lobe = bsdf.base;
        if (choice < chances[LOBE_COAT]) lobe = bsdf.coat;
        roughness = lobe.roughness;
        return visible_reflection(lobe.normal, alpha_of(lobe), eye_above(lobe.normal, to_eye), u);
    }
    return cosine_direction(choice < 1.0 - chances[LOBE_BACK] ? bsdf.normal : -bsdf.normal, u);
}

// A lobe this smooth finds an emitter more often than points on the emitter find the lobe.
const float FINDS_EMITTERS = 0.3;

Bsdf without_smooth_lobes(Bsdf bsdf) {
    if (bsdf.base.roughness < FINDS_EMITTERS) bsdf.base = no_lobe(bsdf.base.normal);
    if (bsdf.coat.roughness < FINDS_EMITTERS) bsdf.coat = no_lobe(bsdf.coat.normal);
    return bsdf;
}

// The share of `value`, the whole BSDF's, that those lobes have.
vec3 smooth_share(Bsdf bsdf, vec3 face, vec3 to_eye, vec3 to_light, vec3 value) {
    vec3 sum = vec3(0.0);
    if (dot(face, to_light) <= 0.0) return sum;
    if (bsdf.base.roughness < FINDS_EMITTERS) sum += glossy_value(bsdf.base, to_eye, to_light).rgb;
    if (bsdf.coat.roughness < FINDS_EMITTERS) sum += glossy_value(bsdf.coat, to_eye, to_light).rgb;
    return min(sum / (value + 1e-20), 1.0);
}

GlossyLobe widened_lobe(GlossyLobe lobe) {
    float shown = glint_share(lobe.roughness);
    return GlossyLobe(lobe.normal, max(lobe.roughness, GLINT_ROUGHNESS), lobe.head_on * shown, lobe.grazing * shown, lobe.albedo);
}

// The BSDF times the cosine for a light that no ray can hit: a lamp, or the sun.
vec3 glint_value(Bsdf bsdf, vec3 face, vec3 to_eye, vec3 to_light) {
    bsdf.base = widened_lobe(bsdf.base);
    bsdf.coat = widened_lobe(bsdf.coat);
    return bsdf_value(bsdf, face, to_eye, to_light).rgb;
}

#endif
