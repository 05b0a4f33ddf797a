#version 460
// Averages the 4 x 4 texels over which the rays have spread their directions and their choices of lamp,
// on this surface only.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/half_res_rays.glsl"

// The more samples a pixel has, the more choices it tries by itself. From these counts on, shadows are
// averaged over only the middle 2 x 2 texels, and then not at all.
const float NARROW_FROM = 8.0;
const float SHARP_FROM = 64.0;

// Adds the ambient light on what a texel mirrors, from the texels that mirror the same surface.
void light_reflection(ivec2 texel) {
    RayTexels texels = RayTexels(frame.rays.texels);
    uint index = ray_texel_index(texel), albedo = texels.at[index].mirrored_albedo;
    if (albedo == 0u) return;
    vec4 place = unpack_mirrored_place(texels.at[index].mirrored_place), sum = 1e-3 * vec4(guessed_ambient(), 1.0);
    for (int member = 0; member < 16; member++) {
        uint other = ray_texel_index(block_member(texel, member));
        uint ambient = texels.at[other].mirrored_ambient;
        if (ambient == NONE) continue;
        vec4 other_place = unpack_mirrored_place(texels.at[other].mirrored_place);
        float apart = (other_place.w - place.w) / (0.2 * place.w + 0.05);
        sum += (smoothstep(0.3, 0.9, dot(place.xyz, other_place.xyz)) + 0.05) / (1.0 + apart * apart) * vec4(unpack_colour(ambient), 1.0);
    }
    texels.at[index].reflected = min(pack_colour(unpack_colour(texels.at[index].reflected) + unpack_colour(albedo) * sum.rgb / sum.a), NONE - 1u);
}

void run(uint thread) {
    ivec2 texel;
    if (!texel_of_band(thread, texel)) return;
    light_reflection(texel);
    PixelGeometry centre = ray_geometry(texel);
    RayTexels texels = RayTexels(frame.rays.texels);
    uint index = ray_texel_index(texel), own_lamps = texels.at[index].lamp_visibility;
    bool blurs_lamps = own_lamps != NONE && frame.sample_weight * SHARP_FROM > 1.0, is_narrow = frame.sample_weight * NARROW_FROM <= 1.0;
    bool blurs_ambient = has_ambient(centre);
    texels.at[index].block_lamp_visibility = own_lamps;
    if (!blurs_lamps && !blurs_ambient) return;

    Plane plane = plane_of(ray_pixel(texel), centre);
    vec4 ambient = 1e-9 * vec4(guessed_ambient(), 1.0), lamps = vec4(0.0);
    for (int member = 0; member < 16; member++) {
        ivec2 other = block_member(texel, member);
        bool is_in_middle = (0x0660 >> member & 1) != 0;
        uint other_lamps = blurs_lamps && (is_in_middle || !is_narrow) ? texels.at[ray_texel_index(other)].lamp_visibility : NONE;
        if (other_lamps == NONE && !sends_ambient_ray(other)) continue;
        PixelGeometry geometry = ray_geometry(other);
        if (geometry.distance == 0.0) continue;
        float weight = plane_weight(plane, ray_pixel(other), geometry);
        if (other_lamps != NONE) lamps += weight * vec4(unpack_colour(other_lamps), 1.0);
        if (geometry.window == centre.window && sends_ambient_ray(other)) ambient += weight * vec4(unpack_colour(texels.at[ray_texel_index(other)].ambient), 1.0);
    }
    if (blurs_ambient) texels.at[index].block_ambient = pack_colour(ambient.rgb / ambient.a);
    if (blurs_lamps && lamps.a > 0.0) texels.at[index].block_lamp_visibility = pack_colour(lamps.rgb / lamps.a);
}
