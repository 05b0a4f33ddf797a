// The sun and the colours of the sky at one moment.

#ifndef COMMON_LAYOUT_SKY
#define COMMON_LAYOUT_SKY

struct Sky {
    vec3 to_sun;
    vec3 sun_lux; // on a surface that faces the sun
    vec3 zenith;  // cd/m², as are the rest
    vec3 horizon;
    vec3 glow;
    vec3 ground;
    vec3 cloud_lit;
    vec3 cloud_shade;
    vec3 street; // an estimate of the mean radiance that reaches a wall
};

#endif
