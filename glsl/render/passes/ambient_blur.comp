#version 460
// Averages the 4 x 4 texels over which `outdoor_light` spread its directions, on this surface only.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/half_res_rays.glsl"

void run(uint thread) {
    ivec2 texel, count = ivec2(ray_buffer_size());
    if (!pixel_of(thread, ray_buffer_size(), texel)) return;
    PixelGeometry centre = ray_geometry(texel);
    if (centre.distance == 0.0 || centre.window != NONE) return;
    Plane plane = plane_of(ray_pixel(texel), centre);
    // The block swaps sides from sample to sample, having no middle.
    ivec2 corner = clamp(texel - 2 + ivec2(uvec2(frame.sample_index, frame.sample_index >> 1) & 1u), ivec2(0), max(count - 4, 0));
    vec4 sum = 1e-9 * vec4(guessed_ambient(), 1.0);
    for (int member = 0; member < 16; member++) {
        ivec2 other = min(corner + ivec2(member & 3, member >> 2), count - 1);
        if (!sends_ambient_ray(other)) continue;
        PixelGeometry geometry = ray_geometry(other);
        if (geometry.distance == 0.0 || geometry.window != NONE) continue;
        sum += plane_weight(plane, ray_pixel(other), geometry) * vec4(unpack_colour(RayTexels(frame.rays.texels).at[ray_texel_index(other)].ambient), 1.0);
    }
    RayTexels(frame.rays.texels).at[ray_texel_index(texel)].block_ambient = pack_colour(sum.rgb / sum.a);
}
