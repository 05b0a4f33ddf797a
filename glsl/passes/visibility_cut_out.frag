#version 460
// As visibility.frag, for triangles with an alpha mask.
#include "bound/bindings.glsl"
#include "bound/draw.glsl"

layout(location = 0) out uvec2 ids;

void main() {
    Hit hit = rasterized_hit(drawn_index, drawn_triangle(), pixel_ray(ivec2(gl_FragCoord.xy)));
    if (is_cut_out(Meshes(frame.world.meshes).at[hit.mesh], hit.triangle, hit.barycentrics)) discard;
    ids = uvec2(drawn_index + 1u, hit.triangle);
}
