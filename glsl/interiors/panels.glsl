// The parallax tier's large clear surfaces, such as glass and gauze. They have no bricks.

#ifndef INTERIORS_PANELS
#define INTERIORS_PANELS

#include "interiors/baked_room.glsl"

const uint MOST_PANELS_PASSED = 4;

// The first panel that a ray meets between two distances. The hit's tile shows the panel itself.
FarHit next_panel(GpuBake bake, vec3 origin, vec3 direction, float from, float reach) {
    FarHit hit = FarHit(-1.0, 0u, 0u, vec2(0.0), 0.0, true, true);
    for (uint index = 0u; index < bake.panel_count; index++) {
        GpuPanel panel = panel_of(bake, index);
        float distance = (panel.offset - dot(panel.normal, origin)) / dot(panel.normal, direction);
        vec2 sides = far_across(panel.face, panel.high - panel.low);
        vec2 share = far_across(panel.face, origin + direction * distance - panel.low) / sides;
        if (!(distance > from && distance < reach) || share != clamp(share, 0.0, 0.99999)) continue;
        vec2 at = share * vec2(panel.tiles);
        reach = distance;
        hit = FarHit(distance, panel.face, panel.first_tile + 2u * (uint(at.y) * panel.tiles.x + uint(at.x)), fract(at), sides.x / float(panel.tiles.x), true, true);
    }
    return hit;
}

vec3 panel_transmittance(GpuBake bake, FarHit hit, float width) {
    hit.tile++;
    return min(read_atlas(bake, far_texel(hit, bake.atlas_tiles, width), ATLAS_ALBEDO, ALBEDO_BIAS), 1.0);
}

// The share of a shadow ray's light that gets through the panels.
vec3 past_panels(GpuBake bake, vec3 origin, vec3 direction, float reach) {
    vec3 share = vec3(1.0);
    float from = 2e-3;
    for (uint passed = 0u; passed < min(bake.panel_count, MOST_PANELS_PASSED); passed++) {
        FarHit hit = next_panel(bake, origin, direction, from, reach);
        if (hit.distance < 0.0) break;
        share *= panel_transmittance(bake, hit, 0.0);
        from = hit.distance;
    }
    return share;
}

#endif
