#version 460
// Averages the light of neighbouring blocks of texels and of earlier frames, on this surface only.
// At night a few rays find all the light, and TAA would keep the blotches that they leave.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS AmbientArgs
#include "common/launch.glsl"
#include "render/half_res_rays.glsl"

MUTABLE_TABLE(Histories, GpuAmbientHistory);

// Frames that are averaged. The shade under a moving car would trail by as many, so round one there are few.
float longest_history(vec3 point_from_eye) {
    const float LONGEST = 14.0, SHORTEST = 3.0;
    float nearest = 2.0; // in radii of a car
    for (uint index = 0u; index < frame.vehicle_count; index++) {
        GpuVehicle vehicle = Vehicles(frame.vehicles).at[index];
        nearest = min(nearest, distance(from_eye(vehicle.centre), point_from_eye) / vehicle.radius);
    }
    return mix(SHORTEST, LONGEST, smoothstep(1.1, 2.0, nearest));
}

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

vec3 stored_normal(uint surface) {
    return from_octahedral(vec2(uvec2(surface >> 4, surface >> 10) & 63u) / 31.0 - 1.0);
}

GpuAmbientHistory pack_history(vec4 light, vec3 normal, vec3 point_from_eye) {
    uvec2 steps = uvec2(octahedral(normal) * 31.0 + 31.5);
    uint surface = uint(light.a + 0.5) | steps.x << 4 | steps.y << 10;
    // The offset is along the normal as it is stored, so that its rounding tilts the plane about the point.
    return GpuAmbientHistory(pack_colour(light.rgb), surface | packHalf2x16(vec2(0.0, dot(stored_normal(surface), point_from_eye))));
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
        vec3 normal = stored_normal(history.surface);
        float frames = float(history.surface & 15u), offset = unpackHalf2x16(history.surface).y;
        if (frames == 0.0 || dot(normal, plane.normal) < 0.8 || abs(dot(normal, before) - offset) > plane.tolerance + 5e-4 * abs(offset)) continue;
        vec2 nearness = 1.001 - abs(place - vec2(texel));
        sum += nearness.x * nearness.y * vec4(unpack_colour(history.light), frames);
        total += nearness.x * nearness.y;
    }
    return sum / max(total, 1e-9);
}

void run(uint thread) {
    ivec2 texel;
    if (!texel_of_band(thread, texel)) return;
    ivec2 pixel = ray_pixel(texel);
    PixelGeometry centre = ray_geometry(texel);
    GpuAmbientHistory history = GpuAmbientHistory(0u, 0u);
    RayTexels(frame.rays.texels).at[ray_texel_index(texel)].pool_lux = 0u;
    RayTexels(frame.rays.texels).at[ray_texel_index(texel)].pool_gloss = 0u;
    if (has_ambient(centre)) {
        Plane plane = plane_of(pixel, centre);
        vec4 light = args.earlier != Address(0u) ? reprojected(pixel_point(pixel, centre.distance), plane) : vec4(0.0);
        // The fewer samples a texel has, the wider the spatial filter.
        float samples = light.a + 1.0 / frame.sample_weight;
        light.a = min(light.a + 1.0, longest_history(pixel_point(pixel, centre.distance)));
        light.rgb = mix(light.rgb, around(texel, centre.window, plane, has_lone_blocks() ? 0 : samples < 8.0 ? 2 : 1), 1.0 / light.a);
        RayTexels(frame.rays.texels).at[ray_texel_index(texel)].ambient = pack_colour(light.rgb);
        history = pack_history(light, plane.normal, pixel_point(pixel, centre.distance));
    }
    if (args.later != Address(0u)) Histories(args.later).at[ray_texel_index(texel)] = history;
}
