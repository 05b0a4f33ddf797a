#version 460
// One step down or up the bloom pyramid: a tent filter of the source, mixed into the target.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS BloomArgs
#include "common/launch.glsl"

layout(set = 0, binding = 1, r11f_g11f_b10f) uniform image2D packed_images[];

// A single glint brighter than this, exposed, would make the whole glow flicker.
const float BRIGHTEST_GLOW = 60.0;

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, args.size, pixel)) return;
    vec2 uv = (vec2(pixel) + 0.5) / vec2(args.size);
    vec2 offset = 0.75 / vec2(textureSize(textures[args.source_texture], 0));
    vec3 sum = vec3(0.0);
    for (int corner = 0; corner < 4; corner++) {
        vec2 at = uv + offset * (2.0 * vec2(corner & 1, corner >> 1) - 1.0);
        sum += 0.25 * min(textureLod(textures[args.source_texture], at, 0.0).rgb, BRIGHTEST_GLOW);
    }
    if (args.source_share < 1.0) sum = mix(imageLoad(packed_images[args.target_image], pixel).rgb, sum, args.source_share);
    // A store may round down, which would darken each level by half a step. So this rounds to the 6, 6 and 5 bits that are kept.
    const uvec3 STEPS = uvec3(1u << 17, 1u << 17, 1u << 18);
    imageStore(packed_images[args.target_image], pixel, vec4(uintBitsToFloat(floatBitsToUint(sum) + STEPS / 2u & -STEPS), 0.0));
}
