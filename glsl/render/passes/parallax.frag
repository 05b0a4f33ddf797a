#version 460
// The parallax tier, as a fragment shader over the panes. It reads the G-buffer, as the compute pass does.
#include "common/bindings.glsl"
#include "interiors/interiors.glsl"
#include "render/frame.glsl"

layout(early_fragment_tests) in;
layout(location = 0) flat in uint drawn_index;
layout(location = 0) out vec4 added;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // This does not use `discard`, since a driver may keep running a discarded fragment, which would then
    // index tables out of range.
    added = vec4(0.0);
    // Two panes at the same depth both pass the depth test, and only one was seen.
    if (imageLoad(id_images[frame.visibility_image], pixel).x != drawn_index) return;
    if (is_in_parallax_tier(pixel)) added = vec4(shade_parallax(pixel), 0.0);
}
