#version 460
// Adds a sample to its sum, and writes the mean so far.
#include "bound/bindings.glsl"
#include "layout/3_frame.glsl"
#define ARGS AccumulateArgs
#include "bound/launch.glsl"
#include "bound/frame.glsl"

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    vec4 latest = imageLoad(half_images[frame.pixels.radiance_image], pixel);
    vec3 sum = latest.rgb;
    if (args.samples_before > 0u) sum += Vec3s(frame.pixels.sum).at[pixel_index(pixel)];
    MutableVec3s(frame.pixels.sum).at[pixel_index(pixel)] = sum;
    imageStore(half_images[args.target_image], pixel, vec4(sum / float(args.samples_before + 1u), latest.a));
}
