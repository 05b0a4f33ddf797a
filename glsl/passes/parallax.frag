#version 460
// The parallax tier, drawn over the panes as a game would draw it.
#include "bound/bindings.glsl"
#include "bound/parallax.glsl"

layout(early_fragment_tests) in;
layout(location = 0) flat in uint drawn_index;
layout(location = 0) out vec4 added;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    // Nothing is discarded, since a driver may run a discarded fragment on, into tables that it has no place in.
    added = vec4(0.0);
    // Two panes at the same depth both pass the depth test, and only one was seen.
    if (imageLoad(id_images[frame.pixels.visibility_image], pixel).x != drawn_index) return;
    uint window = Geometries(frame.pixels.geometry).at[pixel_index(pixel)].window;
    if (window == NONE || RoomLights(frame.world.room_lights).at[Windows(frame.world.windows).at[window].room].tiers[TIER_PARALLAX] <= 0.0) return;
    added = vec4(shade_parallax(pixel), 0.0);
}
