// How glass and other surfaces reflect.

#ifndef COMMON_REFLECTANCE
#define COMMON_REFLECTANCE

#include "common/sampling.glsl"

const float GLASS_INDEX = 1.5;
// One minus `pane_reflectance`, averaged over a hemisphere by cosine.
const float GLASS_DIFFUSE_TRANSMISSION = 0.85;

// Fresnel's equations for unpolarised light. The bounces inside a thin sheet sum to 2F / (1 + F).
float pane_reflectance(float cosine) {
    cosine = clamp(cosine, 0.0, 1.0);
    float refracted = sqrt(1.0 - (1.0 - cosine * cosine) / (GLASS_INDEX * GLASS_INDEX));
    float s = (cosine - GLASS_INDEX * refracted) / (cosine + GLASS_INDEX * refracted);
    float p = (GLASS_INDEX * cosine - refracted) / (GLASS_INDEX * cosine + refracted);
    float face = 0.5 * (s * s + p * p);
    return 2.0 * face / (1.0 + face);
}

// A pane's reflectance with a coating's added. `boost` raises it at grazing angles, and is 0 for real glass.
float glass_reflectance(float cosine, float coating, float boost) {
    float grazing = 1.0 - clamp(cosine, 0.0, 1.0);
    grazing *= grazing;
    return 1.0 - (1.0 - pane_reflectance(cosine)) * (1.0 - coating) * (1.0 - boost * grazing * grazing);
}

// A material at one point, with its textures read.
struct Material {
    vec3 albedo;
    float roughness;
    float metallic;
    vec3 normal;
};

vec3 diffuse_colour(Material material) {
    return material.albedo * (1.0 - material.metallic);
}

// Schlick 1994, with the grazing rise held back on rough surfaces.
vec3 specular_colour(Material material, float cosine) {
    vec3 head_on = mix(vec3(0.04), material.albedo, material.metallic);
    float rise = pow(1.0 - clamp(cosine, 0.0, 0.9999), 5.0);
    return head_on + (max(vec3(1.0 - material.roughness), head_on) - head_on) * rise;
}

// How far a surface shows a sharp reflection rather than its ambient light.
float mirror_share(float roughness) {
    return 1.0 - smoothstep(0.15, 0.35, roughness);
}

// Lambert and GGX (Walter et al. 2007) with Hammon's 2017 fit of the masking term, times the cosine.
vec3 reflected_share(Material material, vec3 to_eye, vec3 to_light) {
    float light_cosine = dot(material.normal, to_light);
    if (light_cosine <= 0.0) return vec3(0.0);
    vec3 halfway = normalize(to_eye + to_light + material.normal * 1e-5);
    float eye_cosine = max(dot(material.normal, to_eye), 1e-3);
    float half_cosine = dot(material.normal, halfway);
    // The floor keeps the glint of a point light wider than a pixel.
    float width = max(material.roughness * material.roughness, 0.03);
    float slope = width / (1.0 + half_cosine * half_cosine * (width * width - 1.0));
    float masking = 0.5 / mix(2.0 * light_cosine * eye_cosine, light_cosine + eye_cosine, width);
    vec3 specular = specular_colour(material, dot(to_eye, halfway)) * slope * slope * masking;
    return (diffuse_colour(material) + specular) * light_cosine / PI;
}

// The cd/m² that a surface reflects of its surroundings.
// `ambient` is the mean radiance over the hemisphere, and `mirrored` that around the mirror direction.
vec3 surrounded(Material material, vec3 to_eye, vec3 ambient, vec3 mirrored) {
    return diffuse_colour(material) * ambient + specular_colour(material, dot(material.normal, to_eye)) * mirrored;
}

// The reflection about a shading normal, kept on the outer side of the geometric `face`.
vec3 mirror_direction(vec3 direction, vec3 normal, vec3 face) {
    direction = reflect(direction, normal);
    return normalize(direction + face * max(1e-3 - dot(direction, face), 0.0));
}

#endif
