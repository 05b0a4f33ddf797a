#version 460
// Makes a surfel of every slot that got a point. Their order varies, and nothing depends on it.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"

void run(uint slot) {
    uint keys[SURFEL_POINTS], best = NONE;
    for (uint quadrant = 0u; quadrant < SURFEL_POINTS; quadrant++) {
        keys[quadrant] = Uints(job.point_keys).at[slot * SURFEL_POINTS + quadrant];
        best = min(best, keys[quadrant]);
    }
    uint index = NONE;
    if (best != NONE) {
        Surfel surfel = Surfel(vec3(0.0), vec3(0.0), vec3(0.0), 0.0, slot, uint[](0u, 0u, 0u, 0u));
        for (uint quadrant = 0u; quadrant < SURFEL_POINTS; quadrant++) {
            surfel.points[quadrant] = (keys[quadrant] == NONE ? best : keys[quadrant]) & ((1u << POINT_INDEX_BITS) - 1u);
            SurfacePoint point = SurfacePoints(job.points).at[surfel.points[quadrant]];
            surfel.position += point.position / float(SURFEL_POINTS);
            surfel.normal += unpack_direction(point.normal);
            surfel.albedo += unpack_colour(point.albedo) / float(SURFEL_POINTS);
            surfel.takes_lamplight += point.takes_lamplight / float(SURFEL_POINTS);
        }
        surfel.normal = normalize(surfel.normal);
        index = atomicAdd(MutableUints(job.surfel_counter).at[0], 1u);
        Surfels(job.surfels).at[index] = surfel;
        atomicOr(MutableUints(job.node_axes).at[slot / AXES], 1u << (slot % AXES));
    }
    MutableUints(job.slot_surfels).at[slot] = index;
}
