#version 460
// As mesh.vert, with all that the alpha test needs.
#include "common/bindings.glsl"
#include "render/frame.glsl"

layout(location = 0) flat out uvec2 id_and_texture;
layout(location = 1) out vec4 uv_alpha_cutoff;

void main() {
    uint index = gl_VertexIndex / 3, corner = gl_VertexIndex % 3;
    DrawnTriangles drawn = DrawnTriangles(frame.cull.drawn);
    GpuMesh mesh = record(GpuMesh, frame.world.meshes, drawn.at[index].mesh);
    uint triangle = drawn.at[index].triangle;
    uint vertex_index = Uints(mesh.indices).at[3u * triangle + corner];
    GpuVertex vertex = Vertices(mesh.vertices).at[vertex_index];
    GpuMaterial material = material_of(mesh, Triangles(mesh.triangles).at[triangle].tag);
    GpuTexture source = material.base_texture;
    if (source.on_second_uv != 0u) vertex.uv = VertexExtras(mesh.extras).at[vertex_index].second_uv;
    id_and_texture = uvec2(index, source.index);
    uv_alpha_cutoff = vec4(source.offset + source.axis_u * vertex.uv.x + source.axis_v * vertex.uv.y,
                           material.alpha * unpack_vertex_colour(vertex.colour).a, material.alpha_cutoff);
    gl_Position = clip_position(drawn.at[index].corners[corner]);
}
