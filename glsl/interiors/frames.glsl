// A window's first layer: glazing bars and glass. Lengths are in metres from the bottom left.

#ifndef INTERIORS_FRAMES
#define INTERIORS_FRAMES

#include "common/sampling.glsl"
#include "interiors/stripes.glsl"

const uint FRAME_NONE = 0;
const uint FRAME_SASH = 1;
const uint FRAME_SASH_TWO = 2;
const uint FRAME_SASH_PLAIN = 3;
const uint FRAME_CASEMENT = 4;
const uint FRAME_LEADED = 5;
const uint FRAME_SHOP = 6;
const uint FRAME_OFFICE = 7;

struct FrameLayer {
    float coverage;
    vec3 albedo;
    float roughness;
    float metallic;
    vec2 bar_slope;
    vec3 glass_colour; // the glass's transmittance
    float coating;     // reflectance added to that of plain glass
    vec2 glass_slope;
};

// Bars that divide the pane into a grid of equal "lights", which is the glazier's word for small panes.
struct Glazing {
    vec2 lights;
    float bar;
    float border;
    float rail_height; // as a share of the pane; 0 for none
    float rail;
    float unevenness; // the largest slope by which a small pane is tilted
};

Glazing glazing_of(uint kind, vec2 size) {
    vec2 sash_lights = vec2(max(round(size.x / 0.38), 1.0), 2.0 * max(round(size.y / 1.0), 1.0));
    if (kind == FRAME_SASH) return Glazing(sash_lights, 0.02, 0.04, 0.5, 0.045, 0.022);
    if (kind == FRAME_SASH_TWO) return Glazing(vec2(size.x > 0.7 ? 2.0 : 1.0, 2.0), 0.024, 0.045, 0.5, 0.05, 0.012);
    if (kind == FRAME_SASH_PLAIN) return Glazing(vec2(1.0, 2.0), 0.0, 0.05, 0.5, 0.05, 0.008);
    if (kind == FRAME_CASEMENT) return Glazing(vec2(max(round(size.x / 0.6), 1.0), 1.0), 0.06, 0.05, 0.72, 0.06, 0.008);
    if (kind == FRAME_LEADED) return Glazing(vec2(max(round(size.x / 0.6), 1.0), 1.0), 0.05, 0.035, 0.0, 0.0, 0.04);
    if (kind == FRAME_SHOP) return Glazing(vec2(max(round(size.x / 2.2), 1.0), 1.0), 0.04, 0.035, 0.83, 0.05, 0.002);
    return Glazing(vec2(max(round(size.x / 1.5), 1.0), 1.0), 0.04, 0.02, 0.0, 0.0, 0.005);
}

FrameLayer frame_layer(uint kind, vec3 colour, uint seed, vec2 size, vec2 at, vec2 blur) {
    FrameLayer layer = FrameLayer(0.0, colour, 0.45, 0.0, vec2(0.0), vec3(1.0), 0.0, vec2(0.0));
    if (kind == PICTURE_LAYER) {
        vec4 texel = picture_at(colour, size, at, blur);
        layer.coverage = texel.a;
        layer.albedo = texel.rgb;
    }
    if (kind == FRAME_NONE || kind == PICTURE_LAYER) return layer;

    Glazing glazing = glazing_of(kind, size);
    vec2 light = size / glazing.lights;
    vec2 bars = vec2(stripes(at.x, light.x, glazing.bar, blur.x), stripes(at.y, light.y, glazing.bar, blur.y));
    // The border repeats, so that a filter wider than the pane still finds the mean.
    bars.x = max(bars.x, stripes(at.x, size.x, 2.0 * glazing.border, blur.x));
    bars.y = max(bars.y, stripes(at.y, size.y, 2.0 * glazing.border, blur.y));
    float rail_y = glazing.rail_height * size.y;
    bars.y = max(bars.y, stripe(at.y, rail_y, glazing.rail, blur.y));
    if (kind == FRAME_SHOP) {
        float transom_lights = stripes(at.x, light.x / 4.0, 0.022, blur.x);
        bars.x = max(bars.x, transom_lights * (1.0 - below(at.y, rail_y, blur.y)));
    }
    layer.coverage = either(bars.x, bars.y);

    // Mouldings fall away from the middle of each bar.
    vec2 cell = at / light;
    vec2 from_bar = (cell - round(cell)) * light;
    if (abs(at.y - rail_y) < abs(from_bar.y)) from_bar.y = at.y - rail_y;
    layer.bar_slope = clamp(from_bar / 0.02, -0.7, 0.7) * bars * detail(0.05, max(blur.x, blur.y));

    if (kind == FRAME_LEADED) {
        const vec2 QUARRY = vec2(0.15, 0.22);
        cell = vec2(at.x / QUARRY.x + at.y / QUARRY.y, at.x / QUARRY.x - at.y / QUARRY.y);
        float cell_blur = length(blur / QUARRY);
        float lead = either(stripes(cell.x, 1.0, 0.07, cell_blur), stripes(cell.y, 1.0, 0.07, cell_blur));
        float with_lead = either(layer.coverage, lead);
        float lead_share = 1.0 - layer.coverage / max(with_lead, 1e-4);
        layer.albedo = mix(colour, vec3(0.06), lead_share);
        layer.metallic = 0.6 * lead_share;
        layer.coverage = with_lead;
        layer.glass_colour = vec3(0.93, 0.96, 0.88);
        light = QUARRY;
    } else if (kind == FRAME_OFFICE) {
        layer.metallic = 0.8;
        layer.roughness = 0.35;
        layer.glass_colour = vec3(0.8, 0.92, 0.95);
        layer.coating = 0.08;
    }

    // Each small pane has a random tilt and a slight bulge, which break up reflections.
    uvec2 which = uvec2(ivec2(floor(cell)));
    uint state = hash(which.x, hash(which.y, seed));
    vec2 tilt = 2.0 * random2(state) - 1.0;
    vec2 belly = (fract(cell) - 0.5) * (2.0 * random(state) - 1.0);
    layer.glass_slope = glazing.unevenness * (tilt + belly) * detail(2.0 * min(light.x, light.y), max(blur.x, blur.y));
    return layer;
}

#endif
