#version 460
// The renderer's own last step, for the exported page: bloom, the tone curve and sRGB.
#include "render/tone_curves.glsl"

layout(set = 0, binding = 0) uniform texture2D lamplight_picture;
layout(set = 0, binding = 1) uniform texture2D lamplight_glow;
layout(set = 0, binding = 2) uniform sampler lamplight_bilinear;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

void main() {
    const float BLOOM = 0.05;
    vec3 exposed = mix(textureLod(sampler2D(lamplight_picture, lamplight_bilinear), uv, 0.0).rgb, textureLod(sampler2D(lamplight_glow, lamplight_bilinear), uv, 0.0).rgb, BLOOM);
    colour = vec4(srgb_from_linear(agx(exposed)), 1.0);
}
