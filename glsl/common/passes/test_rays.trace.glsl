#version 460
// Traces a list of rays, for the tests of the back ends.
#include "common/bindings.glsl"
#include "common/trace.glsl"

struct TestRay {
    vec3 origin;
    vec3 direction;
    float reach;
    uint is_blocked;
    Hit hit;
};
MUTABLE_TABLE(TestRays, TestRay);

struct TestArgs {
    Address tlas;
    Address meshes;
    Address rays;
};
#define ARGS TestArgs
#include "common/launch.glsl"

void run(uint thread) {
    TestRay ray = TestRays(args.rays).at[thread];
    Space space = Space(args.tlas, args.meshes, MEETS_ALL);
    ray.is_blocked = uint(is_blocked(space, ray.origin, ray.direction, ray.reach));
    ray.hit = nearest_hit(space, ray.origin, ray.direction, ray.reach);
    TestRays(args.rays).at[thread] = ray;
}
