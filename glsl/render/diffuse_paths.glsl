// Short diffuse paths through the outdoors, which find ambient light.

#ifndef RENDER_DIFFUSE_PATHS
#define RENDER_DIFFUSE_PATHS

// Beyond this many metres things hide too little sky to be worth a diffuse ray.
const float AMBIENT_REACH = 250.0;
// The same for a ray that looks for lit windows alone.
const float SPILL_REACH = 80.0;

struct OutdoorPath {
    vec3 origin;
    vec3 direction;
    uint legs;          // the rays that are left
    uint point;         // in the Sobol sequence of its directions
    uint seed;          // of its other choices
    float pooled;       // the share of rooms' direct lamplight that is drawn as pools at `origin`
    bool meets_spill;   // whether its next ray takes the light of lit windows
    bool seeks_spill;   // whether that is all that it takes
    bool is_for_window; // such light is kept for many frames, so it must not depend on the cars
    bool is_glossy;     // such rays crowd on one window, where the lobes of its lamps would leave specks, so they take none
    vec3 share;
};

#include "render/outdoor_paths.glsl"
#include "render/pools.glsl"

// With no legs, it serves for a shadow ray alone.
OutdoorPath diffuse_path(vec3 origin, vec3 direction, uint legs, uint point, uint seed) {
    return OutdoorPath(origin, direction, legs, point, seed, 0.0, frame.has_spill != 0u, false, false, false, vec3(1.0));
}

bool meets_vehicles(OutdoorPath path) {
    return !path.is_for_window;
}

ShadowRay next_leg(inout OutdoorPath path, out float threshold) {
    path.seed = hash(path.seed);
    threshold = path.seeks_spill ? MOSTLY_OPAQUE : unit_float(hash(path.seed, 2u));
    return ShadowRay(path.origin, path.direction, path.seeks_spill ? SPILL_REACH : AMBIENT_REACH, false);
}

// Metres over which a diffuse ray sees a window's bars and curtains.
const float WINDOW_BLUR = 0.5;

// The cd/m² that a diffuse ray finds at a lit window. `pooled` is as in `window_spill`.
vec3 spill_along(uint window, vec3 position, vec3 face, vec3 direction, float pooled) {
    // Sills and reveals see the glass at a slant, at which it passes less than its mean.
    float passed = (1.0 - pane_reflectance(-dot(direction, face))) / GLASS_DIFFUSE_TRANSMISSION;
    return passed * window_spill(window, position, direction, WINDOW_BLUR, pooled);
}

// A diffuse ray reads no textures. It leaves out emissive surfaces, which are lamps, but takes the lamplight that is painted on the HLOD proxy.
PathVertex vertex_at(OutdoorPath path, Hit hit, vec3 position) {
    // What the gloss of a rough dielectric reflects, over all directions. A smoother surface would show the sun too seldom.
    const float GLOSS_ALBEDO = 0.04, LEAST_ROUGHNESS = 0.5;
    uint tag = tag_of(hit);
    vec3 face = outdoor_face(hit, path.direction);
    OutdoorSurface surface = OutdoorSurface(NONE, face, Material(vec3(0.0), 1.0, 0.0, face), 1.0, vec3(0.0));
    if ((tag & TAG_WINDOW) != 0u) {
        surface.window = record(GpuInstance, frame.world.instances, hit.instance).first_window + (tag & TAG_INDEX);
    } else if ((tag & TAG_PROXY) != 0u) {
        MeshPoint point = mesh_point(record(GpuMesh, frame.world.meshes, hit.mesh), hit.triangle, hit.barycentrics);
        shade_proxy(surface, point, lamp_level(record(GpuInstance, frame.world.instances, hit.instance).hours, frame.hour));
    } else {
        GpuMaterial material = material_of(record(GpuMesh, frame.world.meshes, hit.mesh), tag);
        surface.material = Material(material.mean_colour * instance_tint(hit.instance, material.tint) * wet_darkening(face), max(material.roughness, LEAST_ROUGHNESS), 0.0, face);
    }
    uint window = surface.window;
    if (window == NONE) {
        vec3 sunlit = sun_is_up(interiors.sky) ? interiors.sky.sun_lux * reflected_share(surface.material, -path.direction, interiors.sky.to_sun) : vec3(0.0);
        return PathVertex(face, path.seeks_spill ? vec3(0.0) : surface.emission, mix(surface.material.albedo, vec3(1.0), GLOSS_ALBEDO), sunlit, 0.0);
    }
    PathVertex vertex = pane_vertex(window, position, face, path.direction, WINDOW_BLUR);
    if (frame.has_rooms != 0u && path.meets_spill) {
        vertex.emitted = spill_along(window, position, face, path.direction, path.is_glossy ? 1.0 : path.pooled > 0.0 ? path.pooled * pooled_from(window, hit.distance) : 0.0);
    }
    return vertex;
}

// Returns the guess that stands in for further bounces, where the path ends.
vec3 leave_diffusely(inout OutdoorPath path, PathVertex vertex, vec3 origin, float distance) {
    if (--path.legs == 0u) {
        // A nearby hit is probably in the same recess as the ray's origin, so it gets less ambient light.
        return path.share * (vertex.albedo + vertex.reflectance) * GUESSED_AMBIENT * interiors.sky.street * mix(0.25, 0.7, smoothstep(0.0, 2.5, distance));
    }
    float chance = vertex.reflectance / (vertex.reflectance + luminance(vertex.albedo) + 1e-6);
    bool is_mirrored = unit_float(hash(path.seed, 1u)) < chance;
    path.share *= is_mirrored ? vec3(vertex.reflectance / chance) : vertex.albedo / (1.0 - chance);
    path.origin = origin;
    path.direction = is_mirrored ? reflect(path.direction, vertex.face) : cosine_direction(vertex.face, sobol(path.point, 23u + path.legs));
    path.pooled = 0.0;
    path.is_glossy = false;
    path.meets_spill = frame.has_spill != 0u;
    return vec3(0.0);
}

FoundLight end_leg(inout OutdoorPath path, Hit hit) {
    // The cd/m² of white under a lamp. A diffuse ray would find brighter spots too rarely to average.
    const float BRIGHTEST_SPOT = 100.0;
    if (hit.distance < 0.0) {
        path.legs = 0u;
        return certain_light(path.seeks_spill ? vec3(0.0) : path.share * clear_sky(interiors.sky, path.direction));
    }
    vec3 position = path.origin + path.direction * hit.distance;
    PathVertex vertex = vertex_at(path, hit, position);
    if (path.seeks_spill) {
        path.legs = 0u;
        return certain_light(vertex.emitted);
    }
    LampPick pick = pick_lamp(position, vertex.face, unit_float(path.seed), path.is_for_window ? FIXED_LAMPS : ALL_LAMPS);
    vec3 origin = leaving(vertex, position);
    FoundLight light = vertex_light(vertex, origin, pick, vertex.albedo * min(estimated_lux(pick) / PI, BRIGHTEST_SPOT), path.share);
    light.certain += leave_diffusely(path, vertex, origin, hit.distance);
    return light;
}

#endif
