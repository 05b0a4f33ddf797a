#version 460
// Voxelises each brick with 8 x 8 rays along each axis. Rays along Z give the depths. Rays along X and Y find
// the surfaces that are edge-on to Z.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS BoxArgs
#include "common/launch.glsl"
#include "interiors/bake_boxes.glsl"

const int MAX_CROSSINGS = 12;

// Marks a voxel as solid. A column's word has 16 depth bits from the rays along Z, then 8 from the other
// rays.
void mark(uint brick, uint axis, uvec2 ray, float level) {
    uint along = uint(clamp(level, 0.0, axis == 2u ? 15.0 : 7.0));
    uvec3 at = axis == 0u ? uvec3(along, ray.y, 16u + ray.x) : axis == 1u ? uvec3(ray.x, along, 16u + ray.y) : uvec3(ray, along);
    atomicOr(MutableUints(args.results).at[brick * 64u + at.y * 8u + at.x], 1u << at.z);
}

void run(uint thread) {
    uint brick = thread / 192u, axis = thread / 64u % 3u;
    uvec2 column = uvec2(thread % 8u, thread / 8u % 8u);
    // Just off centre, so as not to run down the diagonal of a quad.
    BoxRay ray = ray_through(Boxes(args.boxes).at[brick], 2u * axis + 1u, (vec2(column) + vec2(0.49, 0.503)) / 8.0);
    float levels_per_metre = (axis == 2u ? 16.0 : 8.0) / (ray.reach - 2.0 * BOX_MARGIN);
    float travelled = 0.0, entered = 0.0;
    bool is_inside = false;
    // Each crossing marks the nearest depth level whose middle is inside the solid, so that objects do not
    // grow thicker. A wall thinner than a level still marks one.
    for (int crossing = 0; crossing < MAX_CROSSINGS && travelled < ray.reach; crossing++) {
        Hit hit = nearest_hit(room_space(job.kind), ray.origin + ray.direction * travelled, ray.direction, ray.reach - travelled);
        if (hit.distance < 0.0) break;
        float level = (travelled + hit.distance - BOX_MARGIN) * levels_per_metre;
        travelled += hit.distance + 5e-5;
        if (is_flush(hit) || is_panel(hit)) continue;
        bool enters = dot(face_normal_at(hit), ray.direction) < 0.0;
        if (is_inside && !enters && level - entered < 1.0) {
            mark(brick, axis, column, 0.5 * (level + entered));
        } else {
            if (is_inside) mark(brick, axis, column, entered + 0.5);
            if (!enters) mark(brick, axis, column, level - 0.5);
        }
        is_inside = enters;
        entered = level;
    }
    if (is_inside) mark(brick, axis, column, entered + 0.5);
}
