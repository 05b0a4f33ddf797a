#version 460
// From exposed radiance to 8-bit sRGB.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS ToneArgs
#include "common/launch.glsl"
#include "common/sampling.glsl"
#include "render/tone_curves.glsl"

void run(uint thread) {
    uvec2 size = uvec2(imageSize(half_images[args.picture_image]));
    ivec2 pixel;
    if (!pixel_of(thread, size, pixel)) return;
    vec3 glow = textureLod(textures[args.bloom_texture], (vec2(pixel) + 0.5) / vec2(size), 0.0).rgb;
    // The picture is premultiplied, and the display's is not.
    float alpha = args.matte_image == NONE ? 1.0 : min(imageLoad(half_images[args.matte_image], pixel).x, 1.0);
    vec3 exposed = mix(imageLoad(half_images[args.picture_image], pixel).rgb / max(alpha, 1e-3), glow, args.bloom) * args.exposure;
    // A fixed dither breaks up the bands of a night sky, and is the same in every picture.
    float dither = (unit_float(hash(uint(pixel.x), uint(pixel.y))) - 0.5) * 0.98 / 255.0;
    imageStore(byte_images[args.target_image], pixel, vec4(srgb_from_linear(tone_mapped(args.curve, exposed)) + dither, alpha));
}
