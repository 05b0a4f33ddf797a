// What a ray returns, and what the ray-tracing pipeline's stages pass between them.

#ifndef COMMON_HIT
#define COMMON_HIT

#include "common/mesh.glsl"

struct Hit {
    float distance; // negative for a miss
    uint instance;
    uint mesh;
    uint triangle;
    vec2 barycentrics;
};

struct Payload {
    Hit hit;
    Address meshes;
};

// A BLAS holds its mesh's opaque triangles as geometry 0 and the cut-out ones as geometry 1.
uint triangle_index(Address meshes, uint mesh, uint geometry, uint primitive) {
    return geometry == 0u ? primitive : Meshes(meshes).at[mesh].first_cut_out + primitive;
}

#endif
