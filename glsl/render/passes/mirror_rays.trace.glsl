#version 460
// The reflection of each listed texel, but for the ambient light on what it shows.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // the first of the two lists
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
    vec3 direction = lobe_direction(material.normal, alpha * path.blur, to_eye, sobol(ambient_point(ray_texel_at(pixel)), 37u));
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
    ReflectedPlace place = stashed_place();
    texels.at[index].mirrored_albedo = pack_colour(reflected.albedo);
    texels.at[index].mirrored_place = pack_mirrored_place(place.face, place.distance);
    if (!sends_ambient_ray(ray_texel_at(pixel))) return;
    vec3 offset = place.origin - ray_start(pixel, geometry_at(pixel));
    texels.at[index].to_mirrored = pack_direction(offset + 1e-9);
    texels.at[index].mirrored_metres = floatBitsToUint(length(offset));
}

void run(uint thread) {
    uint list = args;
    if (thread >= listed_count(list)) thread -= listed_count(list++);
    if (thread >= listed_count(list)) return;
    ivec2 pixel = listed_pixel(list, thread);
    PixelGeometry geometry = geometry_at(pixel);
    vec3 direction = unpack_direction(RayTexels(frame.rays.texels).at[ray_texel_index(ray_texel_at(pixel))].reflected);
    OutdoorPath path = sharp_path(ray_start(pixel, geometry), direction, SHARP_LEGS, footprint_at(geometry.distance) * float(frame.ray_spacing));
    FoundLight light = certain_light(vec3(0.0));
    if (geometry.window == NONE) light = make_glossy(path, pixel, unpack_direction(geometry.normal));
    vec3 radiance = follow(path, light);
    store_reflection(pixel + int(interiors.zero), radiance, path.reflected);
}
