#version 460
// Draws the triangles that culling has listed.
#include "common/bindings.glsl"
#include "render/frame.glsl"

layout(push_constant, scalar) uniform Push { DrawArgs args; };
layout(location = 0) flat out uint drawn_index;
invariant gl_Position;

void main() {
    DrawnTriangles drawn = DrawnTriangles(frame.cull.drawn);
    uint index = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
    if (args.only_windows != 0u) {
        uint tag = Triangles(record(GpuMesh, frame.world.meshes, drawn.at[index].mesh).triangles).at[drawn.at[index].triangle].tag;
        // Any other triangle shrinks to a point.
        if ((tag & (TAG_WINDOW | TAG_PROXY)) == 0u) corner = 0u;
    }
    drawn_index = index;
    gl_Position = clip_position(drawn.at[index].corners[corner]);
}
