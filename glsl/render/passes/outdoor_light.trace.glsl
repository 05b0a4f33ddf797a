#version 460
// The listed rays into the outdoors: to the sun, around the sky, along a mirror direction, and on
// through a second window of a room.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/outdoor_rays.glsl"
#include "render/half_res_rays.glsl"

// Every block of 4 x 4 texels holds one stratified set of directions, and every 4 x 4 blocks a finer
// one, for the later passes to average (Keller and Heidrich 2001, "Interleaved Sampling").
vec3 ambient_direction(ivec2 texel, uint ray, vec3 normal) {
    uvec2 within = uvec2(texel & 3), blocks = uvec2(texel >> 2 & 3);
    // Turning the members round gives each texel all directions in time.
    uint members = 16u / frame.ray_spacing;
    uint member = ((within.x * 4u + within.y) / frame.ray_spacing + 7u * frame.sample_index) % members;
    // The blocks change places by twice the sample's index in GF(16). The index itself would cancel
    // in Sobol's second dimension, and leave each block with the same few directions.
    uint shuffle = (frame.sample_index << 1 ^ (frame.sample_index >> 3 & 1u) * 3u) % 16u;
    // In an order that keeps neighbours together, as they are in the sequence.
    uint block = (blocks.x & 1u | (blocks.y & 1u) << 1 | (blocks.x & 2u) << 1 | (blocks.y & 2u) << 2) ^ shuffle;
    return cosine_direction(normal, sobol(((frame.sample_index * 16u + block) * members + member) * frame.sky_rays + ray, 11u));
}

void run(uint thread) {
    // The longest jobs start first: the exit rays, which count as a list past the last, and then the others backwards.
    const uint EXIT_RAYS = RAY_LISTS;
    uint list = EXIT_RAYS;
    for (uint length = exit_ray_count(); thread >= length; length = Uints(frame.rays.list_counts).at[list]) {
        if (list == 0u) return;
        thread -= length;
        list--;
    }
    ivec2 pixel = list == EXIT_RAYS ? exit_ray_pixel(thread) : unpack_pixel(Uints(frame.rays.lists[list]).at[thread]);
    uint texel = ray_texel_index(ray_texel_at(pixel));
    PixelGeometry geometry = geometry_at(pixel);
    vec3 direction = pixel_ray(pixel), face = unpack_direction(geometry.normal);
    // A coarser LOD may be drawn up to a pixel inside the one that rays meet.
    vec3 origin = lifted(frame.eye + direction * geometry.distance, face, geometry.distance / frame.focal_pixels);
    RayTexels texels = RayTexels(frame.rays.texels);

    if (list == RAYS_SUN) {
        vec2 on_disc = frame.sample_index == 0u ? vec2(0.0) : (sobol(frame.sample_index, 13u) - 0.5) * SUN_RADIUS;
        texels.at[texel].sun_visibility = sun_visibility(origin, face, normalize(basis_around(frame.sky.to_sun) * vec3(on_disc, 1.0)), WITH_VEHICLES);
    } else if (list == RAYS_AMBIENT) {
        vec3 sum = vec3(0.0);
        for (uint ray = 0u; ray < frame.sky_rays; ray++) {
            direction = ambient_direction(ray_texel_at(pixel), ray, face);
            sum += ambient_from(outdoor_trace(origin, direction, AMBIENT_REACH, false, WITH_VEHICLES), origin, direction, false);
        }
        texels.at[texel].ambient = pack_colour(sum * frame.exposure / float(frame.sky_rays));
    } else {
        float width = frame.footprint * geometry.distance;
        // Whatever outlives a ray is spilled around it, so one word holds either destination.
        uint destination = list == EXIT_RAYS ? pack_pixel(pixel) : texel;
        if (list == EXIT_RAYS) {
            origin = frame.eye + direction * exit_ray_start(pixel);
        } else {
            direction = unpack_direction(texels.at[texel].reflected);
            width *= float(frame.ray_spacing);
        }
        vec3 radiance = scenery_from(outdoor_trace(origin, direction, ENDLESS, false, WITH_VEHICLES), origin, direction, width);
        if (list == RAYS_MIRROR) texels.at[destination].reflected = min(pack_colour(radiance * frame.exposure), NONE - 1u);
        else add_exit_radiance(unpack_pixel(destination), radiance);
    }
}
