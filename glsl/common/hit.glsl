// What a ray returns, and what the ray-tracing pipeline's stages pass between them.

#ifndef COMMON_HIT
#define COMMON_HIT

#include "common/mesh.glsl"

const float ENDLESS = 1e6; // metres

struct Hit {
    float distance; // negative for a miss
    uint instance;
    uint mesh;
    uint triangle;
    vec2 barycentrics;
};

// The geometry of a BLAS that a ray meets.
const uint MEETS_OPAQUE = 1;
const uint MEETS_OTHERS = 2; // cut-out triangles, and blended ones outdoors
const uint MEETS_ALL = 3;

struct Payload {
    Hit hit;
    Address meshes;
};

// Where a ray from the origin meets the plane of a triangle: its barycentrics, and then its distance (Möller and
// Trumbore 1997). `ab` and `ac` are the edges from the corner `first`.
vec3 barycentrics_towards(vec3 first, vec3 ab, vec3 ac, vec3 direction) {
    vec3 p = cross(direction, ac), q = cross(ab, first);
    float determinant = dot(ab, p);
    return vec3(-dot(first, p), dot(direction, q), dot(ac, q)) / (abs(determinant) > 1e-20 ? determinant : 1e-20);
}

// A BLAS holds its mesh's opaque triangles as geometry 0 and the others as geometry 1.
uint triangle_index(Address meshes, uint mesh, uint geometry, uint primitive) {
    return geometry == 0u ? primitive : record(GpuMesh, meshes, mesh).first_cut_out + primitive;
}

#endif
