// Shades the `raster` baseline's visibility buffer as the traced tier would, but with no rays: lamps have shadow
// maps, the sun's shadows come from the brick map, and all gloss reads the probe.

#ifndef INTERIORS_RASTER_SHADING
#define INTERIORS_RASTER_SHADING

#define RASTERIZED_ROOMS
#include "interiors/parallax.glsl"
#include "interiors/placed_light.glsl"
#include "interiors/raster.glsl"

Hit next_surface(PosedKind posed, vec3 origin, vec3 direction, float reach, uint layers) {
    Hit nearest = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    for (uint layer = 0u; layer <= uint(layers == 0u && posed.kind.has_clear != 0u); layer++) {
        Hit hit = rasterized_room_hit(eye_pixel, layer, eye_ray.room, posed, origin, direction);
        if (hit.distance >= 0.0 && (nearest.distance < 0.0 || hit.distance < nearest.distance)) nearest = hit;
    }
    return nearest;
}

uint chart_at(GpuRoomKind kind, Hit hit) {
    hit.triangle = hit.instance;
    return chart_word(kind, traced_bake().cache, hit);
}

// Percentage-closer filtering over 2 x 2 texels, with a receiver-plane depth bias (Isidoro 2006). A small lift along the
// normal is still needed on curved surfaces.
float lamp_visibility(GpuLight lamp, uint index, vec3 origin, vec3 normal, float reach) {
    RasterKinds kind = raster_kind(eye_ray.room);
    uint side = kind.at[0].shadow_side;
    // An octahedral texel spans at most about this many metres there.
    float texel = 4.5 / float(side) * (reach + LAMP_RADIUS);
    vec3 offset = origin + normal * 0.15 * texel - lamp.position;
    vec2 place = clamp((0.5 + 0.5 * octahedral(offset)) * float(side) - 0.5, 0.0, float(side) - 1.001);
    float sum = 0.0;
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec2 at = uvec2(place) + uvec2(corner & 1u, corner >> 1);
        uint entry = (index * side + at.y) * side + at.x;
        vec2 weights = 1.0 - abs(place - vec2(at));
        vec3 direction = from_octahedral(2.0 * (vec2(at) + 0.5) / float(side) - 1.0);
        float distance = 0.999 * min(length(offset), dot(offset, normal) / min(dot(direction, normal), -1e-4));
        sum += weights.x * weights.y * step(distance, unpackHalf2x16(Uints(kind.at[0].shadow_maps).at[entry / 2u])[entry % 2u]);
    }
    return sum;
}

vec3 light_passed(PosedKind posed, uint light, vec3 origin, vec3 normal, vec3 direction, float reach) {
    if (light != SUN_RAY || !is_sunlit(eye_light)) return vec3(lamp_visibility(Lights(posed.kind.lamps).at[light], light, origin, normal, reach));
    GpuBake bake = traced_bake();
    // The bricks stand out from the true surface by up to a column.
    float column = bake.far.size.x / float(8u * bake.far.cells.x);
    return past_bricks(bake, Sunbeam(direction, reach - column, vec3(1.0)), origin + (direction + 1.3 * normal) * column);
}

void run(uint thread) {
    ivec2 pixel;
    if (!interior_pixel(TIER_PARALLAX, thread, pixel)) return;
    packed_eye_pixel = pack_pixel(pixel);
    eye_ray = ray_in_last_bay(pixel_room_ray(eye_pixel), eye_pixel);
    eye_light = room_light_at(eye_ray.bay);
    SurfaceSeen first;
    Tracing how = Tracing(has_feature(FEATURE_GLOSS) ? GLOSS_PROBE : GLOSS_NONE, false, false);
    LightSum light = follow_ray(rasterized_kind(eye_ray.room), eye_ray.origin, eye_ray.direction, how, first);
    store_interior(eye_pixel, store_tier(TIER_PARALLAX, eye_pixel, eye_ray, TierResult(light, first.distance, first.thing)));
}

#endif
