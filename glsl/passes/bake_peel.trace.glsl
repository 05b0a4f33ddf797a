#version 460
// Peels the furniture along each bake ray into spans of front and rear depth.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/bake.glsl"
#include "bound/room_surface.glsl"
#include "lib/far.glsl"

const int MAX_CROSSINGS = 48;
// In metres: the thickness given to a surface with no rear;
const float THIN = 0.02;
// the widest gap that is closed rather than spend a pair on what follows;
const float NARROW_GAP = 0.05;
// and the longest way from a front to another front, or to the shell, that is taken as solid.
// Modellers sink one part into another and leave off the faces that touch the floor.
const float LIKELY_SOLID = 0.45;

uint texel, span_count = 0u;
vec3 origin, direction;
vec2 span = vec2(-1.0);
uint packed_spans[2] = uint[](0x00FF00FFu, 0x00FF00FFu);

float depth_at(float distance) {
    return clamp(far_project(job.bake.far, origin + direction * distance).z, 0.0, 1.0);
}

void set_front(uint sheet, float distance) {
    MutableFloats(job.fronts).at[sheet * job.bake.far.texels * job.bake.far.texels + texel] = distance;
}

void store_span() {
    if (span.x < 0.0) return;
    if (span_count < MAX_PAIRS) {
        uint bytes = packUnorm4x8(vec4(depth_at(span.x), depth_at(span.y), 0.0, 0.0));
        if (span_count < 2u) packed_spans[0] = bitfieldInsert(packed_spans[0], bytes, int(span_count) * 16, 16);
        else packed_spans[1] = bitfieldInsert(packed_spans[1], bytes, int(span_count - 2u) * 16, 16);
        set_front(span_count, span.x);
    }
    span_count++;
}

void run(uint thread) {
    texel = thread;
    texel_ray(texel, origin, direction);
    for (uint sheet = 0u; sheet <= MAX_PAIRS; sheet++) set_front(sheet, -1.0);
    float travelled = 0.0, whole_depth = 1.0;
    int open_solids = 0;
    for (int crossing = 0; crossing < MAX_CROSSINGS; crossing++) {
        Hit hit = nearest_hit(room_space(job.kind), origin + direction * travelled, direction, ENDLESS);
        if (hit.distance < 0.0) break;
        float distance = travelled + hit.distance;
        travelled = distance + 1e-4;
        if (crossing == 0) {
            set_front(MAX_PAIRS, distance);
            whole_depth = depth_at(distance);
        }
        GpuTriangle triangle = room_triangle(job.kind, hit);
        bool enters = dot(unpack_direction(triangle.normal), direction) < 0.0;
        bool is_shell = (triangle.tag & TAG_SHELL) != 0u;
        float gap = distance - span.y;
        bool continues = open_solids > 0 ? !enters || gap < LIKELY_SOLID : span.x >= 0.0 && gap < NARROW_GAP && !is_shell;
        if (continues) {
            span.y = max(span.y, distance);
        } else if (!is_shell) {
            store_span();
            span = vec2(distance, distance + THIN);
            open_solids = 0;
        }
        if (is_shell) break;
        open_solids = max(open_solids + (enters ? 1 : -1), 0);
    }
    store_span();
    uint texels = job.bake.far.texels * job.bake.far.texels;
    MutableUints(job.bake.depth).at[texel] = packed_spans[0];
    MutableUints(job.bake.depth).at[texels + texel] = packed_spans[1];
    MutableFloats(job.bake.whole_depth).at[texel] = whole_depth;
    atomicAdd(Counts(job.counts).at[0].texels_by_spans[min(span_count, MAX_PAIRS)], 1u);
}
