#version 460
// Draws blended surfaces that are not panes over the composed picture. They get no rays.
#include "common/bindings.glsl"
#include "render/outdoor_lamps.glsl"
#include "render/outdoor_surface.glsl"

const float LIKELY_SUNLIT = 0.5;
const float LIKELY_LAMPLIT = 0.7;

layout(location = 0) flat in uint drawn_index;
layout(location = 0) out vec4 premultiplied;

void main() {
    vec3 direction = pixel_ray(ivec2(gl_FragCoord.xy));
    Hit hit = rasterized_hit(drawn_index, direction);
    OutdoorSurface surface = outdoor_surface(hit, direction, frame.footprint * hit.distance);
    vec3 mirrored = mix(frame.sky.street, clear_sky(frame.sky, reflect(direction, surface.material.normal)), mirror_share(surface.material.roughness));
    vec3 radiance = surface.emission + surrounded(surface.material, -direction, frame.sky.street, mirrored)
        + directly_lit(surface.material, frame.eye + direction * hit.distance, -direction, LIKELY_SUNLIT, vec3(LIKELY_LAMPLIT));
    radiance = through_haze(frame.sky, radiance, direction, hit.distance);
    premultiplied = vec4(min(radiance * frame.exposure, BRIGHTEST), 1.0) * surface.alpha;
}
