// What the fragment shaders are given.

#ifndef BOUND_DRAW
#define BOUND_DRAW

#include "bound/frame.glsl"

layout(push_constant, scalar) uniform Push { DrawArgs args; };
layout(location = 0) flat in uint drawn_index;

uint drawn_triangle() {
    return args.first_triangle + uint(gl_PrimitiveID);
}

#endif
