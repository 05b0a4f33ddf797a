// Estimates of the light that outdoor rays find.

#ifndef RENDER_OUTDOOR_RAYS
#define RENDER_OUTDOOR_RAYS

#include "render/outdoor_surface.glsl"
#include "render/outdoor_trace.glsl"
#include "interiors/interiors.glsl"

// Beyond this many metres things hide too little sky to be worth a diffuse ray.
const float AMBIENT_REACH = 70.0;

// The light along a diffuse ray, from one bounce off plain colours. A ray that `is_for_window` is kept
// for many frames, so its bounce gets a shadow ray to the sun, and lit windows add nothing to it.
vec3 ambient_from(Hit hit, vec3 origin, vec3 direction, bool is_for_window) {
    const float LIKELY_SUNLIT = 0.55;
    // The cd/m² of white in a pool of lamplight. Brighter spots would be found too rarely to average.
    const float BRIGHTEST_POOL = 10.0;
    const float WINDOW_BLUR = 0.5; // metres
    if (hit.distance < 0.0) return clear_sky(frame.sky, direction);

    GpuInstance instance = Instances(frame.world.instances).at[hit.instance];
    GpuMesh mesh = Meshes(frame.world.meshes).at[hit.mesh];
    GpuTriangle triangle = Triangles(mesh.triangles).at[hit.triangle];
    vec3 position = origin + direction * hit.distance;
    vec3 normal = world_normal(instance, unpack_direction(triangle.normal));
    normal = faceforward(normal, direction, normal);
    if ((triangle.tag & TAG_WINDOW) != 0u) {
        vec3 mirrored = 0.25 * frame.sky.street;
        if (is_for_window || frame.has_spill == 0u) return mirrored;
        // Sills and reveals see the glass at a slant, at which it passes less than its mean.
        float passed = (1.0 - pane_reflectance(-dot(direction, normal))) / GLASS_DIFFUSE_TRANSMISSION;
        return mirrored + passed * window_glow(instance.first_window + (triangle.tag & TAG_INDEX), position, vec3(0.0), WINDOW_BLUR);
    }
    // What is this close shares the nook that hides the ray's own start from the sky.
    float open = mix(0.35, 1.0, smoothstep(0.0, 2.5, hit.distance));
    float sun = is_for_window ? sun_visibility(lifted(position, normal, 0.01), normal, frame.sky.to_sun, WITHOUT_VEHICLES) : LIKELY_SUNLIT * open;
    vec3 lamps = min(lamplit(Material(vec3(1.0), 1.0, 0.0, normal), position, normal), BRIGHTEST_POOL);
    vec3 white = frame.sky.street * open + lamps + frame.sky.sun_lux * sun * max(dot(normal, frame.sky.to_sun), 0.0) / PI;
    GpuMaterial material = material_of(mesh, (triangle.tag & TAG_PROXY) != 0u ? 0u : triangle.tag);
    return material.mean_colour * instance_tint(hit.instance, material.tint) * white;
}

// The light along a mirrored ray, or one that has crossed a room. `width` is its footprint at the start.
vec3 scenery_from(Hit hit, vec3 origin, vec3 direction, float width) {
    // The share of the street's light that a room sends back.
    const float DAYLIGHT_RETURNED = 0.12;
    if (hit.distance < 0.0) return visible_sky(frame.sky, direction);
    width += frame.footprint * hit.distance;
    OutdoorSurface surface = outdoor_surface(hit, direction, width);
    vec3 position = origin + direction * hit.distance, radiance;
    if (surface.window != NONE) {
        vec3 mirrored = mix(frame.sky.street, clear_sky(frame.sky, reflect(direction, surface.face_normal)), 0.5);
        radiance = window_glow(surface.window, position, direction, width) + DAYLIGHT_RETURNED * frame.sky.street
            + mirrored * pane_reflectance(-dot(direction, surface.face_normal));
    } else {
        // All but the sun's share is summed first, so that little has to outlast its ray.
        vec3 sunlit = frame.sky.sun_lux * reflected_share(surface.material, -direction, frame.sky.to_sun);
        radiance = surface.emission + lamplit(surface.material, position, -direction)
            + surrounded(surface.material, -direction, frame.sky.street, frame.sky.street);
        radiance += sunlit * sun_visibility(lifted(position, surface.face_normal, 0.005), surface.face_normal, frame.sky.to_sun, WITH_VEHICLES);
    }
    return through_haze(frame.sky, radiance, direction, hit.distance);
}

#endif
