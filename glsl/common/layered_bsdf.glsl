// The BSDF of a mesh's material, with the layers of glTF's extensions.

#ifndef COMMON_LAYERED_BSDF
#define COMMON_LAYERED_BSDF

#include "common/bsdf.glsl"
#include "common/mesh.glsl"

TABLE(Factors, GpuFactor);

vec4 read_factor(GpuMesh mesh, GpuMaterial source, uint which, MeshPoint point, float width) {
    GpuFactor factor = Factors(mesh.factors).at[source.first_factor + which];
    return factor.value.rgbr * read_texture(factor.map, point, width);
}

// `material` holds the point's colour, roughness, metalness and mapped normal, and `coverage` its blending
// alpha. A clear coat follows `smooth_normal`, and is no smoother than `least_roughness`.
Bsdf layered_bsdf(GpuMesh mesh, GpuMaterial source, MeshPoint point, float width, Material material, float coverage,
                  vec3 smooth_normal, float least_roughness, vec3 to_eye) {
#define FACTOR(which) read_factor(mesh, source, which, point, width)
    GlossyLobe coat = glossy_lobe(smooth_normal, max(FACTOR(FACTOR_CLEARCOAT_ROUGHNESS).g, least_roughness), vec3(0.04), 1.0,
                                  coverage * FACTOR(FACTOR_CLEARCOAT).r, to_eye);
    float weight = coverage - coat.albedo.g;
    vec3 sheen = weight * FACTOR(FACTOR_SHEEN_COLOUR).rgb;
    float sheen_roughness = max(FACTOR(FACTOR_SHEEN_ROUGHNESS).a, SMOOTHEST_SHEEN);
    vec3 sheen_albedo = sheen * sheen_albedo_of(clamp(dot(material.normal, to_eye), 0.02, 1.0), sheen_roughness);
    vec3 head_on = source.head_on * read_texture(Factors(mesh.factors).at[source.first_factor + FACTOR_SPECULAR_COLOUR].map, point, width).rgb;

    // Rough glass scatters what it transmits, which is taken as diffuse.
    float frosted = smoothstep(0.15, 0.5, material.roughness), under_gloss;
    material.roughness = max(material.roughness, least_roughness);
    Bsdf bsdf = base_layer(material, head_on, FACTOR(FACTOR_SPECULAR).a, weight - greatest(sheen_albedo), to_eye, under_gloss);
    float glass = FACTOR(FACTOR_TRANSMISSION).r, translucent = (1.0 - glass) * FACTOR(FACTOR_DIFFUSE_TRANSMISSION).a;
    vec3 back = under_gloss * translucent * FACTOR(FACTOR_DIFFUSE_TRANSMISSION_COLOUR).rgb + bsdf.diffuse * glass * frosted;
    return Bsdf(material.normal, bsdf.diffuse * (1.0 - glass - translucent), back, bsdf.diffuse * glass * (1.0 - frosted) + (1.0 - coverage),
                bsdf.base, coat, sheen, sheen_roughness, sheen_albedo);
#undef FACTOR
}

#endif
