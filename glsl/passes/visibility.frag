#version 460
// Writes which triangle is seen, and nothing more. Zero is the sky.
#include "bound/bindings.glsl"
#include "bound/draw.glsl"

layout(location = 0) out uvec2 ids;

void main() {
    ids = uvec2(drawn_index + 1u, drawn_triangle());
}
