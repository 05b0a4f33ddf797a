// What the two kinds of short path through the outdoors share: `sharp_paths.glsl` finds reflections, and
// `diffuse_paths.glsl` ambient light. A pass includes one of them, and each first declares its `OutdoorPath`.

#ifndef RENDER_OUTDOOR_PATHS
#define RENDER_OUTDOOR_PATHS

#include "render/outdoor_lamps.glsl"
#include "render/outdoor_trace.glsl"

// A reflection shows the blended surfaces that hide this much, and passes the others.
const float MOSTLY_OPAQUE = 0.5;

// In cd/m². `follow` traces the shadow ray, so that all kinds of ray share one call of `trace`.
struct FoundLight {
    vec3 certain;
    vec3 if_unoccluded;
    ShadowRay shadow_ray;
};

FoundLight certain_light(vec3 radiance) {
    return FoundLight(radiance, vec3(0.0), ShadowRay(vec3(0.0), vec3(0.0), 0.0, false));
}

// A surface that a path has met.
struct PathVertex {
    vec3 face;
    vec3 emitted;
    vec3 albedo;
    vec3 sunlit;       // if nothing casts a shadow
    float reflectance; // of glass
};

// A pane, but for the light that it gives. With no room it is a dark surface, and costs the rays that any other does.
PathVertex pane_vertex(uint window, vec3 position, vec3 face, vec3 direction, float width) {
    const vec3 DARK_PANE = vec3(0.02);
    WindowResponse response = WindowResponse(DARK_PANE, glass_reflectance(-dot(direction, face), 0.0, interiors.grazing_boost));
    if (frame.has_rooms != 0u) response = window_response(window, position, direction, width);
    return PathVertex(face, vec3(0.0), response.albedo, response.albedo * interiors.sky.sun_lux * max(dot(face, interiors.sky.to_sun), 0.0) / PI, response.reflectance);
}

// Where a ray starts that leaves a vertex.
vec3 leaving(PathVertex vertex, vec3 position) {
    return lifted(position, vertex.face, vertex.reflectance > 0.0 ? GLASS_CLEARANCE : 0.005);
}

// The light of a vertex, times `share`. `of_lamps` is what the lamps give it, and its one shadow ray goes to the sun or the
// picked lamp, whichever would give more.
FoundLight vertex_light(PathVertex vertex, vec3 origin, LampPick pick, vec3 of_lamps, vec3 share) {
    bool is_to_sun = luminance(vertex.sunlit) > luminance(of_lamps);
    return FoundLight(share * (vertex.emitted + (is_to_sun ? of_lamps : vertex.sunlit)), share * (is_to_sun ? vertex.sunlit : of_lamps),
                      is_to_sun ? ray_to_sun(origin, vec2(0.0)) : ray_to_lamp(origin, pick.position, pick.radius, vec2(0.0)));
}

bool meets_vehicles(OutdoorPath path);
// The path's next ray, which passes blended surfaces until no more than `threshold` of its light is left.
ShadowRay next_leg(inout OutdoorPath path, out float threshold);
// Moves the path on to where that ray has ended, and returns the light there.
FoundLight end_leg(inout OutdoorPath path, Hit hit);

// Follows a path to its end, and returns its cd/m². Before that, it traces the shadow ray of `light` and adds that.
// Legs and shadow rays share one call, since each is slow to compile.
vec3 follow(inout OutdoorPath path, FoundLight light) {
    vec3 sum = vec3(0.0);
    for (bool is_shadow = light.if_unoccluded != vec3(0.0); is_shadow || path.legs > 0u; is_shadow = light.if_unoccluded != vec3(0.0)) {
        ShadowRay ray = light.shadow_ray;
        float threshold = DEEPEST_SHADE, passed;
        if (!is_shadow) ray = next_leg(path, threshold);
        Hit hit = outdoor_trace(ray.origin, ray.direction, ray.reach, is_shadow && !ray.is_to_lamp, meets_vehicles(path), threshold, passed);
        if (is_shadow) light = certain_light(light.if_unoccluded * visibility_past(ray, hit, passed));
        else light = end_leg(path, hit);
        sum += light.certain;
    }
    return sum;
}

#endif
