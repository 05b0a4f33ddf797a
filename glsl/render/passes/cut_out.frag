#version 460
// As visibility.frag, for triangles with an alpha mask. Like rays, it reads the largest mip level.
#include "common/bindings.glsl"

layout(location = 0) flat in uvec2 id_and_texture;
layout(location = 1) in vec4 uv_alpha_cutoff;
layout(location = 0) out uint id;

void main() {
    float alpha = uv_alpha_cutoff.z;
    if (id_and_texture.y != NONE) alpha *= textureLod(textures[nonuniformEXT(id_and_texture.y)], uv_alpha_cutoff.xy, 0.0).a;
    if (alpha < uv_alpha_cutoff.w) discard;
    id = id_and_texture.x;
}
