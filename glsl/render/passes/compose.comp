#version 460
// Finishes the pixels of sky and walls. Where there are no rooms, it also makes the panes dark glass, and the walls
// round an eye indoors black.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"
#include "render/glossy_rays.glsl"

vec3 reflection(UpsampledLight outdoors, vec3 mirrored) {
    return outdoors.reflection_found < 1.0 ? mix(visible_sky(interiors.sky, mirrored), outdoors.reflected, outdoors.reflection_found) : outdoors.reflected;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of_band(thread, pixel)) return;
    PixelGeometry geometry = geometry_at(pixel);
    vec3 direction = pixel_ray(pixel);
    // The sky behind a room's glass is part of the window.
    float to_window = geometry.distance == 0.0 ? distance_to_window(direction) : 1.0;
    store_matte(pixel, float(to_window != 0.0));
    if (geometry.window != NONE && frame.has_rooms != 0u) return;
    GpuAovs aovs = GpuAovs(geometry.distance, 0u, 0u);
    if (geometry.distance == 0.0) {
        bool is_walled_in = frame.has_rooms == 0u && to_window < 0.0;
        store_pixel(pixel, is_walled_in ? vec3(0.0) : to_window == 0.0 ? background(direction) : visible_sky(interiors.sky, direction), 0.0, aovs);
        return;
    }
    UpsampledLight outdoors = upsample_light(pixel, geometry);
    vec3 position = frame.eye + pixel_point(pixel, geometry.distance), face = unpack_direction(geometry.normal), radiance;
    if (geometry.window == NONE) {
        Material material = stored_material(pixel);
        // Most light comes from above, which is what lets a normal map show in the shade.
        vec3 ambient = outdoors.ambient * (1.0 + 0.6 * (material.normal.y - face.y)), mirrored = ambient;
        float traced = traced_share(material.roughness), blur = blurriness(material.roughness);
        if (traced > 0.0) {
            vec4 blurred = blur > 0.0 ? blurred_reflection(pixel, geometry, material.roughness) : vec4(0.0);
            vec3 sharp = reflection(outdoors, mirror_direction(direction, material.normal, face));
            mirrored = mix(ambient, mix(sharp, blurred.rgb, blur * float(blurred.w > 0.0)), traced);
        }
        radiance = unpack_colour(Surfaces(frame.g_buffer.surfaces).at[pixel_index(pixel)].emission) / frame.exposure
            + directly_lit(material, position, -direction, outdoors.sun_visibility, outdoors.lamp_visibility)
            + surrounded(material, -direction, ambient + outdoors.pools, mirrored) + outdoors.pool_glints;
    } else {
        radiance = reflection(outdoors, reflect(direction, face)) * glass_reflectance(-dot(direction, face), 0.0, interiors.grazing_boost);
        aovs = GpuAovs(geometry.distance, room_at(window_at(geometry.window).room).id, AOV_PANE | AOV_GLASS);
    }
    store_pixel(pixel, through_haze(interiors.sky, radiance, direction, geometry.distance), geometry.distance, aovs);
}
