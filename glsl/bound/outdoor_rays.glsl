// Estimates of the light that outdoor rays find.

#ifndef BOUND_OUTDOOR_RAYS
#define BOUND_OUTDOOR_RAYS

#include "bound/outdoor_surface.glsl"
#include "bound/outdoor_trace.glsl"
#include "bound/window.glsl"
#include "bound/baked_room.glsl"

// Beyond this many metres things hide too little sky to be worth a diffuse ray.
const float AMBIENT_REACH = 70.0;

// The cd/m² that its room's lamps give a window, for rays that only glance at it. The room may be
// out of view, so this reads nothing that the frame has found. With a `direction` it is what the
// flat tier would show, and with zero the mean of all that leaves, beams of lamps included.
vec3 window_glow(uint index, vec3 position, vec3 direction, float width) {
    GpuWindow window = Windows(frame.world.windows).at[index];
    GpuRoom room = Rooms(frame.world.rooms).at[window.room];
    vec3 lamps = room_lamps(room);
    if (lamps == vec3(0.0)) return lamps;
    bake = Bakes(frame.world.bakes).at[room.kind];
    vec3 point = room_direction(room, position - room.position) / room.scale;
    vec3 glow = direction == vec3(0.0) ? lit_front(point, 1u << TERM_LAMPS).terms[TERM_LAMPS]
                                       : read_flat(TERM_LAMPS, point, room_direction(room, direction));
    return glow * lamps * room.tint * diffuse_transparency(window_layers(window, room.scale, point, -window.normal, width)) * GLASS_DIFFUSE_TRANSMISSION;
}

// The light along a diffuse ray, from one bounce off plain colours. With `is_careful` the bounce is
// tested for sun, and rooms are dark.
vec3 ambient_from(Hit hit, vec3 origin, vec3 direction, bool is_careful) {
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
        if (is_careful || !has_feature(FEATURE_SPILL)) return mirrored;
        // Sills and reveals see the glass at a slant, at which it passes less than its mean.
        float passed = (1.0 - pane_reflectance(-dot(direction, normal))) / GLASS_DIFFUSE_TRANSMISSION;
        return mirrored + passed * window_glow(instance.first_window + (triangle.tag & TAG_INDEX), position, vec3(0.0), WINDOW_BLUR);
    }
    // What is this close shares the nook that hides the ray's own start from the sky.
    float open = mix(0.35, 1.0, smoothstep(0.0, 2.5, hit.distance));
    float sun = is_careful ? sun_visibility(lifted(position, normal, 0.01), normal, frame.sky.to_sun) : LIKELY_SUNLIT * open;
    vec3 lamps = min(lamplit(Finish(vec3(1.0), 1.0, 0.0, normal), position, normal), BRIGHTEST_POOL);
    vec3 white = frame.sky.street * open + lamps + frame.sky.sun_lux * sun * max(dot(normal, frame.sky.to_sun), 0.0) / PI;
    GpuMaterial material = material_of(mesh, (triangle.tag & TAG_HULL) != 0u ? 0u : triangle.tag);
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
        vec3 sunlit = frame.sky.sun_lux * reflected_share(surface.finish, -direction, frame.sky.to_sun);
        radiance = surface.emission + lamplit(surface.finish, position, -direction)
            + surrounded(surface.finish, -direction, frame.sky.street, frame.sky.street);
        radiance += sunlit * sun_visibility(lifted(position, surface.face_normal, 0.005), surface.face_normal, frame.sky.to_sun);
    }
    return through_haze(frame.sky, radiance, direction, hit.distance);
}

#endif
