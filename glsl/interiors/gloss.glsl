// Specular reflection in rooms, as the traced and the parallax tier both draw it.

#ifndef INTERIORS_GLOSS
#define INTERIORS_GLOSS

#include "common/bsdf.glsl"
#include "common/lights.glsl"
#include "common/packing.glsl"
#include "interiors/brick_map.glsl"

// Metres of blur at which a traced reflection has given way wholly to the probe.
const float WIDEST_BLUR = 0.4;

// A lobe that is rougher than this reflects what a matt surface would.
const float ROUGHEST_PROBED = 0.8;

// The metres after which a reflection is blurred that much.
float sharp_reach(float roughness) {
    return WIDEST_BLUR / max(2.0 * roughness * roughness, 1e-6);
}

// The share of a lobe for which a ray is sent. A dielectric at a slant, such as a floor, may be rougher: it reflects much, and
// its lobe is narrow from side to side. A rough metal would show the error of a single ray.
float traced_gloss_share(float roughness, vec3 head_on, vec3 albedo) {
    float at_slant = smoothstep(0.045, 0.075, luminance(albedo)) * (1.0 - smoothstep(0.08, 0.15, luminance(head_on)));
    return mirror_share(roughness - 0.2 * at_slant);
}

// GGX with height-correlated masking, times the cosine, for a lamp or the sun. `size` is the
// light's angular radius.
vec3 glint(GlossyLobe lobe, vec3 to_eye, vec3 to_light, float size) {
    float light_cosine = max(dot(lobe.normal, to_light), 0.0), eye_cosine = max(dot(lobe.normal, to_eye), 0.02);
    vec3 halfway = normalize(to_eye + to_light + lobe.normal * 1e-5);
    float roughness = max(lobe.roughness, GLINT_ROUGHNESS), half_cosine = dot(lobe.normal, halfway);
    float alpha = min(length(vec2(roughness * roughness, 0.3 * size)), 1.0);
    float root = alpha / (1.0 + half_cosine * half_cosine * (alpha * alpha - 1.0));
    vec2 cosines = vec2(light_cosine, eye_cosine);
    float masking = 0.5 / dot(cosines, sqrt(mix(cosines.yx * cosines.yx, vec2(1.0), alpha * alpha)));
    float rise = clamp(1.0 - dot(to_eye, halfway), 0.0, 1.0);
    return mix(lobe.head_on, lobe.grazing, rise * rise * rise * rise * rise) * (root * root * masking * light_cosine * glint_share(lobe.roughness) / PI);
}

// The share of light that gloss leaves to the diffuse part under it. A metal has no such part, so a stronger
// reflection than a dielectric's takes no more.
float share_under_gloss(vec3 head_on, float roughness, float cosine) {
    vec2 albedos = ggx_albedos(clamp(cosine, 0.02, 1.0), roughness);
    return 1.0 - min(luminance(head_on) / 0.04, 1.0) * mix(albedos.y, albedos.x, 0.04);
}

// The lobe for which the probe is read.
GlossyLobe strongest_lobe(Bsdf bsdf) {
    if (bsdf.coat.albedo.g > luminance(bsdf.base.albedo)) return bsdf.coat;
    return bsdf.base;
}

vec3 probe_centre(vec3 size) {
    return vec3(0.0, 0.5 * size.y, -0.5 * size.z);
}

// The direction in which the probe sees where a ray leaves the room's box (Lagarde and Zanuttini 2012).
vec3 probe_direction(vec3 size, vec3 origin, vec3 direction) {
    return normalize(origin + direction * far_box_exit(size, origin, direction).distance - probe_centre(size));
}

// The map's outermost texels lie on its edges, so it has no seams.
vec3 read_probe(GpuBake bake, uint group, vec3 direction, float roughness) {
    vec2 uv = ((0.5 + 0.5 * octahedral(direction)) * float(PROBE_SIDE - 1u) + 0.5) / float(PROBE_SIDE);
    float level = clamp(roughness * float(PROBE_LEVELS), 1.0, float(PROBE_LEVELS)) - 0.5;
    return sample_volume(bake.probe_texture, vec3(uv, (float(group * PROBE_LEVELS) + level) / float(2u * PROBE_LEVELS))).rgb;
}

// What a lobe reflects over what a matt surface would, with a column for daylight and one for lamplight.
// Only this ratio is taken from the probe, and the irradiance that it scales is local, so a dark corner has dark
// reflections (Lazarov 2013, "Getting More Physical in Call of Duty: Black Ops II").
mat2x3 probe_gains(GpuBake bake, vec3 position, vec3 normal, float roughness, vec3 to_eye, uint terms) {
    const float GREATEST_GAIN = 30.0;
    mat2x3 gains = mat2x3(vec3(1.0), vec3(1.0));
    if (bake.probe_texture == NONE || roughness > ROUGHEST_PROBED) return gains;
    // A rough lobe leans from the mirror direction towards the normal.
    float alpha = roughness * roughness;
    vec3 direction = normalize(mix(reflect(-to_eye, normal), normal, alpha));
    direction = mix(probe_direction(bake.far.size, position, direction), direction, alpha) + 1e-6;
    for (uint group = BY_DAY; group <= BY_LAMPS; group++) {
        if ((terms >> 2u * group & 3u) == 0u) continue;
        gains[group] = min((read_probe(bake, group, direction, roughness) + 1e-9) / (read_probe(bake, group, normal, 1.0) + 1e-9), GREATEST_GAIN);
    }
    return gains;
}

// Corrects the gains for what is near the point. The baker traces the true reflection for the usual view, and
// stores how far the probe was from it.
mat2x3 scaled_gains(mat2x3 gains, vec4 probe_scale) {
    vec4 scale = probe_scale * probe_scale * PROBE_SCALE_RANGE;
    return mat2x3(gains[BY_DAY] * scale.w, gains[BY_LAMPS] * scale.rgb);
}

#endif
