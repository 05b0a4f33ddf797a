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
// In metres along the ray: the open span, and those before it.
vec2 span = vec2(-1.0), spans[PAIRS];

float depth_at(float distance) {
    return clamp(far_project(job.bake.far, origin + direction * distance).z, 0.0, 1.0);
}

void set_front(uint sheet, float distance) {
    MutableFloats(job.fronts).at[sheet * job.bake.far.texels * job.bake.far.texels + texel] = distance;
}

void store_span() {
    if (span.x >= 0.0 && span_count < PAIRS) spans[span_count++] = span;
}

// Each pair takes a quarter of the furniture's depth, as far as the spans' order allows. Neighbouring
// texels of a sheet then show things that stand together, and its mips mix no lamp into a far wall.
void write_pairs() {
    const uint EMPTY = 0x00FFu;
    FarRoom far = job.bake.far;
    uint pairs[PAIRS] = uint[](EMPTY, EMPTY, EMPTY, EMPTY), first_pair = EMPTY, first_free = 0u;
    for (uint index = 0u; index < span_count; index++) {
        float z = origin.z + direction.z * spans[index].x;
        float share = max(far.furniture_high.z - z, 0.0) / max(far.furniture_high.z - far.furniture_low.z, 1e-3);
        uint pair = clamp(uint(share * float(PAIRS)), first_free, PAIRS - span_count + index);
        pairs[pair] = packUnorm4x8(vec4(depth_at(spans[index].x), depth_at(spans[index].y), 0.0, 0.0));
        set_front(pair, spans[index].x);
        if (index == 0u) first_pair = pairs[pair] | pair << 16;
        first_free = pair + 1u;
    }
    MutableUints(job.bake.depth).at[texel] = pairs[0] | pairs[1] << 16;
    MutableUints(job.bake.depth).at[far.texels * far.texels + texel] = pairs[2] | pairs[3] << 16;
    MutableUints(job.bake.first_pair).at[texel] = first_pair;
}

void run(uint thread) {
    texel = thread;
    texel_ray(texel, origin, direction);
    for (uint sheet = 0u; sheet < FURNITURE_SHEETS; sheet++) set_front(sheet, -1.0);
    float travelled = 0.0, whole_depth = 1.0;
    int open_solids = 0;
    for (int crossing = 0; crossing < MAX_CROSSINGS; crossing++) {
        Hit hit = nearest_hit(room_space(job.kind), origin + direction * travelled, direction, ENDLESS);
        if (hit.distance < 0.0) break;
        float distance = travelled + hit.distance;
        travelled = distance + 1e-4;
        if (crossing == 0) {
            set_front(WHOLE_ROOM_SHEET, distance);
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
    write_pairs();
    MutableFloats(job.bake.whole_depth).at[texel] = whole_depth;
}
