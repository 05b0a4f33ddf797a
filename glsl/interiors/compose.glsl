// Turns a tier's room sample into the window's radiance. All tiers share this code.

#ifndef INTERIORS_COMPOSE
#define INTERIORS_COMPOSE

#include "interiors/layout/placed.glsl"
#include "interiors/curtains.glsl"
#include "interiors/frames.glsl"
#include "common/reflectance.glsl"
#include "interiors/room_sample.glsl"

struct WindowLayers {
    FrameLayer frame;
    CurtainLayer curtain;
};

// All in cd/m².
struct WindowLight {
    vec3 room;      // along the ray, blended over the tiers
    vec3 inside;    // the mean that reaches the curtain from the room
    vec3 outside;   // the mean that reaches the curtain from the street
    vec3 reflected; // along the mirrored ray
    vec3 bars;
};

// The share of the room's radiance that leaves the window.
vec3 window_transparency(WindowLayers layers, float reflectance) {
    return layers.frame.glass_colour * (1.0 - layers.frame.coverage) * (1.0 - reflectance) * (1.0 - layers.curtain.coverage);
}

// The share of diffuse light that gets through the window, either past the curtain or through its cloth.
vec3 diffuse_transparency(WindowLayers layers) {
    return layers.frame.glass_colour * (1.0 - layers.frame.coverage) * (1.0 - layers.frame.coating)
        * mix(vec3(1.0), layers.curtain.transmission, layers.curtain.coverage);
}

// That of the curtain and the bars, from within the room.
vec3 inner_albedo(WindowLayers layers) {
    return mix(layers.frame.albedo * layers.frame.coverage, layers.curtain.albedo, layers.curtain.coverage);
}

vec3 compose_window(WindowLayers layers, WindowLight light, float reflectance) {
    vec3 glass = layers.frame.glass_colour;
    vec3 cloth = layers.curtain.albedo * light.outside * glass * GLASS_DIFFUSE_TRANSMISSION
        + layers.curtain.transmission * light.inside;
    vec3 behind_glass = mix(light.room, cloth, layers.curtain.coverage);
    return mix(mix(glass * behind_glass, light.reflected, reflectance), light.bars, layers.frame.coverage);
}

// The same for an eye in the room, which has the curtain before the glass. `light.room` is then what lies beyond.
vec3 compose_from_within(WindowLayers layers, WindowLight light, float reflectance) {
    vec3 glass = layers.frame.glass_colour;
    vec3 cloth = layers.curtain.albedo * light.inside
        + layers.curtain.transmission * light.outside * glass * (1.0 - layers.frame.coverage) * (1.0 - layers.frame.coating) * GLASS_DIFFUSE_TRANSMISSION;
    return mix(mix(mix(glass * light.room, light.reflected, reflectance), light.bars, layers.frame.coverage), cloth, layers.curtain.coverage);
}

// `presence` runs from 0, for an open hole, to 1.
WindowLayers faded(WindowLayers layers, float presence) {
    layers.frame.coverage *= presence;
    layers.frame.glass_colour = mix(vec3(1.0), layers.frame.glass_colour, presence);
    layers.curtain.coverage *= presence;
    return layers;
}

#endif
