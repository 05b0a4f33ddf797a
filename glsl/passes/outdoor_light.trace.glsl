#version 460
// The listed rays into the outdoors: to the sun, around the sky, along a mirror direction, and on
// through a second window of a room.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/outdoor_rays.glsl"
#include "bound/probes.glsl"

// Every block of 4 x 4 probes holds one stratified set of directions, and every 4 x 4 blocks a finer
// one, for the later passes to average (Keller and Heidrich 2001, "Interleaved Sampling").
vec3 ambient_direction(ivec2 probe, uint ray, vec3 normal) {
    uvec2 within = uvec2(probe & 3), blocks = uvec2(probe >> 2 & 3);
    // Turning the members round gives each probe all directions in time.
    uint members = 16u / frame.probe_spacing;
    uint member = ((within.x * 4u + within.y) / frame.probe_spacing + 7u * frame.sample_index) % members;
    // The blocks change places by twice the sample's index in GF(16). The index itself would cancel
    // in Sobol's second dimension, and leave each block with the same few directions.
    uint shuffle = (frame.sample_index << 1 ^ (frame.sample_index >> 3 & 1u) * 3u) % 16u;
    // In an order that keeps neighbours together, as they are in the sequence.
    uint block = (blocks.x & 1u | (blocks.y & 1u) << 1 | (blocks.x & 2u) << 1 | (blocks.y & 2u) << 2) ^ shuffle;
    return cosine_direction(normal, sobol(((frame.sample_index * 16u + block) * members + member) * frame.sky_rays + ray, 11u));
}

void run(uint thread) {
    // The longest jobs start first.
    uint list = LIST_BEYOND;
    for (; list >= LIST_SUN && thread >= list_length(list); list--) thread -= list_length(list);
    if (list < LIST_SUN) return;
    ivec2 pixel = listed_pixel(list, thread);
    uint index = pixel_index(pixel), probe = probe_index(probe_at(pixel));
    GpuGeometry geometry = Geometries(frame.pixels.geometry).at[index];
    vec3 direction = pixel_ray(pixel), face = unpack_direction(geometry.normal);
    // A simpler mesh may be drawn up to a pixel inside the one that rays meet.
    vec3 origin = lifted(frame.eye + direction * geometry.distance, face, geometry.distance / frame.focal_pixels);
    Probes probes = Probes(frame.pixels.probes);
    Beyonds beyonds = Beyonds(frame.pixels.beyond);

    if (list == LIST_SUN) {
        vec2 on_disc = frame.sample_index == 0u ? vec2(0.0) : (sobol(frame.sample_index, 13u) - 0.5) * SUN_RADIUS;
        probes.at[probe].sun_visibility = sun_visibility(origin, face, normalize(basis_around(frame.sky.to_sun) * vec3(on_disc, 1.0)));
    } else if (list == LIST_AMBIENT) {
        vec3 sum = vec3(0.0);
        for (uint ray = 0u; ray < frame.sky_rays; ray++) {
            direction = ambient_direction(probe_at(pixel), ray, face);
            sum += ambient_from(outdoor_trace(origin, direction, AMBIENT_REACH, false), origin, direction, false);
        }
        probes.at[probe].ambient = pack_colour(sum * frame.exposure / float(frame.sky_rays));
    } else {
        float width = frame.footprint * geometry.distance;
        if (list == LIST_BEYOND) {
            origin = frame.eye + direction * beyonds.at[index].outdoor_start;
        } else {
            direction = unpack_direction(probes.at[probe].reflected);
            width *= float(frame.probe_spacing);
        }
        vec3 exposed = scenery_from(outdoor_trace(origin, direction, ENDLESS, false), origin, direction, width) * frame.exposure;
        if (list == LIST_MIRROR) probes.at[probe].reflected = min(pack_colour(exposed), NONE - 1u);
        else beyonds.at[index].radiance = pack_colour(unpack_colour(beyonds.at[index].radiance) + unpack_colour(beyonds.at[index].transparency) * exposed);
    }
}
