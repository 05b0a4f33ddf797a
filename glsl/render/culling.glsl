// Whether things can be seen: the frustum, pixel centres, and the Hi-Z pyramid of what was drawn early.

#ifndef RENDER_CULLING
#define RENDER_CULLING

#include "render/frame.glsl"
#include "render/prefix_sums.glsl"

MUTABLE_TABLE(Clusters, GpuCluster);

// The screen-space bounds of some points, in pixels, and their nearest view depth, in metres.
struct ScreenBounds {
    vec2 low;
    vec2 high;
    float nearest;
    uint outside; // a bit for each side of the frustum that all of them are beyond
};

const ScreenBounds NO_POINTS = ScreenBounds(vec2(1e30), vec2(-1e30), 1e30, 31u);

void enclose(inout ScreenBounds bounds, vec3 point_from_eye) {
    vec4 clip = clip_position(point_from_eye);
    float ahead = dot(point_from_eye, frame.camera.forward);
    bounds.outside &= uint(clip.x < -clip.w) | uint(clip.x > clip.w) << 1 | uint(clip.y < -clip.w) << 2
        | uint(clip.y > clip.w) << 3 | uint(ahead < NEAR) << 4;
    vec2 pixel = (0.5 + 0.5 * clip.xy / max(clip.w, NEAR)) * vec2(frame.size);
    bounds = ScreenBounds(min(bounds.low, pixel), max(bounds.high, pixel), min(bounds.nearest, ahead), bounds.outside);
}

uint hi_z_shift(uint level) {
    return 3u + 2u * level;
}

uvec2 hi_z_tiles(uint level) {
    return ((frame.size - 1u) >> hi_z_shift(level)) + 1u;
}

bool is_hidden(uvec2 first, uvec2 last, float nearest) {
    uint span = max(last.x - first.x, last.y - first.y);
    uint level = span < 32u ? 0u : span < 128u ? 1u : 2u;
    first >>= hi_z_shift(level);
    last >>= hi_z_shift(level);
    // The margin keeps a face from hiding itself, or another in its plane.
    nearest = frame.camera.is_orthographic != 0u ? nearest - 0.05 : nearest / 1.002;
    float depth = clip_depth(nearest) / spread_at(frame.camera, nearest);
    for (uint y = first.y; y <= last.y; y++) for (uint x = first.x; x <= last.x; x++) {
        if (Floats(frame.cull.hi_z[level]).at[y * hi_z_tiles(level).x + x] <= depth) return false;
    }
    return true;
}

// `slack` is in pixels. Only the late phase has a depth to test against.
bool may_be_seen(ScreenBounds bounds, float slack, uint phase) {
    if (bounds.outside != 0u) return false;
    if (bounds.nearest < NEAR) return true;
    vec2 first = max(ceil(bounds.low - 0.5 - slack), 0.0), last = min(floor(bounds.high - 0.5 + slack), vec2(frame.size - 1u));
    if (any(greaterThan(first, last))) return false;
    return phase == PHASE_EARLY || !is_hidden(uvec2(first), uvec2(last), bounds.nearest);
}

// A triangle's corners relative to the eye. `precise` gives triangles that share a vertex the very same
// point.
mat3 placed_corners(GpuInstance instance, GpuMesh mesh, uint triangle) {
    mat3 corners = corner_positions(mesh, triangle);
    vec3 origin = from_eye(instance.origin);
    for (int corner = 0; corner < 3; corner++) {
        vec3 local = corners[corner];
        precise vec3 placed = instance.axis_x * local.x + instance.axis_y * local.y + instance.axis_z * local.z + origin;
        corners[corner] = placed;
    }
    return corners;
}

// The bits of a cluster's triangles that have this coverage.
uint coverage_bits(uint mesh, uint first_triangle, uint coverage) {
    Shapes shapes = Shapes(frame.world.shapes);
    uvec2 range = uvec2(coverage == 0u ? 0u : shapes.at[mesh].ends[coverage - 1u], shapes.at[mesh].ends[coverage]);
    range = clamp(range, first_triangle, first_triangle + CLUSTER_TRIANGLES) - first_triangle;
    return range.x < range.y ? 0xFFFFFFFFu >> (32u - (range.y - range.x)) << range.x : 0u;
}

// A bit for each of its cluster's triangles that a thread looks after.
uint own_bits(uint thread) {
    const uint SHARE = CLUSTER_TRIANGLES / CLUSTER_THREADS;
    return (1u << SHARE) - 1u << thread % CLUSTER_THREADS * SHARE;
}

#endif
