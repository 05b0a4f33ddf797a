// A path of the path tracer, and the steps that it takes alike indoors and out.

#ifndef RENDER_PATH_STATE
#define RENDER_PATH_STATE

#include "render/path_bsdf.glsl"
#include "render/path_sampling.glsl"
#include "interiors/interiors.glsl"

// After a diffuse bounce no lobe is smoother than this. That blurs caustics and keeps their energy, where
// they would otherwise be fireflies (Kaplanyan and Dachsbacher 2013, "Path Space Regularization").
const float REGULARISED_ROUGHNESS = 0.5;

struct Path {
    uint room; // or NONE outdoors; `origin` and `direction` are in its space
    vec3 origin;
    vec3 direction;
    vec3 throughput;
    uint bounces;      // counts only diffuse bounces and rough reflections
    float density;     // the PDF of `direction`, if the last vertex also sampled the room's emitters; or else 0
    vec3 unsampled;    // the share of an outdoor emitter's light that the last vertex left for this ray to find
    float travelled;   // metres from the last vertex to `origin`, through clear surfaces
    float pooled;      // the share of the rooms' lamps that the last vertex sampled by their pools
    bool is_mirrored;  // whether it has taken a sharp reflection in a room
    bool has_changed_bay; // since the last vertex
    bool has_left;     // whether it has left the room that it began in, or began outdoors
    bool takes_lamplight; // false once it has left a surface whose lamplight is painted in
    bool starts_on_sheet; // whether its next vertex is a white sheet at `origin` that faces along `direction`
    vec3 radiance;
    vec3 lamps;        // the first room's own light, before schedule and tint
    SeenPoint first;   // the first vertex, in the path's own space
    Sampler points;
};

Path begin_path(uint room, vec3 origin, vec3 direction, Sampler points) {
    return Path(room, origin, direction, vec3(1.0), 0u, 0.0, vec3(1.0), 0.0, 0.0, false, false, room == NONE, true, false, vec3(0.0), vec3(0.0), SeenPoint(-1.0, SEEN_SHELL), points);
}

float least_roughness(Path path) {
    return path.bounces > 0u ? REGULARISED_ROUGHNESS : 0.0;
}

#endif
