// The constants and helpers that all bake passes share.

#ifndef INTERIORS_BAKE_JOB
#define INTERIORS_BAKE_JOB

#include "interiors/light_volume.glsl"
#include "interiors/layout/bake.glsl"
#include "interiors/flat_directions.glsl"
#include "common/packing.glsl"
#include "interiors/room_sample.glsl"
#include "common/sampling.glsl"

layout(set = 1, binding = 0, scalar) uniform Constants { BakeJob job; };

TABLE(TexelSites, TexelSite);
MUTABLE_TABLE(TexelPoints, TexelPoint);

// The inverse of `far_across`, given the third coordinate.
vec3 share_on_face(uint face, vec2 uv, float level) {
    return face < 2u ? vec3(level, uv.y, uv.x) : face < 4u ? vec3(uv.x, level, uv.y) : vec3(uv, level);
}

// The room-space point on the front at `uv`, which runs right and down from 0 to 1.
vec3 point_on_front(vec2 uv) {
    return vec3((uv.x - 0.5) * job.kind.size.x, (1.0 - uv.y) * job.kind.size.y, 0.0);
}

// The ray of the baselines' camera through a texel, in room space. It starts on the room's front.
void texel_ray(uint texel, out vec3 origin, out vec3 direction) {
    uint side = job.baseline.texels;
    origin = point_on_front((vec2(texel % side, texel / side) + 0.5) / float(side));
    direction = normalize(origin - vec3(0.0, 0.5 * job.kind.size.y, job.baseline.camera_distance));
}

// The index of a texel in the flat table. `view` is the azimuth's index and the band's.
uint flat_texel(uint channel, uvec2 place, uvec2 view) {
    return (((view.x * FLAT_BANDS + view.y) * FLAT_ROWS + place.y) * FLAT_CHANNELS + channel) * FLAT_COLUMNS + place.x;
}

// Accumulates a sample into the channels of a baseline's sheet or of the flat table.
void add_channels(inout vec3 channels[CHANNELS], RoomSample seen) {
    for (uint term = 0u; term < TERMS; term++) channels[term] += seen.terms[term];
    channels[CHANNEL_ALBEDO] += seen.albedo;
    channels[CHANNEL_NORMAL] += 0.5 + 0.5 * seen.normal;
}

#define BLACK_CHANNELS vec3[](vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0))

// The direction of one sample of an entry of the flat table or the lamp map. A bay's samples spread over the entry's
// own range of elevations, since a row of lights may line up with any one of them.
vec3 sampled_view(uvec2 view, uint index) {
    const float GOLDEN_RATIO = 0.618034;
    float offset = job.bake.is_open_plan != 0u ? fract(0.5 + GOLDEN_RATIO * float(index)) - 0.5 : 0.0;
    return light_direction(job.bake, vec2(view.x, clamp(float(view.y) + offset, 0.0, float(FLAT_ELEVATIONS - 1u))));
}

#endif
