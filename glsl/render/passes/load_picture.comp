#version 460
// Exposes a picture in cd/m² that comes from the CPU.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS LoadArgs
#include "common/launch.glsl"

void run(uint thread) {
    uvec2 size = uvec2(imageSize(half_images[args.target_image]));
    ivec2 pixel;
    if (!pixel_of(thread, size, pixel)) return;
    vec3 exposed = Vec3s(args.radiance).at[uint(pixel.y) * size.x + uint(pixel.x)] * args.exposure;
    // A store may round down, and would then not give back a value that came from half precision.
    exposed *= 1.0 + 1.0 / 8192.0;
    imageStore(half_images[args.target_image], pixel, vec4(clamp(exposed, 0.0, BRIGHTEST), 0.0));
}
