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

// The directional albedo of GGX with a Fresnel term of 1, and with Schlick's (1 - cosine)^5. Both are our
// least-squares fits to the integrals, with an RMS error of about 0.01.
vec2 ggx_albedos(float cosine, float roughness) {
    float alpha = roughness * roughness;
    vec3 low = vec3(1.0, cosine, alpha), high = vec3(cosine * alpha, cosine * cosine, alpha * alpha);
    float lost = alpha * (dot(low, vec3(4.37, -1.51, -19.11)) + dot(high, vec3(114.28, -10.95, 31.4)))
        / (dot(low, vec3(1.0, 7.87, 0.0)) + dot(high, vec3(29.82, 28.19, 102.2)));
    float rise = (dot(low, vec3(0.8943, -2.1737, 0.6676)) + dot(high, vec3(-0.5808, 1.2968, -0.26)))
        / (dot(low, vec3(1.0, 0.233, 7.8778)) + dot(high, vec3(0.0, 11.2311, 47.4997)));
    float whole = clamp(1.0 - lost, 0.25, 1.0);
    return vec2(whole, clamp(rise, 0.0, whole));
}

// The directional albedo of a lobe whose Fresnel term runs from `head_on` to 1, with its multiple scattering.
vec3 gloss_albedo(vec3 head_on, vec2 albedos) {
    return (head_on * (albedos.x - albedos.y) + albedos.y) / (1.0 - mix(head_on, vec3(1.0), 1.0 / 21.0) * (1.0 - albedos.x));
}

// The diffuse part gets the light that the gloss does not reflect.
vec3 diffuse_colour(Material material, vec2 albedos) {
    return material.albedo * (1.0 - material.metallic) * (1.0 - gloss_albedo(vec3(0.04), albedos));
}

vec3 head_on_colour(Material material) {
    return mix(vec3(0.04), material.albedo, material.metallic);
}

// How far a surface shows a sharp reflection rather than its ambient light.
float mirror_share(float roughness) {
    return 1.0 - smoothstep(0.15, 0.35, roughness);
}

// Lambert and GGX (Walter et al. 2007) with height-correlated masking (Heitz 2014), times the cosine.
vec3 reflected_share(Material material, vec3 to_eye, vec3 to_light) {
    float light_cosine = dot(material.normal, to_light);
    if (light_cosine <= 0.0) return vec3(0.0);
    vec3 halfway = normalize(to_eye + to_light + material.normal * 1e-5);
    float eye_cosine = max(dot(material.normal, to_eye), 1e-3);
    float half_cosine = dot(material.normal, halfway);
    // The floor keeps the glint of a point light wider than a pixel.
    float width = max(material.roughness * material.roughness, 0.03);
    float slope = width / (1.0 + half_cosine * half_cosine * (width * width - 1.0));
    vec2 cosines = vec2(light_cosine, eye_cosine);
    float masking = 0.5 / dot(cosines, sqrt(mix(cosines.yx * cosines.yx, vec2(1.0), width * width)));
    // Schlick 1994.
    vec3 fresnel = mix(head_on_colour(material), vec3(1.0), pow(1.0 - clamp(dot(to_eye, halfway), 0.0, 0.9999), 5.0));
    return (diffuse_colour(material, ggx_albedos(clamp(eye_cosine, 0.02, 1.0), material.roughness)) + fresnel * slope * slope * masking) * light_cosine / PI;
}

// The cd/m² that a surface reflects of its surroundings.
// `ambient` is the mean radiance over the hemisphere, and `mirrored` that around the mirror direction.
vec3 surrounded(Material material, vec3 to_eye, vec3 ambient, vec3 mirrored) {
    vec2 albedos = ggx_albedos(clamp(dot(material.normal, to_eye), 0.02, 1.0), material.roughness);
    return diffuse_colour(material, albedos) * ambient + gloss_albedo(head_on_colour(material), albedos) * mirrored;
}

// The reflection about a shading normal, kept on the outer side of the geometric `face`.
vec3 mirror_direction(vec3 direction, vec3 normal, vec3 face) {
    direction = reflect(direction, normal);
    return normalize(direction + face * max(1e-3 - dot(direction, face), 0.0));
}

#endif
