// Pictures of a room for other programs. Positions are in room space.

#ifndef INTERIORS_LAYOUT_SNAPSHOT
#define INTERIORS_LAYOUT_SNAPSHOT

#include "interiors/layout/room.glsl"

struct SnapshotJob {
    GpuRoomKind kind;
    GpuBake bake;
};

// Rays start on a rectangle, seen from its top left corner.
struct SnapshotView {
    Address texels;
    uint side;
    vec3 corner;
    vec3 right;
    vec3 down;
    vec3 forward;
    float spread;    // 1 over the camera's distance behind the rectangle; 0 for parallel rays
    float furniture_from; // metres along the ray between which furniture is drawn
    float furniture_to;
    uint shows_shell;
};

// Radiance is multiplied by coverage.
struct SnapshotTexel {
    vec3 daylit; // under a sky of unit luminance
    vec3 lamplit; // cd/m²
    float coverage;
};

#endif
