// The surface cache: irradiance that is baked on a room's own triangles, so it cannot pass through them.
//
// Connected triangles that face along the same axis form a chart, which is projected along that axis onto a grid
// of texels. A wall may stand on a chart between two texels. So each texel keeps its clip distances, which say
// how far along the surface it can see, and counts for nothing beyond them. They are a byte each for +U, -U, +V and
// -V: 255 / (1 + the distance in texels), or 0 where the way is open.

#ifndef INTERIORS_SURFACE_CACHE
#define INTERIORS_SURFACE_CACHE

#include "interiors/brick_map.glsl"
#include "interiors/room_sample.glsl"
#include "interiors/movers.glsl"

TABLE(Patches, GpuPatch);
TABLE(CacheExtras, GpuCacheExtras);
layout(buffer_reference, scalar, buffer_reference_align = 16) readonly buffer CacheTexels { uvec4 at[]; };

uint chart_word(GpuRoomKind kind, GpuSurfaceCache cache, Hit hit) {
    return Uints(cache.charts).at[hit.triangle + (hit.mesh == 0u ? 0u : record(GpuMover, kind.movers, hit.mesh - 1u).first_triangle)];
}

// The two coordinates that lie in a chart.
vec2 chart_coordinates(uint chart, vec3 v) {
    return far_across(2u * (chart >> CHART_AXIS_SHIFT & 3u), v);
}

// 1 over each of the four clip distances.
vec4 clip_reciprocals(uint clip) {
    vec4 nearness = unpackUnorm4x8(clip);
    return nearness / (1.002 - nearness);
}

// The four texels around a point, with weights that sum to 1.
struct CacheTaps {
    uvec4 texels;
    vec4 weights;
    bool is_borrowed;
};

// `position` is in the rest pose.
CacheTaps cache_taps(GpuCacheLevel level, uint chart, bool is_back, vec3 position) {
    GpuPatch grid = Patches(level.patches).at[chart & CHART_INDEX];
    uint first = is_back ? grid.first[1] : grid.first[0];
    bool is_borrowed = first >= PATCH_IS_BORROWED;
    uvec2 last = is_borrowed ? uvec2(0u) : uvec2(grid.size & 0xFFFFu, grid.size >> 16) - 1u;
    vec2 at = clamp((chart_coordinates(chart, position) - grid.low) * grid.texels_per_metre, vec2(0.0), vec2(last));
    uvec2 low = min(uvec2(at), max(last, 1u) - 1u), high = min(low + 1u, last);
    CacheTaps taps = CacheTaps((first & ~PATCH_IS_BORROWED) + uvec4(low.yy, high.yy) * (last.x + 1u) + uvec2(low.x, high.x).xyxy, vec4(0.0), is_borrowed);
    for (uint corner = 0u; corner < 4u; corner++) {
        bvec2 is_high = bvec2(corner & 1u, corner & 2u);
        vec2 away = abs(at - vec2(low) - vec2(is_high));
        vec4 reciprocals = clip_reciprocals(CacheTexels(level.texels).at[taps.texels[corner]].x);
        vec2 spent = away * mix(reciprocals.xz, reciprocals.yw, is_high);
        // The line through the two clip distances is exact for a straight wall at any angle. In a corner
        // of two walls it hides the point from all four texels, and the far smaller weights then decide.
        float left = 1.0 - spent.x - spent.y, seen = left > 0.0 ? left + 0.01 : max(spent.x, spent.y) < 1.0 ? 1e-7 : 1e-13;
        taps.weights[corner] = (1.0001 - away.x) * (1.0001 - away.y) * seen;
    }
    taps.weights /= dot(taps.weights, vec4(1.0));
    return taps;
}

// The three colours of the texels.
mat3 read_cache(Address texels, CacheTaps taps) {
    mat3 sum = mat3(0.0);
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec4 words = CacheTexels(texels).at[taps.texels[corner]];
        sum += taps.weights[corner] * mat3(unpack_colour(words.y), unpack_colour(words.z), unpack_colour(words.w));
    }
    return sum;
}

// What the cache holds for one side of a point. Irradiance is in lux.
struct CachedLight {
    vec3 terms[TERMS];    // all but the direct light of the lamps that are shaded one by one
    vec3 bounced;         // the part of the lamps' term that is bounced
    vec3 lamp_visibility; // of those among them that get no shadow ray
    float sun_factor;     // as in `GpuCacheExtras`, as is the next
    vec4 probe_scale;
    CacheTaps taps;
};

// `tilt` is what a normal map adds to the normal. Each gradient gives the change in irradiance for it.
CachedLight cached_light(GpuBake bake, uint chart, bool is_back, vec3 position, vec3 tilt, uint terms) {
    mat3 direct = mat3(0.0);
    if (terms >= 1u << TERM_LAMPS && bake.cache.direct.texels != Address(0u)) {
        direct = read_cache(bake.cache.direct.texels, cache_taps(bake.cache.direct, chart, is_back, position));
    }
    uvec3 kept = uvec3(pack_colour(direct[0]), pack_colour(direct[1]), pack_colour(direct[2]));
    CacheTaps taps = cache_taps(bake.cache.bounced, chart, is_back, position);
    mat3 bounced = read_cache(bake.cache.bounced.texels, taps);
    // A tilted normal also loses the part of its hemisphere that lies below the surface.
    vec4 gains = vec4(1.0 - 0.3 * dot(tilt, tilt)), screens_and_sun = vec4(0.0), probe_scale = vec4(0.0);
    vec2 slope = 4.0 * chart_coordinates(chart, tilt);
    for (uint corner = 0u; corner < 4u; corner++) {
        GpuCacheExtras extras = CacheExtras(bake.cache.extras).at[taps.texels[corner]];
        screens_and_sun += taps.weights[corner] * vec4(unpack_colour(extras.screens), extras.sun_factor);
        probe_scale += taps.weights[corner] * unpackUnorm4x8(extras.probe_scale);
        if (dot(slope, slope) < 1e-7) continue;
        gains += taps.weights[corner] * vec4(slope * mat2(unpackSnorm4x8(extras.gradients[0])), slope * mat2(unpackSnorm4x8(extras.gradients[1])));
    }
    direct = mat3(unpack_colour(kept.x), unpack_colour(kept.y), unpack_colour(kept.z));
    gains = max(gains, 0.0);
    vec3 lux[TERMS] = vec3[](bounced[0] * gains.x, bounced[1] * gains.x, (bounced[2] + direct[0]) * gains.yzw, screens_and_sun.rgb + direct[1]);
    return CachedLight(lux, bounced[2] * gains.yzw, direct[2], screens_and_sun.w, probe_scale, taps);
}

// The irradiance of one of the side terms.
vec3 cached_side_light(GpuBake bake, CacheTaps taps, uint term) {
    vec3 lux = vec3(0.0);
    for (uint corner = 0u; corner < 4u; corner++) lux += taps.weights[corner] * unpack_colour(CacheTexels(bake.cache.sides).at[taps.texels[corner]][term]);
    return lux;
}

#endif
