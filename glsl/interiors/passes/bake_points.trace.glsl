#version 460
// Finds where each texel of the surface cache lies, its clip distances, and what its surface does with light.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS PointArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_surface.glsl"
#include "interiors/surface_cache.glsl"

TABLE(TexelSites, TexelSite);
MUTABLE_TABLE(TexelPaints, TexelPaint);

// Metres above the surface at which clip distances are measured, so that a wall need not quite touch it.
const float CLIP_HEIGHT = 0.012;
// A texel with something solid this few metres above it, such as a rug or a poster, stands for no other point.
const float COVER_REACH = 0.02;
// Texels. A wall that runs nearly along an axis is met only far away.
const float CLIP_REACH = 6.0;

// The step along a surface that adds a metre to one coordinate of its chart.
vec3 chart_step(uint chart, uint coordinate, vec3 normal) {
    uint axis = chart >> CHART_AXIS_SHIFT & 3u;
    vec3 along = share_on_face(2u * axis, vec2(coordinate == 0u, coordinate == 1u), 0.0);
    float facing = abs(normal[axis]) < 0.3 ? 0.3 : normal[axis];
    return along - far_normal(2u * axis) * dot(along, normal) / facing;
}

uint clip_word(TexelSite site, TexelPoint point, uint chart) {
    const uint UPWARDS = 4u;
    vec4 nearness = unpackUnorm4x8(site.edges);
    for (uint way = 0u; way <= UPWARDS; way++) {
        float sign = way % 2u == 0u ? 1.0 : -1.0;
        vec3 step = way == UPWARDS ? point.face_normal * COVER_REACH : sign * (way < 2u ? point.axis_u * site.spacing.x : point.axis_v * site.spacing.y);
        if (way < UPWARDS && nearness[way] == 1.0) continue;
        vec3 origin = point.position + point.face_normal * (way == UPWARDS ? 0.0 : CLIP_HEIGHT);
        Hit hit = nearest_hit(room_space(job.kind), origin, step, way == UPWARDS ? 1.0 : CLIP_REACH);
        if (hit.distance < 0.0 || chart_word(job.kind, job.bake.cache, hit) == chart) continue;
        if (way == UPWARDS) return (room_triangle(job.kind, hit).tag & TAG_CLEAR) == 0u ? NONE : packUnorm4x8(nearness);
        // Rounded down, so that a texel reaches all the way to its wall. 255 is kept for the texels that reach nowhere.
        nearness[way] = min(floor(255.0 / (1.0 + max(hit.distance + sign * site.offset[way / 2u], 0.0))), 254.0) / 255.0;
    }
    return packUnorm4x8(nearness);
}

void run(uint texel) {
    TexelSite site = TexelSites(args.sites).at[texel];
    TexelPoint point = TexelPoint(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0), NONE);
    TexelPaint paint = TexelPaint(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1.0, 0u);
    if (site.mesh != NONE) {
        Hit hit = Hit(0.0, 0u, site.mesh, site.triangle, site.barycentrics);
        uint chart = chart_word(job.kind, job.bake.cache, hit);
        vec3 face = unpack_direction(room_triangle(job.kind, hit).normal) * (site.is_back != 0u ? -1.0 : 1.0);
        // Seen at 48 degrees, which is about the mean for diffuse light.
        vec3 direction = basis_around(face) * vec3(0.745, 0.0, -0.667);
        RoomSurface surface = room_surface(at_rest(job.kind), hit, direction, max(site.spacing.x, site.spacing.y), 0.0, false);
        bool is_spread = (chart & CHART_IS_FLAT) != 0u && dot(site.offset, site.offset) < 0.01;
        point = TexelPoint(ray_origin(surface), surface.smooth_normal, face, chart_step(chart, 0u, face), chart_step(chart, 1u, face), site.spacing * float(is_spread), 0u);
        point.clip = clip_word(site, point, chart);
        float passes = min(far_least(surface.bsdf.through), 0.99), stops = 1.0 - passes;
        paint = TexelPaint(reflectance_of(surface.bsdf) / stops, surface.bsdf.back / stops, (surface.bsdf.through - passes) / stops, surface.emission / stops, stops, surface.tag);
    }
    TexelPoints(args.points).at[texel] = point;
    MutableUints(args.clips).at[texel] = point.clip;
    if (args.paints != Address(0u)) TexelPaints(args.paints).at[texel] = paint;
}
