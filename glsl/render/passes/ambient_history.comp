#version 460
// Averages the light of neighbouring blocks of texels and of earlier frames, on this surface only.
// At night a few rays find all the light, and TAA would keep the blotches that they leave.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS AmbientArgs
#include "common/launch.glsl"
#include "render/half_res_rays.glsl"

MUTABLE_TABLE(Histories, GpuAmbientHistory);

// Frames that are averaged. The shade under a moving car trails by as many.
const float LONGEST_HISTORY = 14.0;

// Over the blocks up to `reach` away, weighted by a tent.
vec3 around(ivec2 texel, uint window, Plane plane, int reach) {
    vec4 sum = vec4(0.0);
    for (int y = -reach; y <= reach; y++) for (int x = -reach; x <= reach; x++) {
        ivec2 other = clamp(texel + 4 * ivec2(x, y), ivec2(0), ivec2(ray_buffer_size()) - 1);
        PixelGeometry geometry = ray_geometry(other);
        if (geometry.distance == 0.0 || geometry.window != window) continue;
        float weight = float((reach + 1 - abs(x)) * (reach + 1 - abs(y))) * plane_weight(plane, ray_pixel(other), geometry);
        sum += weight * vec4(unpack_colour(RayTexels(frame.rays.texels).at[ray_texel_index(other)].block_ambient), 1.0);
    }
    return sum.rgb / sum.a;
}

// The light at a point of the plane a frame ago, and how many frames it was the mean of.
vec4 reprojected(vec3 point_from_eye, Plane plane) {
    vec3 before = point_from_eye + args.eye_moved;
    vec2 place = picture_point(args.previous_camera, before) / float(frame.ray_spacing) - 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 texel = ivec2(floor(place)) + ivec2(corner & 1, corner >> 1);
        if (any(greaterThanEqual(uvec2(texel), ray_buffer_size()))) continue;
        GpuAmbientHistory history = Histories(args.earlier).at[ray_texel_index(texel)];
        vec3 normal = unpack_direction(history.normal);
        if (history.light.y == 0u || dot(normal, plane.normal) < 0.8 || abs(dot(normal, before) - history.offset) > plane.tolerance) continue;
        vec2 nearness = 1.001 - abs(place - vec2(texel));
        sum += nearness.x * nearness.y * vec4(unpackHalf2x16(history.light.x), unpackHalf2x16(history.light.y));
        total += nearness.x * nearness.y;
    }
    return sum / max(total, 1e-9);
}

void run(uint thread) {
    ivec2 texel;
    if (!pixel_of(thread, ray_buffer_size(), texel)) return;
    ivec2 pixel = ray_pixel(texel);
    PixelGeometry centre = ray_geometry(texel);
    GpuAmbientHistory history = GpuAmbientHistory(uvec2(0u), centre.normal, 0.0);
    if (has_ambient(centre)) {
        Plane plane = plane_of(pixel, centre);
        vec4 light = args.earlier != Address(0u) ? reprojected(pixel_point(pixel, centre.distance), plane) : vec4(0.0);
        // The fewer samples a texel has, the wider the spatial filter.
        float samples = light.a + 1.0 / frame.sample_weight;
        light.a = min(light.a + 1.0, LONGEST_HISTORY);
        light.rgb = mix(light.rgb, around(texel, centre.window, plane, samples < 8.0 ? 2 : samples < 32.0 ? 1 : 0), 1.0 / light.a);
        RayTexels(frame.rays.texels).at[ray_texel_index(texel)].ambient = pack_colour(light.rgb);
        light = min(light, BRIGHTEST);
        history = GpuAmbientHistory(uvec2(packHalf2x16(light.rg), packHalf2x16(light.ba)), centre.normal, plane.offset);
    }
    if (args.later != Address(0u)) Histories(args.later).at[ray_texel_index(texel)] = history;
}
