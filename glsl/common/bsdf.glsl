// glTF's material with its extensions, as a set of lobes for one direction of view. Each layer passes on the
// light that it does not reflect (albedo scaling, as in Autodesk Standard Surface), so energy is conserved.

#ifndef COMMON_BSDF
#define COMMON_BSDF

#include "common/reflectance.glsl"

// A point light's glint is as wide as on a surface of at least this roughness, so that it covers a pixel.
const float GLINT_ROUGHNESS = 0.14;
const float SMOOTHEST_SHEEN = 0.25;

// A GGX reflection. Its Fresnel term is Schlick's, from `head_on` to `grazing`.
struct GlossyLobe {
    vec3 normal;
    float roughness;
    vec3 head_on;
    vec3 grazing;
    vec3 albedo;
};

struct Bsdf {
    vec3 normal;  // on the side of the eye
    vec3 diffuse;
    vec3 back;    // the diffuse transmittance
    vec3 through; // the share of light that goes straight on
    GlossyLobe base;
    GlossyLobe coat;
    vec3 sheen;
    float sheen_roughness;
    vec3 sheen_albedo;
};

// A fit like `ggx_albedos`, for the sheen lobe of Estevez and Kulla 2017, "Production Friendly Microfacet Sheen BRDF".
float sheen_albedo_of(float cosine, float roughness) {
    float alpha = roughness * roughness;
    vec3 low = vec3(1.0, cosine, alpha), high = vec3(cosine * alpha, cosine * cosine, alpha * alpha);
    return clamp((dot(low, vec3(5.6269, -18.5972, 83.4137)) + dot(high, vec3(-85.9624, 12.938, 62.563)))
        / (dot(low, vec3(1.0, 24.4174, 89.9253)) + dot(high, vec3(97.8956, 0.0, 200.0))), 0.0, 1.0);
}

// The light that would be lost between facets is given back to the lobe (Turquin 2019, "Practical Multiple
// Scattering Compensation for Microfacet Models"). `weight` is the light that reaches the layer.
GlossyLobe glossy_lobe(vec3 normal, float roughness, vec3 head_on, float grazing, float weight, vec3 to_eye) {
    vec2 albedos = ggx_albedos(clamp(dot(normal, to_eye), 0.02, 1.0), roughness);
    vec3 gain = weight / (1.0 - mix(head_on, vec3(grazing), 1.0 / 21.0) * (1.0 - albedos.x));
    return GlossyLobe(normal, roughness, head_on * gain, grazing * gain, gain * (head_on * (albedos.x - albedos.y) + grazing * albedos.y));
}

GlossyLobe no_lobe(vec3 normal) {
    return GlossyLobe(normal, 1.0, vec3(0.0), vec3(0.0), vec3(0.0));
}

Bsdf lambertian(vec3 albedo, vec3 normal) {
    return Bsdf(normal, albedo, vec3(0.0), vec3(0.0), no_lobe(normal), no_lobe(normal), vec3(0.0), 1.0, vec3(0.0));
}

float greatest(vec3 colour) {
    return max(max(colour.r, colour.g), colour.b);
}

// Metallic-roughness. `head_on` and `specular` are the dielectric's, and `weight` is the light that upper
// layers let by. `under_gloss` is the share of light that reaches the diffuse part.
Bsdf base_layer(Material material, vec3 head_on, float specular, float weight, vec3 to_eye, out float under_gloss) {
    head_on = min(head_on, 1.0) * specular;
    float dielectric = greatest(glossy_lobe(material.normal, material.roughness, head_on, specular, 1.0, to_eye).albedo);
    under_gloss = weight * (1.0 - material.metallic) * max(1.0 - dielectric, 0.0);
    Bsdf bsdf = lambertian(material.albedo * under_gloss, material.normal);
    bsdf.base = glossy_lobe(material.normal, material.roughness, mix(head_on, material.albedo, material.metallic),
                            mix(specular, 1.0, material.metallic), weight, to_eye);
    return bsdf;
}

// All that the surface sends back to the eye's side, under even light.
vec3 reflectance_of(Bsdf bsdf) {
    return bsdf.diffuse + bsdf.base.albedo + bsdf.coat.albedo + bsdf.sheen_albedo;
}

// The same reflectance, with no gloss.
Bsdf made_matt(Bsdf bsdf) {
    Bsdf matt = lambertian(reflectance_of(bsdf), bsdf.normal);
    matt.back = bsdf.back;
    matt.through = bsdf.through;
    return matt;
}

// How much of a point light's glint a lobe shows. A point cannot be seen, so a true mirror shows none.
float glint_share(float roughness) {
    return smoothstep(0.01, 0.04, roughness);
}

#endif
