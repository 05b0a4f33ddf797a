#version 460
// A ray to the sun and one to a lamp from each listed texel.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // the list
#include "common/launch.glsl"
#include "render/listed_rays.glsl"
#include "render/outdoor_lamps.glsl"

void run(uint thread) {
    if (thread >= listed_count(args)) return;
    ivec2 pixel = listed_pixel(args, thread), texel = ray_texel_at(pixel);
    PixelGeometry geometry = geometry_at(pixel);
    vec3 origin = ray_start(pixel, geometry), face = unpack_direction(geometry.normal);
    RayTexels texels = RayTexels(frame.rays.texels);
    for (uint source = faces_sun(face) ? 0u : 1u; source < 2u; source++) {
        ShadowRay ray = ray_to_sun(origin, frame.sample_index == 0u ? vec2(0.0) : sobol(frame.sample_index, 13u));
        // If a lamp's ray gets through, this is the ratio of shadowed to unshadowed lamplight.
        vec3 ratio = vec3(1.0);
        if (source == 1u) {
            LampPick pick = pick_lamp(origin, face, lamp_choice(texel), ALL_LAMPS);
            vec2 on_disc = sobol(frame.sample_index * 16u + (uint(texel.x & 3) * 4u + uint(texel.y & 3) + frame.sample_index) % 16u, 17u);
            ratio = estimated_lux(pick) / max(pick.total_lux, 1e-12);
            ray = ray_to_lamp(origin, pick.position, pick.radius, on_disc);
        }
        if (ratio == vec3(0.0)) break;
        ratio *= outdoor_visibility(ray, WITH_VEHICLES);
        if (source == 0u) texels.at[ray_texel_index(texel)].sun_visibility = ratio.x;
        else texels.at[ray_texel_index(texel)].lamp_visibility = min(pack_colour(ratio), NONE - 1u);
    }
}
