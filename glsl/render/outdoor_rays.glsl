// Short paths through the outdoors, which find ambient light and reflections.

#ifndef RENDER_OUTDOOR_RAYS
#define RENDER_OUTDOOR_RAYS

#include "render/outdoor_lamps.glsl"
#include "render/outdoor_surface.glsl"
#include "render/pools.glsl"

// Beyond this many metres things hide too little sky to be worth a diffuse ray.
const float AMBIENT_REACH = 250.0;
// The same for a ray that looks for lit windows alone.
const float SPILL_REACH = 80.0;

// A reflection shows the blended surfaces that hide this much, and passes the others.
const float MOSTLY_OPAQUE = 0.5;

// The rays of a reflection, which goes on from one pane to the next, and those of a pixel's ambient light.
const uint SHARP_LEGS = 3;
const uint DIFFUSE_LEGS = 2;

// In cd/m². `follow` traces the shadow ray, so that all kinds of ray share one call of `trace`.
struct FoundLight {
    vec3 certain;
    vec3 if_unoccluded;
    ShadowRay shadow_ray;
};

FoundLight certain_light(vec3 radiance) {
    return FoundLight(radiance, vec3(0.0), ShadowRay(vec3(0.0), vec3(0.0), 0.0, false));
}

// What a reflection shows, but for the ambient light on it. That is found at the surface that shows most.
struct Reflected {
    vec3 albedo; // of all its surfaces, each times its share
    float most;  // the luminance of that one's part
    vec3 origin;
    vec3 face;
    float distance; // metres along the path
};

// Its sharp legs come first, and then its diffuse ones. Light is in cd/m².
struct OutdoorPath {
    vec3 origin;
    vec3 direction;
    uint sharp_legs; // the rays that are left, as is the next
    uint diffuse_legs;
    uint point;         // in the Sobol sequence of its directions
    uint seed;          // of its other choices
    float width;        // metres, of its footprint at the start
    float blur;         // the share of emissive surfaces that its sharp legs leave out, since those are sampled as lamps
    float pooled;       // the share of rooms' direct lamplight that is drawn as pools at `origin`
    bool meets_spill;   // whether its next diffuse ray takes the light of lit windows
    bool seeks_spill;   // whether that is all that it takes
    bool is_for_window; // such light is kept for many frames, so it must not depend on the cars
    vec3 share;
    float travelled;
    vec3 sharp;   // along the sharp legs, without ambient light
    vec3 diffuse; // along the diffuse legs; after sharp ones, the ambient light on `reflected`
    Reflected reflected;
};

// A path with no legs, for a shadow ray alone.
OutdoorPath path_from(vec3 origin, vec3 direction) {
    return OutdoorPath(origin, direction, 0u, 0u, 0u, 0u, 0.0, 0.0, 0.0, frame.has_spill != 0u, false, false, vec3(1.0), 0.0, vec3(0.0), vec3(0.0),
                       Reflected(vec3(0.0), 0.0, origin, direction, 0.0));
}

// A surface that a path has met.
struct PathVertex {
    vec3 face;
    vec3 emitted;
    vec3 albedo;
    vec3 sunlit;       // if nothing casts a shadow
    float reflectance; // of glass
};

PathVertex matt_vertex(vec3 face, vec3 emitted, vec3 albedo, float reflectance) {
    return PathVertex(face, emitted, albedo, albedo * interiors.sky.sun_lux * max(dot(face, interiors.sky.to_sun), 0.0) / PI, reflectance);
}

// Metres over which a diffuse ray sees a window's bars and curtains.
const float WINDOW_BLUR = 0.5;

// The cd/m² that a diffuse ray finds at a lit window. `pooled` is as in `window_spill`.
vec3 spill_along(uint window, vec3 position, vec3 face, vec3 direction, float pooled) {
    // Sills and reveals see the glass at a slant, at which it passes less than its mean.
    float passed = (1.0 - pane_reflectance(-dot(direction, face))) / GLASS_DIFFUSE_TRANSMISSION;
    return passed * window_spill(window, position, direction, WINDOW_BLUR, pooled);
}

