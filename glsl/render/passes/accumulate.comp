#version 460
// Adds a sample to its sum, and writes the mean so far.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS AccumulateArgs
#include "common/launch.glsl"
#include "render/frame.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    vec4 latest = imageLoad(half_images[args.source_image], pixel);
    vec3 sum = latest.rgb;
    if (args.samples_before > 0u) sum += Vec3s(args.sums).at[pixel_index(pixel)];
    MutableVec3s(args.sums).at[pixel_index(pixel)] = sum;
    imageStore(half_images[args.target_image], pixel, vec4(sum / float(args.samples_before + 1u), latest.a));
}
