#version 460
// Averages the light of neighbouring blocks of probes and of earlier frames, on this surface only.
// At night a few rays find all the light, and TAA would keep the blotches that they leave.
#include "bound/bindings.glsl"
#include "layout/3_frame.glsl"
#define ARGS AmbientArgs
#include "bound/launch.glsl"
#include "bound/probes.glsl"

MUTABLE_TABLE(Memories, GpuAmbientMemory);

// Frames that are averaged. The shade under a moving car trails by as many.
const float LONGEST_MEMORY = 14.0;

// Over the blocks up to `reach` away, weighted by a tent.
vec3 around(ivec2 probe, Plane plane, int reach) {
    vec4 sum = vec4(0.0);
    for (int y = -reach; y <= reach; y++) for (int x = -reach; x <= reach; x++) {
        ivec2 other = clamp(probe + 4 * ivec2(x, y), ivec2(0), ivec2(probe_count()) - 1);
        GpuGeometry geometry = Geometries(frame.pixels.geometry).at[pixel_index(probe_pixel(other))];
        if (geometry.distance == 0.0 || geometry.window != NONE) continue;
        float weight = float((reach + 1 - abs(x)) * (reach + 1 - abs(y))) * likeness(plane, probe_pixel(other), geometry);
        sum += weight * vec4(unpack_colour(Probes(frame.pixels.probes).at[probe_index(other)].block_ambient), 1.0);
    }
    return sum.rgb / sum.a;
}

// The light at a point of the plane a frame ago, and how many frames it was the mean of.
vec4 remembered(vec3 point_from_eye, Plane plane) {
    vec3 before = point_from_eye + args.eye_moved;
    vec2 place = picture_point(args.previous_camera, before) / float(frame.probe_spacing) - 0.5;
    vec4 sum = vec4(0.0);
    float total = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        ivec2 probe = ivec2(floor(place)) + ivec2(corner & 1, corner >> 1);
        if (any(greaterThanEqual(uvec2(probe), probe_count()))) continue;
        GpuAmbientMemory memory = Memories(args.earlier).at[probe_index(probe)];
        vec3 normal = unpack_direction(memory.normal);
        if (memory.light.y == 0u || dot(normal, plane.normal) < 0.8 || abs(dot(normal, before) - memory.offset) > plane.tolerance) continue;
        vec2 nearness = 1.001 - abs(place - vec2(probe));
        sum += nearness.x * nearness.y * vec4(unpackHalf2x16(memory.light.x), unpackHalf2x16(memory.light.y));
        total += nearness.x * nearness.y;
    }
    return sum / max(total, 1e-9);
}

void run(uint thread) {
    ivec2 probe;
    if (!pixel_of(thread, probe_count(), probe)) return;
    ivec2 pixel = probe_pixel(probe);
    GpuGeometry centre = Geometries(frame.pixels.geometry).at[pixel_index(pixel)];
    GpuAmbientMemory memory = GpuAmbientMemory(uvec2(0u), centre.normal, 0.0);
    if (centre.distance > 0.0 && centre.window == NONE) {
        Plane plane = plane_of(pixel, centre);
        vec4 light = args.earlier != Address(0u) ? remembered(pixel_ray(pixel) * centre.distance, plane) : vec4(0.0);
        // The fewer samples there are to be averaged, the wider it looks.
        float samples = light.a + 1.0 / frame.sample_weight;
        light.a = min(light.a + 1.0, LONGEST_MEMORY);
        light.rgb = mix(light.rgb, around(probe, plane, samples < 8.0 ? 2 : samples < 32.0 ? 1 : 0), 1.0 / light.a);
        Probes(frame.pixels.probes).at[probe_index(probe)].ambient = pack_colour(light.rgb);
        light = min(light, BRIGHTEST);
        memory = GpuAmbientMemory(uvec2(packHalf2x16(light.rg), packHalf2x16(light.ba)), centre.normal, plane.offset);
    }
    if (args.later != Address(0u)) Memories(args.later).at[probe_index(probe)] = memory;
}
