// The path tracer's sample points, and its BRDF. It shares neither with the real-time passes.

#ifndef RENDER_PATH_SAMPLING
#define RENDER_PATH_SAMPLING

#include "common/reflectance.glsl"

// Padded Sobol points (Burley 2020): each pair of dimensions takes the pixel's samples in an order of
// its own, so it is stratified over them and independent of the other pairs.
struct Sampler {
    uint index; // among the pixel's samples
    uint seed;
    uint dimension;
};

vec2 next_2d(inout Sampler points) {
    uint seed = hash(points.seed, points.dimension++);
    return sobol(owen_scramble(points.index, seed), seed);
}

float next_1d(inout Sampler points) {
    return next_2d(points).x;
}

// glTF's metallic-roughness BRDF, from appendix B of its specification. `alpha` is roughness squared.
vec3 schlick(vec3 head_on, float cosine) {
    float rise = 1.0 - clamp(cosine, 0.0, 1.0);
    return head_on + (1.0 - head_on) * (rise * rise * rise * rise * rise);
}

vec3 specular_fresnel(Material material, float cosine) {
    return schlick(mix(vec3(0.04), material.albedo, material.metallic), cosine);
}

vec3 diffuse_under_varnish(Material material, float cosine) {
    return diffuse_colour(material) * (1.0 - schlick(vec3(0.04), cosine));
}

// One plus twice Smith's lambda for GGX, times the cosine.
float smith_root(float alpha, float cosine) {
    return sqrt(alpha * alpha + (1.0 - alpha * alpha) * cosine * cosine);
}

// The BRDF times the cosine, for a light of no size. Its glint is kept wider than a pixel.
vec3 gltf_reflection(Material material, vec3 to_eye, vec3 to_light) {
    float light_cosine = dot(material.normal, to_light), eye_cosine = max(dot(material.normal, to_eye), 1e-3);
    if (light_cosine <= 0.0) return vec3(0.0);
    vec3 halfway = normalize(to_eye + to_light + material.normal * 1e-5);
    float alpha = max(material.roughness * material.roughness, 0.03), half_cosine = dot(material.normal, halfway);
    float root = alpha / (1.0 + half_cosine * half_cosine * (alpha * alpha - 1.0));
    float visibility = 0.5 / (light_cosine * smith_root(alpha, eye_cosine) + eye_cosine * smith_root(alpha, light_cosine));
    float cosine = dot(to_eye, halfway);
    return (diffuse_under_varnish(material, cosine) + specular_fresnel(material, cosine) * root * root * visibility) * light_cosine / PI;
}

// Draws a direction from the specular lobe by its visible normals (Dupuy and Benyoub 2023, "Sampling
// Visible GGX Normals with Spherical Caps"). Returns the BRDF times the cosine, over the density.
vec3 sample_specular(Material material, vec3 to_eye, vec2 u, out vec3 direction) {
    mat3 frame_of_normal = basis_around(material.normal);
    vec3 eye = to_eye * frame_of_normal, stretch = vec3(vec2(max(material.roughness * material.roughness, 1e-4)), 1.0);
    eye = normalize(vec3(eye.xy, max(eye.z, 1e-3)));
    vec3 unit_eye = normalize(eye * stretch);
    float height = (1.0 - u.x) * (1.0 + unit_eye.z) - unit_eye.z;
    vec3 on_cap = vec3(sqrt(max(1.0 - height * height, 0.0)) * vec2(cos(2.0 * PI * u.y), sin(2.0 * PI * u.y)), height);
    vec3 halfway = normalize((on_cap + unit_eye) * stretch + vec3(0.0, 0.0, 1e-7)), light = reflect(-eye, halfway);
    direction = frame_of_normal * light;
    if (light.z <= 0.0) return vec3(0.0);
    float eye_root = smith_root(stretch.x, eye.z), light_root = smith_root(stretch.x, light.z);
    return specular_fresnel(material, dot(eye, halfway)) * light.z * (eye.z + eye_root) / (light.z * eye_root + eye.z * light_root);
}

#endif
