#version 460
// The listed rays into the outdoors: to the sun, to a lamp, around the sky, along a mirror direction,
// and on through a second window of a room.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // whether to trace the rays that exist because of rooms, or else all the others
#include "common/launch.glsl"
#include "render/outdoor_rays.glsl"
#include "render/glossy_rays.glsl"

// Every block of 4 x 4 texels holds one stratified set of directions, and every 4 x 4 blocks a finer
// one, for the later passes to average (Keller and Heidrich 2001, "Interleaved Sampling").
uint ambient_point(ivec2 texel) {
    uvec2 within = uvec2(texel & 3), blocks = uvec2(texel >> 2 & 3);
    // Turning the members round gives each texel all directions in time.
    uint members = 16u / frame.ray_spacing;
    uint member = ((within.x * 4u + within.y) / frame.ray_spacing + 7u * frame.sample_index) % members;
    // The blocks change places by twice the sample's index in GF(16). The index itself would cancel
    // in Sobol's second dimension, and leave each block with the same few directions.
    uint shuffle = (frame.sample_index << 1 ^ (frame.sample_index >> 3 & 1u) * 3u) % 16u;
    // In an order that keeps neighbours together, as they are in the sequence.
    uint block = (blocks.x & 1u | (blocks.y & 1u) << 1 | (blocks.x & 2u) << 1 | (blocks.y & 2u) << 2) ^ shuffle;
    return (frame.sample_index * 16u + block) * members + member;
}

// Every block of 4 x 4 texels holds a stratified set of choices, and each texel gets all in time.
float lamp_choice(ivec2 texel) {
    const uvec4 BAYER_ROWS = uvec4(0xA280u, 0x6E4Cu, 0x91B3u, 0x5D7Fu);
    uint member = BAYER_ROWS[texel.y & 3] >> 4 * (texel.x & 3) & 15u;
    // The golden ratio, in 32 bits.
    return unit_float((member << 28) + frame.sample_index * 0x9E3779B9u + (1u << 27));
}

// If its shadow ray gets through, its light is the ratio of shadowed to unshadowed lamplight.
FoundLight lamp_ratio(ivec2 texel, vec3 origin, vec3 normal) {
    LampPick pick = pick_lamp(origin, normal, lamp_choice(texel), ALL_LAMPS);
    vec2 on_disc = sobol(frame.sample_index * 16u + (uint(texel.x & 3) * 4u + uint(texel.y & 3) + frame.sample_index) % 16u, 17u);
    return FoundLight(vec3(0.0), estimated_lux(pick) / max(pick.total_lux, 1e-12), ray_to_lamp(origin, pick.position, pick.radius, on_disc));
}

// Spreads a mirror ray over its surface's lobe, and returns the glint of the lamps that are out of range.
FoundLight make_glossy(inout OutdoorPath path, ivec2 pixel, vec3 face) {
    Material material = stored_material(pixel);
    path.blur = blurriness(material.roughness);
    if (path.blur == 0.0) return certain_light(vec3(0.0));
    vec3 to_eye = -pixel_ray(pixel);
    float alpha = material.roughness * material.roughness;
    vec3 direction = visible_reflection(material.normal, alpha * path.blur, normalize(to_eye + material.normal * max(0.02 - dot(material.normal, to_eye), 0.0)), sobol(path.point, 37u));
    path.direction = normalize(direction + face * (1e-3 + 2.0 * max(-dot(direction, face), 0.0)));
    path.width += 10.0 * alpha;
    LampPick pick = pick_distant_glint(material, path.origin, to_eye, lamp_choice(ray_texel_at(pixel)));
    return FoundLight(vec3(0.0), estimated_lux(pick) * path.blur, ray_to_lamp(path.origin, pick.position, pick.radius, vec2(0.0)));
}

void store_reflection(ivec2 texel, OutdoorPath path) {
    RayTexels texels = RayTexels(frame.rays.texels);
    uint index = ray_texel_index(texel);
    texels.at[index].reflected = min(pack_colour(path.sharp * frame.exposure), NONE - 1u);
    if (path.reflected.most == 0.0) return;
    texels.at[index].mirrored_albedo = pack_colour(path.reflected.albedo);
    texels.at[index].mirrored_place = pack_mirrored_place(path.reflected.face, path.reflected.distance);
    if (sends_ambient_ray(texel)) texels.at[index].mirrored_ambient = min(pack_colour(path.diffuse * frame.exposure), NONE - 1u);
}

