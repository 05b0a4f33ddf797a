#version 460
// Fills a light volume, or the maps of the shell, from the surfels near each node. The filter also
// smooths what noise is left.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS VolumeArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"

// The Gaussian filter's radius, in standard deviations.
const float FILTER_REACH = 2.5;

void run(uint thread) {
    uvec3 nodes = args.nodes;
    bool is_shell = nodes.z == 1u;
    uint axes_stored = is_shell ? SHELL_FACES : AXES;
    uvec3 node = uvec3(thread % nodes.x, thread / nodes.x % nodes.y, thread / (nodes.x * nodes.y) % nodes.z);
    uint axis = thread / (nodes.x * nodes.y * nodes.z) % axes_stored;
    uint first_term = thread / (nodes.x * nodes.y * nodes.z * axes_stored) * TERMS;
    vec3 share = vec3(node) / vec3(max(nodes - 1u, 1u));
    if (is_shell) share = share_on_face(axis, share.xy, float(axis % 2u));
    vec3 position = room_low_corner(job.kind.size) + share * job.kind.size;
    vec3 facing = far_normal(axis);
    float reach = FILTER_REACH * args.filter_metres;
    ivec3 low = ivec3(grid_position(job.kind.size, job.surfel_nodes, position - reach) + 0.25);
    ivec3 high = ivec3(grid_position(job.kind.size, job.surfel_nodes, position + reach) + 0.75);

    vec3 sums[TERMS] = vec3[](vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    float total = 0.0;
    for (int z = low.z; z <= high.z; z++) for (int y = low.y; y <= high.y; y++) for (int x = low.x; x <= high.x; x++) {
        uint near = node_index(uvec3(x, y, z));
        // Surfels that face the opposite way are skipped, or light would leak through walls and table tops.
        uint axes = Uints(job.node_axes).at[near] & ~(1u << (axis ^ 1u));
        for (; axes != 0u; axes &= axes - 1u) {
            uint index = Uints(job.slot_surfels).at[near * AXES + uint(findLSB(axes))];
            vec3 offset = (Surfels(job.surfels).at[index].position - position) / args.filter_metres;
            float alike = max(dot(Surfels(job.surfels).at[index].normal, facing), 0.0);
            alike *= alike;
            // Surfaces that face elsewhere stand in only where nothing faces this way.
            float weight = (alike * alike + 1e-5) * exp(-0.5 * dot(offset, offset));
            for (uint term = 0u; term < TERMS; term++) {
                uint source = args.first_term + min(first_term + term, args.term_count - 1u);
                sums[term] += weight * Vec3s(job.irradiance).at[source * job.surfel_count + index];
            }
            total += weight;
        }
    }
    for (uint term = 0u; term < TERMS; term++) {
        if (first_term + term >= args.term_count) break;
        uint row = ((is_shell ? axis : node.z) * args.term_count + first_term + term) * nodes.y + node.y;
        MutableUints(args.texels).at[(is_shell ? row : row * AXES + axis) * nodes.x + node.x] = pack_colour(sums[term] / max(total, 1e-30));
    }
}
