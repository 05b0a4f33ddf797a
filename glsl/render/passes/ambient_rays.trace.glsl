#version 460
// The ambient light on each listed texel. For a list of mirror rays, it is the light on what those have found.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // the list
#include "common/launch.glsl"
#include "render/diffuse_paths.glsl"
#include "render/glossy_rays.glsl"
#include "render/listed_rays.glsl"

const uint DIFFUSE_LEGS = 2;
// A reflection keeps only the albedo of what it shows, which is taken to be as rough as paving.
const float MIRRORED_ROUGHNESS = 0.7;
// Gloss raises a distant lamp's light to no more than this, pre-exposed, and by no more than the factor after it. A
// headlight is seldom picked, and would leave specks.
const float BRIGHTEST_SHEEN = 0.5;
const float GREATEST_SHEEN_GAIN = 6.0;

// The ambient light that lamps give from beyond their ranges, at the start of a diffuse path.
FoundLight distant_lamplight(OutdoorPath path, vec3 face) {
    LampPick pick = pick_distant_lamp(path.origin, face, sobol(path.point, 29u), ALL_LAMPS);
    return FoundLight(vec3(0.0), estimated_lux(pick) / PI, ray_to_lamp(path.origin, pick.position, pick.radius, vec2(0.0)));
}

// Gives a path and its distant lamp the part that a surface's rough gloss has in its ambient light.
void aim_for_material(inout OutdoorPath path, inout FoundLight light, Material material, vec3 face, vec3 to_eye, vec2 u) {
    AmbientRay picked = ambient_ray(material, face, to_eye, u);
    path.direction = picked.direction;
    path.share *= picked.weight;
    path.is_glossy = picked.is_glossy;
    if (light.if_unoccluded == vec3(0.0)) return;
    float greatest_gain = clamp(BRIGHTEST_SHEEN / (luminance(light.if_unoccluded) * frame.exposure), 1.0, GREATEST_SHEEN_GAIN);
    light.if_unoccluded *= min(lamp_as_ambient(material, face, to_eye, light.shadow_ray.direction), greatest_gain);
}

void run(uint thread) {
    if (thread >= listed_count(args)) return;
    ivec2 pixel = listed_pixel(args, thread), texel = ray_texel_at(pixel);
    RayTexels texels = RayTexels(frame.rays.texels);
    uint index = ray_texel_index(texel);
    bool is_mirrored = args % RAYS_FROM_GLASS == RAYS_MIRROR;
    if (is_mirrored && texels.at[index].mirrored_metres == NONE) return;
    uint count = is_mirrored ? 1u : frame.sky_rays;
    vec3 sum = vec3(0.0);
    for (uint ray = 0u; ray < count; ray++) {
        PixelGeometry geometry = geometry_at(pixel);
        vec3 origin = ray_start(pixel, geometry), face = unpack_direction(geometry.normal);
        if (is_mirrored) {
            float metres = uintBitsToFloat(texels.at[index].mirrored_metres);
            face = normalize(unpack_mirrored_place(texels.at[index].mirrored_place).xyz);
            // The lift covers the rounding of the direction.
            origin += (unpack_direction(texels.at[index].to_mirrored) + 1e-4 * face) * metres;
        }
        // In a sequence, the second bounce of the light on a reflection is left to the guess.
        uint legs = is_mirrored && frame.ray_spacing > 1u ? 1u : DIFFUSE_LEGS;
        OutdoorPath path = diffuse_path(origin, face, legs, ambient_point(texel) * count + ray, hash(pack_pixel(pixel), frame.sample_index * count + ray + uint(is_mirrored) * 7919u));
        vec2 u = sobol(path.point, 11u);
        FoundLight light = distant_lamplight(path, face);
        if (is_mirrored) {
            Material material = Material(unpack_colour(texels.at[index].mirrored_albedo), MIRRORED_ROUGHNESS, 0.0, face);
            aim_for_material(path, light, material, face, -unpack_direction(texels.at[index].to_mirrored), u);
        } else if (geometry.window == NONE) {
            aim_for_material(path, light, stored_material(pixel), face, -pixel_ray(pixel), u);
            // No pools are drawn on windows, or in reflections.
            path.pooled = pooled_near(origin);
        } else {
            path.direction = cosine_direction(unpack_direction(texels.at[index].ambient), u);
        }
        path.direction += face * 2.0 * max(-dot(path.direction, face), 0.0);
        sum += follow(path, light) / float(count);
    }
    uint found = min(pack_colour(sum * frame.exposure), NONE - 1u);
    if (is_mirrored) texels.at[index].mirrored_ambient = found;
    else texels.at[index].ambient = found;
}
