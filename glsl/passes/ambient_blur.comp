#version 460
// Averages the 4 x 4 probes over which `outdoor_light` spread its directions, on this surface only.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/probes.glsl"

void run(uint thread) {
    ivec2 probe, count = ivec2(probe_count());
    if (!pixel_of(thread, probe_count(), probe)) return;
    GpuGeometry centre = Geometries(frame.pixels.geometry).at[pixel_index(probe_pixel(probe))];
    if (centre.distance == 0.0 || centre.window != NONE) return;
    Plane plane = plane_of(probe_pixel(probe), centre);
    // The block swaps sides from sample to sample, having no middle.
    ivec2 corner = clamp(probe - 2 + ivec2(uvec2(frame.sample_index, frame.sample_index >> 1) & 1u), ivec2(0), max(count - 4, 0));
    vec4 sum = 1e-9 * vec4(guessed_ambient(), 1.0);
    for (int member = 0; member < 16; member++) {
        ivec2 other = min(corner + ivec2(member & 3, member >> 2), count - 1);
        if (!sends_ambient_ray(other)) continue;
        GpuGeometry geometry = Geometries(frame.pixels.geometry).at[pixel_index(probe_pixel(other))];
        if (geometry.distance == 0.0 || geometry.window != NONE) continue;
        sum += likeness(plane, probe_pixel(other), geometry) * vec4(unpack_colour(Probes(frame.pixels.probes).at[probe_index(other)].ambient), 1.0);
    }
    Probes(frame.pixels.probes).at[probe_index(probe)].block_ambient = pack_colour(sum.rgb / sum.a);
}
