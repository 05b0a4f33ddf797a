#version 460
// One bounce between the elements. A block of form factors serves four receivers, so here a thread has four, and fewer senders.
#include "common/bindings.glsl"
#define ARGS uint // the bounces before this one
#include "common/launch.glsl"
#include "interiors/element_groups.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer FormFactorBlocks { uvec4 at[]; };

const uint FOURS = GROUP_ELEMENTS / 4u;
const uint PARTS = GROUP_THREADS / FOURS;
shared mat4x3 parts[GROUP_THREADS];

// On four elements from this one on, before their scales.
mat4x3 light_from_part(uint receiver, uint part) {
    const uint BLOCKS = SENDERS_AT_ONCE / 4u;
    mat4x3 lux = mat4x3(0.0);
    [[dont_unroll]] for (uint first = part * SENDERS_AT_ONCE; first < radiosity.count; first += PARTS * SENDERS_AT_ONCE) {
        // The loads come together, so that the thread waits for memory only once.
        uvec4 blocks[BLOCKS];
        [[unroll]] for (uint block = 0u; block < BLOCKS; block++) blocks[block] = FormFactorBlocks(radiosity.form_factors).at[block_for(receiver, first + 4u * block)];
        [[unroll]] for (uint each = 0u; each < SENDERS_AT_ONCE; each++) {
            vec3 sent = unpack_lux(light_of(min(first + each, radiosity.count - 1u)).sent[args % 2u]);
            lux += outerProduct(sent, form_factors_in(blocks[each / 4u][each % 4u]));
        }
    }
    return lux;
}

void run(uint thread) {
    if (!join_group(thread)) return;
    uint own = gl_LocalInvocationIndex;
    parts[own] = light_from_part(min(first_element + own % FOURS * 4u, radiosity.count - 1u), own / FOURS);
    barrier();
    if (!stores_element()) return;
    vec3 lux = vec3(0.0);
    for (uint part = 0u; part < PARTS; part++) lux += parts[part * FOURS + own / 4u][own % 4u];
    lux *= element_at(own_element).form_factor_scale * element_at(own_element).bounce_gain;
    vec3 sent = unpack_colour(light_of(own_element).albedo) * lux;
    if (args == SOLVED_BOUNCES - 1u) lux /= 1.0 - min(abs(sent) / (abs(unpack_lux(light_of(own_element).sent[args % 2u])) + 1e-20), 0.85);
    light_of(own_element).sent[1u - args % 2u] = pack_lux(sent);
    light_of(own_element).received = pack_lux(unpack_lux(light_of(own_element).received) + lux);
}
