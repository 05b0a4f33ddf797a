// The path tracer's sample points.

#ifndef RENDER_PATH_SAMPLING
#define RENDER_PATH_SAMPLING

#include "common/sampling.glsl"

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

#endif
