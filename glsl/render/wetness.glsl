// What rain does to the surfaces that it falls on.

#ifndef RENDER_WETNESS
#define RENDER_WETNESS

#include "common/reflectance.glsl"
#include "render/frame.glsl"

// From 0 to 1, for a surface that faces this way.
float soaking(vec3 face) {
    return min(2.0 * frame.wet, 1.0) * smoothstep(0.1, 0.6, face.y);
}

// The factor on a porous albedo. A film of water reflects light back onto the surface (Lekner and Dorf 1988,
// "Why some things are darker when wet").
float wet_darkening(vec3 face) {
    return 1.0 - 0.45 * soaking(face);
}

// The ground's unevenness, from 0 in a hollow to 1. Features smaller than `width` metres are averaged away.
float ground_height(vec2 at, float width) {
    float height = 0.5, metres = 3.1;
    for (uint octave = 0u; octave < 4u; octave++, metres *= 0.37) {
        at = mat2(0.8, 0.6, -0.6, 0.8) * at;
        height += 0.2 * metres * (value_noise(at / metres, 71u + octave) - 0.5) * (1.0 - smoothstep(0.5, 2.0, width / metres));
    }
    return height;
}

// A film follows the grain of the surface, and so blurs what it mirrors. Puddles lie level, in the hollows.
Material wetted(Material material, vec3 face, vec3 position, float width) {
    const float PUDDLE_ROUGHNESS = 0.03;
    float height = ground_height(position.xz, width), level = 0.42 * frame.wet;
    float puddle = smoothstep(0.0, 0.05, level - height) * smoothstep(0.98, 0.995, face.y);
    float film = soaking(face) * frame.wet, roughness = mix(0.13, 0.3, smoothstep(0.0, 0.3, height - level));
    material.albedo *= mix(1.0, wet_darkening(face), (1.0 - material.metallic) * smoothstep(0.3, 0.6, material.roughness)) * (1.0 - 0.2 * puddle);
    material.roughness = min(material.roughness, mix(mix(material.roughness, roughness, sqrt(film)), PUDDLE_ROUGHNESS, puddle));
    material.normal = normalize(mix(mix(material.normal, face, 0.5 * film), vec3(0.0, 1.0, 0.0), puddle));
    return material;
}

#endif
