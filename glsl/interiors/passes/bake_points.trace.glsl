#version 460
// Finds where each texel of the surface cache lies, its clip distances, and what its surface does with light.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS PointArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/gloss.glsl"
#include "interiors/room_rays.glsl"
#include "interiors/surface_cache.glsl"

MUTABLE_TABLE(TexelPaints, TexelPaint);

// Metres above the surface at which clip distances are measured, so that a wall need not quite touch it.
const float CLIP_HEIGHT = 0.012;
// A texel with something solid this few metres above it, such as a rug or a poster, is hidden.
const float COVER_REACH = 0.02;
// So is one between two walls that are each this near, if one shows its back: the gap behind a dado, say.
const float HOLLOW_REACH = 0.02;
const uint MOVES_TRIED = 12;
// Texels. A slanted wall that is further away than one may still cross a neighbouring cell.
const float CLIP_REACH = 2.0;

// The step along a surface that adds a metre to one coordinate of its chart.
vec3 chart_step(uint chart, uint coordinate, vec3 normal) {
    uint axis = chart >> CHART_AXIS_SHIFT & 3u;
    vec3 along = share_on_face(2u * axis, vec2(coordinate == 0u, coordinate == 1u), 0.0);
    float facing = abs(normal[axis]) < 0.3 ? 0.3 : normal[axis];
    return along - far_normal(2u * axis) * dot(along, normal) / facing;
}

// Whether a point is under a cover, or inside something whose inner side has no texels. One that `has_moved` along its tangent
// may also have sunk under its own chart.
bool is_hidden(vec3 position, vec3 face, uint chart, bool has_moved) {
    Hit hit = nearest_hit(room_space(job.kind), position, face, ENDLESS);
    if (hit.distance < 0.0) return false;
    GpuTriangle triangle = room_triangle(job.kind, hit);
    uint other = chart_word(job.kind, job.bake.cache, hit);
    bool is_back = dot(unpack_direction(triangle.normal), face) > 0.0;
    if (other == chart) return has_moved && is_back;
    if ((triangle.tag & TAG_CLEAR) != 0u) return false;
    return hit.distance < COVER_REACH || (is_back && Patches(args.patches).at[other & CHART_INDEX].first[1] >= PATCH_IS_BORROWED);
}

// No ray along the normal finds such a hollow, which runs the same way.
bool is_in_hollow(vec3 position, mat2x3 axes) {
    bool has_back = false;
    for (uint way = 0u; way < 4u; way++) {
        bool is_second = way % 2u == 1u;
        vec3 direction = normalize(way < 2u ? axes[0] : axes[1]) * (is_second ? -1.0 : 1.0);
        Hit hit = nearest_hit(room_space(job.kind), position, direction, HOLLOW_REACH);
        if (hit.distance < 0.0) {
            way |= 1u;
            continue;
        }
        GpuTriangle triangle = room_triangle(job.kind, hit);
        has_back = (has_back && is_second) || ((triangle.tag & TAG_CLEAR) == 0u && dot(unpack_direction(triangle.normal), direction) > 0.0);
        if (is_second && has_back) return true;
    }
    return false;
}

bool is_on_chart(TexelSite site) {
    return dot(site.offset, site.offset) < 0.01;
}

// Moves a hidden texel to a point of its own area that is in the open, since a gap between two pieces of
// furniture may be narrower than the texels' spacing. False if there is none.
bool find_open_point(inout TexelSite site, inout TexelPoint point, uint chart) {
    vec4 reach = 0.5 - 0.5 * unpackUnorm4x8(site.edges);
    reach += 0.45 * vec4(equal(reach.xxzz + reach.yyww, vec4(0.0)));
    // A texel beyond its chart's outline stays, since it might pass through a wall.
    uint moves = is_on_chart(site) ? MOVES_TRIED : 0u;
    for (uint tried = 0u; tried <= moves; tried++) {
        vec2 offset = tried == 0u ? vec2(0.0) : mix(-reach.yw, reach.xz, sobol(tried - 1u, 3u));
        vec3 position = point.position + mat2x3(point.axis_u, point.axis_v) * (offset * site.spacing);
        if (is_hidden(position, point.face_normal, chart, tried > 0u)) continue;
        if (point.spread != vec2(0.0) && is_in_hollow(position, mat2x3(point.axis_u, point.axis_v))) continue;
        if (tried > 0u) point.spread = vec2(0.0);
        point.position = position;
        site.offset += offset;
        return true;
    }
    return false;
}

