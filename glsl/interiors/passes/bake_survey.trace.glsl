#version 460
// Samples visibility from outside the room. For each face of each cell it counts the rays that hit a front
// face, and those that hit a back face.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS BoxArgs
#include "common/launch.glsl"
#include "interiors/bake_boxes.glsl"

// One group of rays in so many comes in by a side wall, as it would in a corner room.
const uint GROUPS_PER_SIDE_GROUP = 11;

void run(uint thread) {
    uint group = thread / 16u;
    vec3 direction = likely_direction(thread, 1.0);
    vec2 uv = likely_place(thread);
    vec3 origin = point_on_front(uv);
    bool is_from_side = group % GROUPS_PER_SIDE_GROUP == 0u;
    if (is_from_side) {
        float side = (hash(group) & 1u) == 0u ? 1.0 : -1.0;
        origin = vec3(side * max(0.5 * job.kind.size.x - SHELL_MAP_REACH, 0.0), origin.y, -uv.x * job.kind.size.z);
        direction = vec3(side * direction.z, direction.yx);
    }
    Hit hit;
    for (uint layer = 0u; layer <= MOST_LAYERS; layer++) {
        hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
        if (hit.distance < 0.0 || !is_panel(hit)) break;
        origin += direction * (hit.distance + LAYER_STEP);
    }
    if (hit.distance < 0.0 || is_flush(hit)) return;
    vec3 normal = face_normal_at(hit), cells = vec3(job.bake.far.cells);
    vec3 at = far_share(job.kind.size, origin + direction * hit.distance) * cells + GRID_OFFSET;
    vec3 cell = clamp(floor(at), vec3(0.0), cells - 1.0);
    bool is_back = dot(normal, direction) > 0.0;
    // A ray from a side wall may have started inside a cupboard, so its back-face hits do not count.
    if (is_back && is_from_side) return;
    uint slot = uint((cell.z * cells.y + cell.y) * cells.x + cell.x) * AXES + facing_axis(is_back ? -normal : normal);
    atomicAdd(MutableUints(args.results).at[2u * slot + uint(is_back)], 1u);
}