// A diffuse ray reads no textures. It leaves out emissive surfaces, which are lamps.
PathVertex vertex_at(OutdoorPath path, Hit hit, vec3 position) {
    // What the gloss of a rough dielectric reflects, over all directions. A smoother surface would show the sun too seldom.
    const float GLOSS_ALBEDO = 0.04, LEAST_ROUGHNESS = 0.5;
    bool is_sharp = path.sharp_legs > 0u;
    float width = is_sharp ? path.width + footprint_at(path.travelled + hit.distance) * float(frame.camera.is_orthographic == 0u) : WINDOW_BLUR;
    uint tag = tag_of(hit), window = record(GpuInstance, frame.world.instances, hit.instance).first_window + (tag & TAG_INDEX);
    vec3 face = outdoor_face(hit, path.direction);
    if (is_sharp) {
        OutdoorSurface surface = outdoor_surface(hit, path.direction, width);
        window = surface.window;
        face = surface.face_normal;
        if (window == NONE) {
            vec3 sunlit = interiors.sky.sun_lux * reflected_share(surface.material, -path.direction, interiors.sky.to_sun) * float(dot(face, interiors.sky.to_sun) > 0.0);
            vec3 emitted = surface.emission * ((tag & TAG_PROXY) != 0u ? 1.0 : 1.0 - path.blur);
            return PathVertex(face, emitted, surrounded(surface.material, -path.direction, vec3(1.0), vec3(1.0)), sunlit, 0.0);
        }
    } else if ((tag & TAG_WINDOW) == 0u) {
        GpuMaterial material = material_of(record(GpuMesh, frame.world.meshes, hit.mesh), (tag & TAG_PROXY) != 0u ? 0u : tag);
        Material mean = Material(material.mean_colour * instance_tint(hit.instance, material.tint) * wet_darkening(face), max(material.roughness, LEAST_ROUGHNESS), 0.0, face);
        vec3 sunlit = sun_is_up(interiors.sky) ? interiors.sky.sun_lux * reflected_share(mean, -path.direction, interiors.sky.to_sun) : vec3(0.0);
        return PathVertex(face, vec3(0.0), mix(mean.albedo, vec3(1.0), GLOSS_ALBEDO), sunlit, 0.0);
    }
    vec3 emitted = vec3(0.0);
    // A pane with no room is a dark surface, and costs the rays that any other does.
    const vec3 DARK_PANE = vec3(0.02);
    if (frame.has_rooms == 0u) return matt_vertex(face, emitted, DARK_PANE, glass_reflectance(-dot(path.direction, face), 0.0, interiors.grazing_boost));
    WindowResponse response = window_response(window, position, path.direction, width);
    if (is_sharp) {
        emitted = window_glow(window, position, path.direction, width);
    } else if (path.meets_spill) {
        emitted = spill_along(window, position, face, path.direction, path.pooled > 0.0 ? path.pooled * pooled_from(window, hit.distance) : 0.0);
    }
    return matt_vertex(face, emitted, response.albedo, response.reflectance);
}

// Turns from the reflection to the ambient light on it.
void end_sharp_legs(inout OutdoorPath path) {
    path.sharp_legs = 0u;
    path.share = vec3(1.0);
    path.origin = path.reflected.origin;
    path.direction = cosine_direction(path.reflected.face, sobol(path.point, 11u));
    if (path.reflected.most == 0.0) path.diffuse_legs = 0u;
}

// Returns the sky that stands in for a further reflection, where that would be too faint for a ray.
vec3 leave_sharply(inout OutdoorPath path, PathVertex vertex, vec3 origin) {
    const vec2 FAINT_REFLECTION = vec2(0.1, 0.14);
    vec3 direction = reflect(path.direction, vertex.face), mirrored = path.share * vertex.reflectance;
    float followed = path.sharp_legs > 1u ? smoothstep(FAINT_REFLECTION.x, FAINT_REFLECTION.y, mirrored.g) : 0.0;
    // The more steeply a reflection rises, the likelier it is to clear the roofs.
    float to_sky = smoothstep(0.0, 0.8, direction.y);
    vec3 albedo = path.share * vertex.albedo + mirrored * (1.0 - followed) * (1.0 - to_sky), sum = path.reflected.albedo + albedo;
    if (luminance(albedo) > path.reflected.most) path.reflected = Reflected(sum, luminance(albedo), origin, vertex.face, path.travelled);
    path.reflected.albedo = sum;
    path.origin = origin;
    path.direction = direction;
    path.share = mirrored * followed;
    path.sharp_legs--;
    if (followed == 0.0) end_sharp_legs(path);
    return mirrored * (1.0 - followed) * to_sky * clear_sky(interiors.sky, direction);
}

// Returns the guess that stands in for further bounces, where the path ends.
vec3 leave_diffusely(inout OutdoorPath path, PathVertex vertex, vec3 origin, float distance) {
    if (--path.diffuse_legs == 0u) {
        // A nearby hit is probably in the same recess as the ray's origin, so it gets less ambient light.
        return path.share * (vertex.albedo + vertex.reflectance) * GUESSED_AMBIENT * interiors.sky.street * mix(0.25, 0.7, smoothstep(0.0, 2.5, distance));
    }
    float chance = vertex.reflectance / (vertex.reflectance + luminance(vertex.albedo) + 1e-6);
    bool is_mirrored = unit_float(hash(path.seed, 1u)) < chance;
    path.share *= is_mirrored ? vec3(vertex.reflectance / chance) : vertex.albedo / (1.0 - chance);
    path.origin = origin;
    path.direction = is_mirrored ? reflect(path.direction, vertex.face) : cosine_direction(vertex.face, sobol(path.point, 23u + path.diffuse_legs));
    path.pooled = 0.0;
    path.meets_spill = frame.has_spill != 0u;
    return vec3(0.0);
}

