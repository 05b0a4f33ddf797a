// Rays through the outdoors, and estimates of the light that they find.

#ifndef BOUND_OUTDOOR_RAYS
#define BOUND_OUTDOOR_RAYS

#include "bound/outdoor_surface.glsl"
#include "bound/trace.glsl"

Space outdoor_space() {
    return Space(frame.world.structure, frame.world.meshes);
}

// Clear of rounding, which grows with the coordinates, and of `slack` more metres.
vec3 lifted(vec3 position, vec3 normal, float slack) {
    return position + normal * (0.002 + slack + 1e-6 * length(position));
}

float sun_visibility(vec3 origin, vec3 normal, vec3 to_sun) {
    if (!sun_is_up() || dot(normal, to_sun) <= 0.0) return 0.0;
    return is_blocked(outdoor_space(), origin, to_sun, ENDLESS) ? 0.0 : 1.0;
}

// A window's mean cd/m², for rays that only glance at it.
vec3 window_glow(uint window) {
    vec3 glow = RoomLights(frame.world.room_lights).at[Windows(frame.world.windows).at[window].room].glow;
    return glow * WindowLights(frame.world.window_lights).at[window].passed * GLASS_DIFFUSE_TRANSMISSION;
}

// The light along a diffuse ray, from one bounce off plain colours. With `is_careful` the bounce is
// tested for sun, and rooms, whose light is not known yet, are dark.
vec3 ambient_along(vec3 origin, vec3 direction, bool is_careful) {
    // Beyond this many metres things hide too little sky to be worth the ray.
    const float REACH = 120.0;
    const float LIKELY_SUNLIT = 0.55;
    // The cd/m² of white in a pool of lamplight. Brighter spots would be found too rarely to average.
    const float BRIGHTEST_POOL = 10.0;
    Hit hit = nearest_hit(outdoor_space(), origin, direction, REACH);
    if (hit.distance < 0.0) return clear_sky(frame.sky, direction);

    GpuInstance instance = Instances(frame.world.instances).at[hit.instance];
    GpuMesh mesh = Meshes(frame.world.meshes).at[hit.mesh];
    GpuTriangle triangle = Triangles(mesh.triangles).at[hit.triangle];
    if ((triangle.tag & TAG_WINDOW) != 0u) {
        bool spills = !is_careful && has_feature(FEATURE_SPILL);
        return 0.2 * frame.sky.street + (spills ? window_glow(instance.first_window + (triangle.tag & TAG_INDEX)) : vec3(0.0));
    }
    vec3 normal = world_normal(instance, unpack_direction(triangle.normal));
    normal = faceforward(normal, direction, normal);
    vec3 position = origin + direction * hit.distance;
    // What is this close shares the nook that hides the ray's own start from the sky.
    float open = mix(0.35, 1.0, smoothstep(0.0, 2.5, hit.distance));
    float sun = is_careful ? sun_visibility(lifted(position, normal, 0.01), normal, frame.sky.to_sun) : LIKELY_SUNLIT * open;
    vec3 lamps = min(lamplit(Finish(vec3(1.0), 1.0, 0.0, normal), position, normal), BRIGHTEST_POOL);
    vec3 white = frame.sky.street * open + lamps + frame.sky.sun_lux * sun * max(dot(normal, frame.sky.to_sun), 0.0) / PI;
    GpuMaterial material = material_of(mesh, triangle.tag);
    return material.mean_colour * instance_tint(hit.instance, material.tint) * white;
}

// The light along a mirrored ray, or one that has crossed a room. `width` is its footprint at the start.
vec3 scenery_along(vec3 origin, vec3 direction, float width) {
    Hit hit = nearest_hit(outdoor_space(), origin, direction, ENDLESS);
    if (hit.distance < 0.0) return visible_sky(frame.sky, direction);
    OutdoorSurface surface = outdoor_surface(hit, direction, width + frame.footprint * hit.distance);
    vec3 position = origin + direction * hit.distance, radiance;
    if (surface.window != NONE) {
        vec3 mirrored = mix(frame.sky.street, clear_sky(frame.sky, reflect(direction, surface.face_normal)), 0.5);
        radiance = window_glow(surface.window) + mirrored * pane_reflectance(-dot(direction, surface.face_normal));
    } else {
        float sun = sun_visibility(lifted(position, surface.face_normal, 0.005), surface.face_normal, frame.sky.to_sun);
        radiance = surface.emission + directly_lit(surface.finish, position, -direction, sun)
            + surrounded(surface.finish, -direction, frame.sky.street, frame.sky.street);
    }
    return through_haze(frame.sky, radiance, direction, hit.distance);
}

#endif
