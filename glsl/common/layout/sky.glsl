// The sun and the sky at one moment.

#ifndef COMMON_LAYOUT_SKY
#define COMMON_LAYOUT_SKY

// Extinction per kilometre at the ground: by the gases at 620, 550 and 455 nm, and by haze for green light. Haze takes HAZE_SLOPE times as much
// blue, and so much less red.
const float RAYLEIGH_RED = 0.0084;
const float RAYLEIGH_GREEN = 0.013558;
const float RAYLEIGH_BLUE = 0.0289;
const float HAZE_EXTINCTION = 0.1;
const float HAZE_SLOPE = 1.2;

// Texels of the sky-view LUT along azimuth and along elevation.
const uint SKY_VIEW_SIDE = 24;

struct Sky {
    vec3 to_sun;
    vec3 sun_lux; // on a surface that faces the sun
    uint panorama;     // an equirectangular picture that takes the place of the air and the clouds, or NONE
    float panorama_turn; // added to its U
    uint view_texture; // the sky-view LUT, with a slice for each height of the sun; or the panorama without its sun
    float view_depth;
    float view_scale;  // the cd/m² of its value 1
    vec3 zenith;  // cd/m², as are the rest; this and the next are added to the LUT
    vec3 horizon;
    vec3 ground;
    vec3 cloud_lit;
    vec3 cloud_shade;
    vec3 street; // an estimate of the mean radiance that reaches a wall
};

#endif
