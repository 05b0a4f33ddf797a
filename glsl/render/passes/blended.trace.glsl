#version 460
// Draws the blended surfaces that are not panes over the composed picture, from front to back.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"
#include "render/half_res_rays.glsl"
#include "render/outdoor_lamps.glsl"
#include "render/outdoor_trace.glsl"

// A surface within this many metres of the solid one behind it is a decal, and takes that one's light.
const float DECAL_GAP = 0.05;

vec3 shade_layer(ivec2 pixel, PixelGeometry solid, OutdoorSurface surface, vec3 direction, float distance) {
    Material material = surface.material;
    vec3 position = frame.eye + pixel_point(pixel, distance), face = surface.face_normal;
    UpsampledLight light = UpsampledLight(interiors.sky.street, 0.0, vec3(0.0), vec3(0.0), 0.0, vec3(0.0), vec3(0.0), 0.0);
    if (solid.distance > 0.0 && solid.window == NONE && (distance - solid.distance) * dot(direction, face) < DECAL_GAP) {
        light = upsample_light(pixel, solid);
    } else {
        // Nothing filters these rays, so the strongest lamp's shadow stands for all, without noise.
        LampPick pick = pick_lamp(position, face, STRONGEST, ALL_LAMPS);
        vec3 origin = lifted(position, face, 0.0);
        bvec2 is_lit = bvec2(sun_is_up(interiors.sky) && dot(face, interiors.sky.to_sun) > 0.0, pick.total_lux != vec3(0.0));
        vec2 visible = vec2(0.0);
        for (int source = 0; source < 2; source++) {
            ShadowRay ray = ray_to_sun(origin, vec2(0.0));
            if (source == 1) ray = ray_to_lamp(origin, pick.position, pick.radius, vec2(0.0));
            if (is_lit[source]) visible[source] = outdoor_visibility(ray, WITH_VEHICLES);
        }
        light.sun_visibility = visible[0];
        light.lamp_visibility = vec3(visible[1]);
    }
    vec3 mirrored = mix(light.ambient, clear_sky(interiors.sky, reflect(direction, material.normal)), mirror_share(material.roughness));
    return surface.emission + surrounded(material, -direction, light.ambient + light.pools, mirrored)
        + directly_lit(material, position, -direction, light.sun_visibility, light.lamp_visibility);
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of_band(thread, pixel)) return;
    PixelGeometry solid = geometry_at(pixel);
    vec3 direction = pixel_ray(pixel), sum = vec3(0.0);
    float travelled = NEAR, passed = 1.0;
    for (uint layer = 0u; layer < MOST_OUTDOOR_LAYERS && passed > 0.002; layer++) {
        Hit hit = next_blended(pixel, solid.distance, travelled);
        if (hit.distance < 0.0) break;
        OutdoorSurface surface = outdoor_surface(hit, direction, footprint_at(hit.distance));
        if (surface.alpha == 0.0) continue;
        sum += passed * surface.alpha * through_haze(interiors.sky, shade_layer(pixel, solid, surface, direction, hit.distance), direction, hit.distance);
        passed *= 1.0 - surface.alpha;
    }
    if (passed == 1.0) return;
    if (frame.matte_image != NONE) store_matte(pixel, mix(1.0, imageLoad(half_images[frame.matte_image], pixel).x, passed));
    vec4 behind = imageLoad(half_images[frame.radiance_image], pixel);
    imageStore(half_images[frame.radiance_image], pixel, vec4(min(sum * frame.exposure + passed * behind.rgb, BRIGHTEST), behind.a));
}
