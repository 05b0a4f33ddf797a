// Estimates of the light that outdoor rays find.

#ifndef RENDER_OUTDOOR_RAYS
#define RENDER_OUTDOOR_RAYS

#include "render/outdoor_lamps.glsl"
#include "render/outdoor_surface.glsl"
#include "render/pools.glsl"

// Beyond this many metres things hide too little sky to be worth a diffuse ray.
const float AMBIENT_REACH = 70.0;

// Nothing filters a reflection, so it shows the blended surfaces that hide this much, and passes the others.
const float MOSTLY_OPAQUE = 0.5;

// In cd/m². The caller traces the shadow ray, so that all kinds of ray share one call of `trace`.
struct FoundLight {
    vec3 certain;
    vec3 if_unoccluded;
    ShadowRay shadow_ray;
};

FoundLight certain_light(vec3 radiance) {
    return FoundLight(radiance, vec3(0.0), ShadowRay(vec3(0.0), vec3(0.0), 0.0, false));
}

// The one shadow ray goes to the sun or the picked lamp, whichever would give more.
FoundLight with_shadow_ray(vec3 radiance, vec3 origin, vec3 sunlit, vec3 of_lamps, LampPick pick) {
    if (luminance(sunlit) > luminance(of_lamps)) return FoundLight(radiance + of_lamps, sunlit, ray_to_sun(origin, vec2(0.0)));
    return FoundLight(radiance + sunlit, of_lamps, ray_to_lamp(origin, pick.position, pick.radius, vec2(0.0)));
}

vec3 resolved(FoundLight light, bool meets_vehicles) {
    if (light.if_unoccluded == vec3(0.0)) return light.certain;
    return light.certain + light.if_unoccluded * outdoor_visibility(light.shadow_ray, meets_vehicles);
}

// The light along a diffuse ray, from one bounce off plain colours. A ray that `is_for_window` is kept
// for many frames, so its bounce gets a shadow ray to the sun, and lit windows add nothing to it.
// `choice` picks the lamp.
FoundLight ambient_from(Hit hit, vec3 origin, vec3 direction, float choice, bool is_for_window) {
    const float LIKELY_SUNLIT = 0.55;
    // The cd/m² of white in a pool of lamplight. Brighter spots would be found too rarely to average.
    const float BRIGHTEST_POOL = 10.0;
    const float WINDOW_BLUR = 0.5; // metres
    if (hit.distance < 0.0) return certain_light(clear_sky(frame.sky, direction));

    GpuInstance instance = Instances(frame.world.instances).at[hit.instance];
    GpuMesh mesh = Meshes(frame.world.meshes).at[hit.mesh];
    GpuTriangle triangle = Triangles(mesh.triangles).at[hit.triangle];
    vec3 position = origin + direction * hit.distance;
    vec3 normal = outdoor_face(hit, direction);
    if ((triangle.tag & TAG_WINDOW) != 0u) {
        vec3 mirrored = 0.25 * frame.sky.street;
        if (is_for_window || frame.has_spill == 0u) return certain_light(mirrored);
        // Sills and reveals see the glass at a slant, at which it passes less than its mean.
        float passed = (1.0 - pane_reflectance(-dot(direction, normal))) / GLASS_DIFFUSE_TRANSMISSION;
        uint window = instance.first_window + (triangle.tag & TAG_INDEX);
        return certain_light(mirrored + passed * window_spill(window, position, direction, WINDOW_BLUR, pooled_near(origin) * pooled_from(window, hit.distance)));
    }
    // A nearby hit is probably in the same recess as the ray's origin, so it gets less ambient light.
    float open = mix(0.35, 1.0, smoothstep(0.0, 2.5, hit.distance));
    GpuMaterial material = material_of(mesh, (triangle.tag & TAG_PROXY) != 0u ? 0u : triangle.tag);
    vec3 albedo = material.mean_colour * instance_tint(hit.instance, material.tint), radiance = albedo * frame.sky.street * open;
    vec3 sunlit = albedo * frame.sky.sun_lux * max(dot(normal, frame.sky.to_sun), 0.0) / PI;
    if (!is_for_window) {
        radiance += sunlit * LIKELY_SUNLIT * open;
        sunlit = vec3(0.0);
    }
    LampPick pick = pick_lamp(position, normal, choice, is_for_window ? FIXED_LAMPS : ALL_LAMPS);
    return with_shadow_ray(radiance, lifted(position, normal, 0.01), sunlit, albedo * min(estimated_lux(pick) / PI, BRIGHTEST_POOL), pick);
}

// The light along a mirrored ray, or one that has crossed a room. `width` is its footprint at the start.
FoundLight scenery_from(Hit hit, vec3 origin, vec3 direction, float width) {
    // The share of the street's light that a room sends back.
    const float DAYLIGHT_RETURNED = 0.12;
    if (hit.distance < 0.0) return certain_light(visible_sky(frame.sky, direction));
    width += frame.footprint * hit.distance;
    OutdoorSurface surface = outdoor_surface(hit, direction, width);
    vec3 position = origin + direction * hit.distance, face = surface.face_normal;
    FoundLight light;
    if (surface.window != NONE) {
        vec3 mirrored = mix(frame.sky.street, clear_sky(frame.sky, reflect(direction, face)), 0.5);
        light = certain_light(window_glow(surface.window, position, direction, width) + DAYLIGHT_RETURNED * frame.sky.street
            + mirrored * pane_reflectance(-dot(direction, face)));
    } else {
        // Nothing filters a reflection, so the strongest lamp's shadow stands for all, without noise.
        LampPick pick = pick_lamp(position, face, STRONGEST, ALL_LAMPS);
        vec3 of_lamps = surrounded(surface.material, -direction, pick.total_lux / PI, pick.total_lux / PI);
        vec3 sunlit = dot(face, frame.sky.to_sun) > 0.0 ? frame.sky.sun_lux * reflected_share(surface.material, -direction, frame.sky.to_sun) : vec3(0.0);
        vec3 radiance = surface.emission + surrounded(surface.material, -direction, frame.sky.street, frame.sky.street);
        light = with_shadow_ray(radiance, lifted(position, face, 0.005), sunlit, of_lamps, pick);
    }
    light.certain = through_haze(frame.sky, light.certain, direction, hit.distance);
    light.if_unoccluded *= haze_transmittance(hit.distance);
    return light;
}

#endif