// Whether part of a texel's area lies under a cover, which may be too thin for its clip distances to find.
bool is_partly_covered(TexelPoint point) {
    for (uint corner = 0u; corner < 4u; corner++) {
        vec2 offset = 0.8 * (vec2(corner & 1u, corner >> 1) - 0.5) * point.spread;
        if (is_blocked(room_space(job.kind), point.position + mat2x3(point.axis_u, point.axis_v) * offset, point.face_normal, CLIP_HEIGHT)) return true;
    }
    return false;
}

uint clip_word(TexelSite site, TexelPoint point, uint chart) {
    vec4 nearness = unpackUnorm4x8(site.edges);
    mat2x3 steps = mat2x3(point.axis_u * site.spacing.x, point.axis_v * site.spacing.y);
    for (uint way = 0u; way < 4u; way++) {
        if ((site.edges >> 8u * way & 0xFFu) != 0u) continue;
        uint axis = way / 2u;
        float sign = way % 2u == 0u ? 1.0 : -1.0;
        Hit hit = nearest_hit(room_space(job.kind), point.position + point.face_normal * CLIP_HEIGHT, sign * steps[axis], CLIP_REACH);
        if (hit.distance < 0.0 || chart_word(job.kind, job.bake.cache, hit) == chart) continue;
        // The wall's plane is the points whose offset from the texel, in texels, has `reach` as its product with
        // `towards`. It also clips the other axis, along which a ray might never meet the wall itself.
        vec2 towards = unpack_direction(room_triangle(job.kind, hit).normal) * steps;
        towards /= sign * towards[axis];
        float reach = max(hit.distance + dot(towards, site.offset), 1e-4), aside = towards[1u - axis];
        uint other_way = 2u * (1u - axis) + uint(aside < 0.0);
        // Rounded down, so that a texel reaches all the way to its wall.
        vec2 found = min(floor(255.0 * vec2(1.0, abs(aside)) / (vec2(1.0, abs(aside)) + reach)), 254.0) / 255.0;
        nearness[way] = max(nearness[way], found.x);
        nearness[other_way] = max(nearness[other_way], found.y);
    }
    // A texel that is alone on its chart has all four sides closed, and still counts as open.
    return min(packUnorm4x8(nearness), NONE - 1u);
}

void run(uint texel) {
    TexelSite site = TexelSites(args.sites).at[texel];
    TexelPoint point = TexelPoint(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec2(0.0), NONE);
    TexelPaint paint = TexelPaint(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), 1.0, 1.0, 0u, NONE);
    if (site.mesh != NONE) {
        Hit hit = Hit(0.0, 0u, site.mesh, site.triangle, site.barycentrics);
        uint chart = chart_word(job.kind, job.bake.cache, hit);
        vec3 face = unpack_direction(room_triangle(job.kind, hit).normal) * (site.is_back != 0u ? -1.0 : 1.0);
        // Seen at 48 degrees, which is about the mean for diffuse light.
        vec3 direction = basis_around(face) * vec3(0.745, 0.0, -0.667);
        RoomSurface surface = room_surface(at_rest(job.kind), hit, direction, max(site.spacing.x, site.spacing.y), 0.0, false);
        bool is_spread = (chart & CHART_IS_FLAT) != 0u && is_on_chart(site);
        point = TexelPoint(ray_origin(surface), surface.smooth_normal, face, chart_step(chart, 0u, face), chart_step(chart, 1u, face), site.spacing * float(is_spread), 0u);
        point.clip = find_open_point(site, point, chart) ? clip_word(site, point, chart) : NONE;
        // Rays from under the cover would darken what shows beside it.
        if (point.spread != vec2(0.0) && is_partly_covered(point)) point.spread = vec2(0.0);
        float passes = min(far_least(surface.bsdf.through), 0.99), stops = 1.0 - passes;
        paint = TexelPaint(reflectance_of(surface.bsdf) / stops, surface.bsdf.back / stops, (surface.bsdf.through - passes) / stops, surface.emission / stops, stops,
                           strongest_lobe(surface.bsdf).roughness, surface.tag, variation_of(job.kind, surface.tag));
    }
    TexelPoints(args.points).at[texel] = point;
    MutableUints(args.clips).at[texel] = point.clip;
    if (args.paints != Address(0u)) TexelPaints(args.paints).at[texel] = paint;
}
