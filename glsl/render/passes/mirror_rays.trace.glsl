#version 460
// The reflection of each listed texel, but for the ambient light on what it shows. For the glass, also the rays that go on
// through a second window of a room.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // 0 for the walls, or RAYS_FROM_GLASS
#include "common/launch.glsl"
#include "render/sharp_paths.glsl"
#include "render/glossy_rays.glsl"
#include "render/listed_rays.glsl"

// Spreads a mirror ray over its surface's lobe, and returns the glint of the lamps that are out of range.
FoundLight make_glossy(inout OutdoorPath path, ivec2 pixel, vec3 face) {
    Material material = stored_material(pixel);
    path.blur = blurriness(material.roughness);
    if (path.blur == 0.0) return certain_light(vec3(0.0));
    vec3 to_eye = -pixel_ray(pixel);
    float alpha = material.roughness * material.roughness;
    vec3 direction = visible_reflection(material.normal, alpha * path.blur, normalize(to_eye + material.normal * max(0.02 - dot(material.normal, to_eye), 0.0)), sobol(ambient_point(ray_texel_at(pixel)), 37u));
    path.direction = normalize(direction + face * (1e-3 + 2.0 * max(-dot(direction, face), 0.0)));
    path.width += 10.0 * alpha;
    LampPick pick = pick_distant_glint(material, path.origin, to_eye, lamp_choice(ray_texel_at(pixel)));
    return FoundLight(vec3(0.0), estimated_lux(pick) * path.blur, ray_to_lamp(path.origin, pick.position, pick.radius, vec2(0.0)));
}

void store_reflection(ivec2 pixel, vec3 radiance, Reflected reflected) {
    RayTexels texels = RayTexels(frame.rays.texels);
    uint index = ray_texel_index(ray_texel_at(pixel));
    texels.at[index].reflected = min(pack_colour(radiance * frame.exposure), NONE - 1u);
    if (reflected.most == 0.0) return;
    texels.at[index].mirrored_albedo = pack_colour(reflected.albedo);
    texels.at[index].mirrored_place = pack_mirrored_place(reflected.face, reflected.distance);
    if (!sends_ambient_ray(ray_texel_at(pixel))) return;
    vec3 offset = reflected.origin - ray_start(pixel, geometry_at(pixel));
    texels.at[index].to_mirrored = pack_direction(offset + 1e-9);
    texels.at[index].mirrored_metres = floatBitsToUint(length(offset));
}

void run(uint thread) {
    // The exit rays are the longest, and start first.
    uint exit_rays = args == RAYS_FROM_GLASS ? exit_ray_count() : 0u, list = args + RAYS_MIRROR;
    bool is_exit_ray = thread < exit_rays;
    if (!is_exit_ray) {
        thread -= exit_rays;
        if (thread >= listed_count(list)) thread -= listed_count(list++);
        if (thread >= listed_count(list)) return;
    }
    ivec2 pixel = is_exit_ray ? exit_ray_pixel(thread) : listed_pixel(list, thread);
    PixelGeometry geometry = geometry_at(pixel);
    OutdoorPath path = sharp_path(ray_start(pixel, geometry), pixel_ray(pixel), SHARP_LEGS, footprint_at(geometry.distance));
    FoundLight light = certain_light(vec3(0.0));
    if (is_exit_ray) {
        path.origin = frame.eye + pixel_point(pixel, exit_ray_start(pixel));
    } else {
        path.direction = unpack_direction(RayTexels(frame.rays.texels).at[ray_texel_index(ray_texel_at(pixel))].reflected);
        path.width *= float(frame.ray_spacing);
        if (geometry.window == NONE) light = make_glossy(path, pixel, unpack_direction(geometry.normal));
    }
    vec3 radiance = follow(path, light);
    pixel += int(interiors.zero);
    if (is_exit_ray) add_exit_radiance(pixel, radiance + guessed_ambient_on(path));
    else store_reflection(pixel, radiance, path.reflected);
}
