// The entry point of compute and tracing passes, which define `run`. A pass that takes arguments
// first defines ARGS as their type. Tracing passes also run as ray generation, so their threads
// share no memory.

#ifndef COMMON_LAUNCH
#define COMMON_LAUNCH

#include "common/layout/launch.glsl"

layout(push_constant, scalar) uniform Launch {
    uint first_thread;
    uint end_thread;
#ifdef ARGS
    ARGS args;
#endif
};

#ifndef RAY_PIPELINE
layout(local_size_x = GROUP_THREADS) in;
#endif

void run(uint thread);

void main() {
#ifdef RAY_PIPELINE
    uint thread = first_thread + gl_LaunchIDEXT.x;
#else
    uint thread = first_thread + gl_GlobalInvocationID.y * (ROW_GROUPS * GROUP_THREADS) + gl_GlobalInvocationID.x;
#endif
    if (thread < end_thread) run(thread);
}

MUTABLE_TABLE(LaunchSizes, uvec3);

// Writes one `gpu::LaunchSize`: the indirect arguments that run `count` threads on any back end.
void store_launch_size(Address sizes, uint index, uint count) {
    uint groups = (count + GROUP_THREADS - 1u) / GROUP_THREADS;
    LaunchSizes(sizes).at[2u * index] = uvec3(count, 1u, 1u);
    LaunchSizes(sizes).at[2u * index + 1u] = uvec3(min(groups, ROW_GROUPS), (groups + ROW_GROUPS - 1u) / ROW_GROUPS, 1u);
}

// Threads cover a picture in tiles of 8 x 8, so that neighbours run together. False past its edge.
bool pixel_of(uint thread, uvec2 size, out ivec2 pixel) {
    uint tile = thread / 64u, across = (size.x + 7u) / 8u;
    pixel = ivec2(uvec2(tile % across, tile / across) * 8u + uvec2(thread % 8u, thread / 8u % 8u));
    return all(lessThan(pixel, ivec2(size)));
}

#endif
