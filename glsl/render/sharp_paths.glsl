// Reflections of the outdoors, which go on from one pane to the next.

#ifndef RENDER_SHARP_PATHS
#define RENDER_SHARP_PATHS

#include "common/stash.glsl"

const uint SHARP_LEGS = 3;

// What a reflection shows, but for the ambient light on it. That is found at the surface that shows most.
struct Reflected {
    vec3 albedo; // of all its surfaces, each times its share
    float most;  // the luminance of that one's part
};

// Where that surface is. It waits in the stash, which has it once `most` is above 0.
struct ReflectedPlace {
    vec3 origin;
    vec3 face;
    float distance; // metres along the path
};

void stash_place(ReflectedPlace place) {
    float words[7] = float[](place.origin.x, place.origin.y, place.origin.z, place.face.x, place.face.y, place.face.z, place.distance);
    for (uint word = 0u; word < 7u; word++) stashed(word) = floatBitsToUint(words[word]);
}

ReflectedPlace stashed_place() {
    float words[7];
    for (uint word = 0u; word < 7u; word++) words[word] = uintBitsToFloat(stashed(word));
    return ReflectedPlace(vec3(words[0], words[1], words[2]), vec3(words[3], words[4], words[5]), words[6]);
}

struct OutdoorPath {
    vec3 origin;
    vec3 direction;
    uint legs;   // the rays that are left
    float width; // metres, of its footprint at the start
    float blur;  // the share of emissive surfaces that it leaves out, since those are sampled as lamps
    vec3 share;
    float travelled;
    Reflected reflected;
};

#include "render/outdoor_paths.glsl"

OutdoorPath sharp_path(vec3 origin, vec3 direction, uint legs, float width) {
    return OutdoorPath(origin, direction, legs, width, 0.0, vec3(1.0), 0.0, Reflected(vec3(0.0), 0.0));
}

bool meets_vehicles(OutdoorPath path) {
    return true;
}

ShadowRay next_leg(inout OutdoorPath path, out float threshold) {
    threshold = MOSTLY_OPAQUE;
    return ShadowRay(path.origin, path.direction, ENDLESS, false);
}

PathVertex vertex_at(OutdoorPath path, Hit hit, vec3 position) {
    float width = path.width + footprint_at(path.travelled + hit.distance) * float(frame.camera.is_orthographic == 0u);
    OutdoorSurface surface = outdoor_surface(hit, path.direction, width);
    vec3 face = surface.face_normal;
    if (surface.window == NONE) {
        vec3 sunlit = interiors.sky.sun_lux * reflected_share(surface.material, -path.direction, interiors.sky.to_sun) * float(dot(face, interiors.sky.to_sun) > 0.0);
        vec3 emitted = surface.emission * ((tag_of(hit) & TAG_PROXY) != 0u ? 1.0 : 1.0 - path.blur);
        return PathVertex(face, emitted, surrounded(surface.material, -path.direction, vec3(1.0), vec3(1.0)), sunlit, 0.0);
    }
    PathVertex vertex = pane_vertex(surface.window, position, face, path.direction, width);
    if (frame.has_rooms != 0u) vertex.emitted = window_glow(surface.window, position, path.direction, width);
    return vertex;
}

// Returns the sky that stands in for a further reflection, where that would be too faint for a ray.
vec3 leave_sharply(inout OutdoorPath path, PathVertex vertex, vec3 origin) {
    const vec2 FAINT_REFLECTION = vec2(0.1, 0.14);
    vec3 direction = reflect(path.direction, vertex.face), mirrored = path.share * vertex.reflectance;
    float followed = path.legs > 1u ? smoothstep(FAINT_REFLECTION.x, FAINT_REFLECTION.y, mirrored.g) : 0.0;
    // The more steeply a reflection rises, the likelier it is to clear the roofs.
    float to_sky = smoothstep(0.0, 0.8, direction.y);
    vec3 albedo = path.share * vertex.albedo + mirrored * (1.0 - followed) * (1.0 - to_sky);
    if (luminance(albedo) > path.reflected.most) stash_place(ReflectedPlace(origin, vertex.face, path.travelled));
    path.reflected = Reflected(path.reflected.albedo + albedo, max(path.reflected.most, luminance(albedo)));
    path.origin = origin;
    path.direction = direction;
    path.share = mirrored * followed;
    path.legs = followed == 0.0 ? 0u : path.legs - 1u;
    return mirrored * (1.0 - followed) * to_sky * clear_sky(interiors.sky, direction);
}

FoundLight end_leg(inout OutdoorPath path, Hit hit) {
    if (hit.distance < 0.0) {
        path.legs = 0u;
        return certain_light(path.share * (path.blur < 1.0 ? visible_sky(interiors.sky, path.direction) : clear_sky(interiors.sky, path.direction)));
    }
    vec3 position = path.origin + path.direction * hit.distance;
    PathVertex vertex = vertex_at(path, hit, position);
    // Nothing filters a reflection's direct light, so the strongest lamp's shadow stands for all, without noise.
    LampPick pick = pick_lamp(position, vertex.face, STRONGEST, ALL_LAMPS);
    vec3 of_haze = path.share * through_haze(interiors.sky, vec3(0.0), path.direction, hit.distance), origin = leaving(vertex, position);
    path.share *= haze_transmittance(hit.distance);
    path.travelled += hit.distance;
    FoundLight light = vertex_light(vertex, origin, pick, vertex.albedo * pick.total_lux / PI, path.share);
    light.certain += of_haze + leave_sharply(path, vertex, origin);
    return light;
}

// The ambient light on all that a path has shown, for a ray that nothing filters.
vec3 guessed_ambient_on(OutdoorPath path) {
    return path.reflected.albedo * GUESSED_AMBIENT * interiors.sky.street;
}

#endif