// Moves the path on to where its ray has ended, and returns the light there.
FoundLight end_leg(inout OutdoorPath path, Hit hit) {
    // The cd/m² of white under a lamp. A diffuse ray would find brighter spots too rarely to average.
    const float BRIGHTEST_SPOT = 100.0;
    bool is_sharp = path.sharp_legs > 0u;
    if (hit.distance < 0.0) {
        vec3 sky = path.share * (is_sharp && path.blur < 1.0 ? visible_sky(interiors.sky, path.direction) : clear_sky(interiors.sky, path.direction));
        if (is_sharp) end_sharp_legs(path);
        else path.diffuse_legs = 0u;
        return certain_light(path.seeks_spill ? vec3(0.0) : sky);
    }
    vec3 position = path.origin + path.direction * hit.distance, radiance = vec3(0.0);
    PathVertex vertex = vertex_at(path, hit, position);
    if (path.seeks_spill) {
        path.diffuse_legs = 0u;
        return certain_light(vertex.emitted);
    }
    vec3 origin = lifted(position, vertex.face, vertex.reflectance > 0.0 ? GLASS_CLEARANCE : 0.005);
    // Nothing filters a reflection's direct light, so the strongest lamp's shadow stands for all, without noise.
    LampPick pick = pick_lamp(position, vertex.face, is_sharp ? STRONGEST : unit_float(path.seed), path.is_for_window ? FIXED_LAMPS : ALL_LAMPS);
    vec3 of_lamps = vertex.albedo * (is_sharp ? pick.total_lux / PI : min(estimated_lux(pick) / PI, BRIGHTEST_SPOT));
    if (is_sharp) {
        radiance = path.share * through_haze(interiors.sky, vec3(0.0), path.direction, hit.distance);
        path.share *= haze_transmittance(hit.distance);
    }
    path.travelled += hit.distance;

    // The one shadow ray goes to the sun or the picked lamp, whichever would give more.
    bool is_to_sun = luminance(vertex.sunlit) > luminance(of_lamps);
    FoundLight light = FoundLight(radiance + path.share * (vertex.emitted + (is_to_sun ? of_lamps : vertex.sunlit)),
                                  path.share * (is_to_sun ? vertex.sunlit : of_lamps), ray_to_sun(origin, vec2(0.0)));
    if (!is_to_sun) light.shadow_ray = ray_to_lamp(origin, pick.position, pick.radius, vec2(0.0));
    if (is_sharp) light.certain += leave_sharply(path, vertex, origin);
    else light.certain += leave_diffusely(path, vertex, origin, hit.distance);
    return light;
}

// Follows a path to its end. Before that, it traces the shadow ray of `light` and adds that to the first leg's light.
// Legs and shadow rays share one call, since each is slow to compile.
void follow(inout OutdoorPath path, FoundLight light) {
    bool is_sharp = path.sharp_legs > 0u, is_shadow = light.if_unoccluded != vec3(0.0);
    while (is_shadow || path.sharp_legs + path.diffuse_legs > 0u) {
        ShadowRay ray = light.shadow_ray;
        float threshold = DEEPEST_SHADE, passed;
        if (!is_shadow) {
            is_sharp = path.sharp_legs > 0u;
            path.seed = hash(path.seed);
            ray = ShadowRay(path.origin, path.direction, is_sharp ? ENDLESS : path.seeks_spill ? SPILL_REACH : AMBIENT_REACH, false);
            threshold = is_sharp || path.seeks_spill ? MOSTLY_OPAQUE : unit_float(hash(path.seed, 2u));
        }
        Hit hit = outdoor_trace(ray.origin, ray.direction, ray.reach, is_shadow && !ray.is_to_lamp, !path.is_for_window, threshold, passed);
        if (is_shadow) light = certain_light(light.if_unoccluded * visibility_past(ray, hit, passed));
        else light = end_leg(path, hit);
        if (is_sharp) path.sharp += light.certain;
        else path.diffuse += light.certain;
        is_shadow = light.if_unoccluded != vec3(0.0);
    }
}

// The light along a path that had only sharp legs, for a ray that nothing filters.
vec3 with_guessed_ambient(OutdoorPath path) {
    return path.sharp + path.reflected.albedo * GUESSED_AMBIENT * interiors.sky.street;
}

#endif
