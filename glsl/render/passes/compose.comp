#version 460
// Finishes every pixel: sky, walls, and windows over what the tiers found behind them.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"
#include "interiors/interiors.glsl"
#include "render/outdoor_lamps.glsl"
#include "render/half_res_rays.glsl"

// For a pixel that has no mirror ray on its surface. A window that is smaller than a texel of the ray buffer often
// has none, and takes the mean of what its own rays found in that half of its view.
vec3 untraced_reflection(uint window, vec3 mirrored) {
    if (window == NONE || frame.has_reflections == 0u) return visible_sky(frame.sky, mirrored);
    return window_daylight(window)[mirrored.y > 0.0 ? 0 : 1];
}

vec3 reflection(UpsampledLight outdoors, uint window, vec3 mirrored) {
    return outdoors.reflection_found < 1.0 ? mix(untraced_reflection(window, mirrored), outdoors.reflected, outdoors.reflection_found) : outdoors.reflected;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    uint index = pixel_index(pixel);
    PixelGeometry geometry = geometry_at(pixel);
    vec3 direction = pixel_ray(pixel);
    GpuAovs aovs = GpuAovs(geometry.distance, 0u, 0u);
    if (geometry.distance == 0.0) {
        store_pixel(pixel, visible_sky(frame.sky, direction), 0.0, aovs);
        return;
    }
    UpsampledLight outdoors = upsample_light(pixel, geometry);
    vec3 position = frame.eye + direction * geometry.distance, face = unpack_direction(geometry.normal);
    float motion_distance = geometry.distance;
    vec3 radiance;
    if (geometry.window == NONE) {
        GpuSurface stored = Surfaces(frame.g_buffer.surfaces).at[index];
        vec2 surface = unpackUnorm2x16(stored.roughness_metallic);
        Material material = Material(unpack_colour(stored.albedo), surface.x, surface.y, unpack_direction(stored.normal));
        // Most light comes from above, which is what lets a normal map show in the shade.
        vec3 ambient = outdoors.ambient * (1.0 + 0.6 * (material.normal.y - face.y)), mirrored = ambient;
        float sharp = mirror_share(material.roughness);
        if (sharp > 0.0) mirrored = mix(ambient, reflection(outdoors, geometry.window, mirror_direction(direction, material.normal, face)), sharp);
        radiance = unpack_colour(stored.emission) / frame.exposure + directly_lit(material, position, -direction, outdoors.sun_visibility, outdoors.lamp_visibility)
            + surrounded(material, -direction, ambient + outdoors.pools, mirrored);
    } else {
        WindowHit hit = meet_window(geometry.window, direction, geometry.distance, face);
        vec3 reflected = reflection(outdoors, geometry.window, mirror_direction(direction, glass_normal(hit), face));
        vec3 direct = is_covered(hit) ? directly_lit(white_bars(hit), position, -direction, outdoors.sun_visibility, outdoors.lamp_visibility) : vec3(0.0);
        ShadedWindow shaded = shade_window(pixel, hit, reflected, direct);
        radiance = shaded.radiance;
        motion_distance = shaded.distance;
        aovs = window_aovs(hit, shaded.seen, shaded.tiers);
    }
    store_pixel(pixel, through_haze(frame.sky, radiance, direction, geometry.distance), motion_distance, aovs);
}
