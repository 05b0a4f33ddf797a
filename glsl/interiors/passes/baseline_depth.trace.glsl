#version 460
// The baselines' depth maps: the nearest surface, and the front and rear of the nearest furniture.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_rays.glsl"
#include "interiors/baselines.glsl"

const int MAX_CROSSINGS = 48;
// The thickness in metres that is given to a surface with no back face.
const float THIN = 0.02;
// The widest gap between two solids that is closed, in metres.
const float NARROW_GAP = 0.05;
// The longest span from a front face to another front face, or to the shell, that counts as solid, in metres.
// Modellers sink one part into another and leave off the faces that touch the floor.
const float LIKELY_SOLID = 0.45;

float depth_at(vec3 point) {
    return clamp(baseline_project(job.baseline, point).z, 0.0, 1.0);
}

void run(uint texel) {
    vec3 origin, direction;
    texel_ray(texel, origin, direction);
    // In metres along the ray.
    vec2 span = vec2(-1.0);
    float travelled = 0.0, nearest = -1.0;
    int open_solids = 0;
    for (int crossing = 0; crossing < MAX_CROSSINGS; crossing++) {
        Hit hit = nearest_hit(room_space(job.kind), origin + direction * travelled, direction, ENDLESS);
        if (hit.distance < 0.0) break;
        float distance = travelled + hit.distance;
        travelled = distance + 1e-4;
        if (crossing == 0) nearest = distance;
        GpuTriangle triangle = room_triangle(job.kind, hit);
        bool enters = dot(unpack_direction(triangle.normal), direction) < 0.0;
        bool is_shell = (triangle.tag & TAG_SHELL) != 0u;
        float gap = distance - span.y;
        bool continues = open_solids > 0 ? !enters || gap < LIKELY_SOLID : span.x >= 0.0 && gap < NARROW_GAP && !is_shell;
        if (continues) span.y = max(span.y, distance);
        else if (span.x >= 0.0) break;
        else if (!is_shell) span = vec2(distance, distance + THIN);
        if (is_shell) break;
        open_solids = max(open_solids + (enters ? 1 : -1), 0);
    }
    uint texels = job.baseline.texels * job.baseline.texels;
    MutableFloats(job.fronts).at[FURNITURE_SHEET * texels + texel] = span.x;
    MutableFloats(job.fronts).at[WHOLE_ROOM_SHEET * texels + texel] = nearest;
    vec2 pair = span.x < 0.0 ? vec2(1.0, 0.0) : vec2(depth_at(origin + direction * span.x), depth_at(origin + direction * span.y));
    MutableUints(job.baseline.pairs).at[texel] = packUnorm4x8(vec4(pair, 0.0, 0.0));
    MutableFloats(job.baseline.whole_depth).at[texel] = nearest < 0.0 ? 1.0 : depth_at(origin + direction * nearest);
}