// The ambient light that lamps give from beyond their ranges, at the start of a diffuse path.
FoundLight distant_lamplight(OutdoorPath path, vec3 face) {
    LampPick pick = pick_distant_lamp(path.origin, face, sobol(path.point, 29u), ALL_LAMPS);
    return FoundLight(vec3(0.0), estimated_lux(pick) / PI, ray_to_lamp(path.origin, pick.position, pick.radius, vec2(0.0)));
}

void run(uint thread) {
    // The longest jobs start first: the exit rays, which count as a list past the last, and then the others backwards.
    const uint EXIT_RAYS = RAY_LISTS;
    uint list = args != 0u ? EXIT_RAYS : RAYS_GLASS_SUN;
    for (uint length = args != 0u ? exit_ray_count() : 0u; thread >= length; length = Uints(frame.rays.list_counts).at[list]) {
        if (list == (args != 0u ? RAYS_GLASS_SUN : 0u)) return;
        thread -= length;
        list--;
    }
    ivec2 pixel = list == EXIT_RAYS ? exit_ray_pixel(thread) : unpack_pixel(Uints(frame.rays.lists[list % RAYS_GLASS_SUN]).at[ray_list_slot(list, thread)]);
    if (list >= RAYS_GLASS_SUN && list != EXIT_RAYS) list -= RAYS_GLASS_SUN;
    PixelGeometry geometry = geometry_at(pixel);
    vec3 direction = pixel_ray(pixel), face = unpack_direction(geometry.normal);
    // A coarser LOD may be drawn up to a pixel inside the one that rays meet.
    vec3 origin = lifted(frame.eye + pixel_point(pixel, geometry.distance), face, pixel_metres(geometry.distance));
    float width = footprint_at(geometry.distance);
    if (list == EXIT_RAYS) {
        origin = frame.eye + pixel_point(pixel, exit_ray_start(pixel));
    } else if (list == RAYS_MIRROR) {
        direction = unpack_direction(RayTexels(frame.rays.texels).at[ray_texel_index(ray_texel_at(pixel))].reflected);
        width *= float(frame.ray_spacing);
    }

    ivec2 texel = ray_texel_at(pixel);
    OutdoorPath path;
    vec3 sum = vec3(0.0);
    uint count = list == RAYS_AMBIENT ? frame.sky_rays : 1u;
    for (uint ray = 0u; ray < count; ray++) {
        FoundLight light = certain_light(vec3(0.0));
        path = path_from(origin, direction);
        path.point = ambient_point(texel) * count + ray;
        path.seed = hash(pack_pixel(pixel), frame.sample_index * count + ray);
        if (list == RAYS_SUN) {
            light = FoundLight(vec3(0.0), vec3(1.0), ray_to_sun(origin, frame.sample_index == 0u ? vec2(0.0) : sobol(frame.sample_index, 13u)));
        } else if (list == RAYS_LAMP) {
            light = lamp_ratio(texel, origin, face);
            if (light.if_unoccluded == vec3(0.0)) return;
        } else if (list == RAYS_AMBIENT) {
            vec3 normal = geometry.window == NONE ? face : unpack_direction(RayTexels(frame.rays.texels).at[ray_texel_index(texel)].ambient);
            path.direction = cosine_direction(normal, sobol(path.point, 11u));
            path.direction += face * 2.0 * max(-dot(path.direction, face), 0.0);
            path.diffuse_legs = DIFFUSE_LEGS;
            // No pools are drawn on windows.
            path.pooled = geometry.window == NONE ? pooled_near(origin) : 0.0;
            light = distant_lamplight(path, face);
        } else {
            path.sharp_legs = SHARP_LEGS;
            path.diffuse_legs = list == RAYS_MIRROR && sends_ambient_ray(texel) ? DIFFUSE_LEGS : 0u;
            path.width = width;
            if (list == RAYS_MIRROR && geometry.window == NONE) light = make_glossy(path, pixel, face);
        }
        follow(path, light);
        sum += path.diffuse / float(count);
    }

    RayTexels texels = RayTexels(frame.rays.texels);
    uint index = ray_texel_index(texel);
    if (list == RAYS_SUN) texels.at[index].sun_visibility = sum.x;
    else if (list == RAYS_LAMP) texels.at[index].lamp_visibility = min(pack_colour(sum), NONE - 1u);
    else if (list == RAYS_AMBIENT) texels.at[index].ambient = pack_colour(sum * frame.exposure);
    else if (list == RAYS_MIRROR) store_reflection(texel, path);
    else add_exit_radiance(pixel, with_guessed_ambient(path));
}
