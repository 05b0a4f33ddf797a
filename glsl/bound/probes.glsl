// Probes: the pixels that send rays outdoors. Every pixel is one, or else one of each 2 x 2 in turn.

#ifndef BOUND_PROBES
#define BOUND_PROBES

#include "bound/frame.glsl"

// Pixels per metre over which reflections fade from the sky alone to the real street.
const vec2 REFLECTION_BAND = vec2(2.0, 5.0);

uvec2 probe_count() {
    return (frame.size + frame.probe_spacing - 1u) / frame.probe_spacing;
}

ivec2 probe_offset() {
    return ivec2(uvec2(frame.sample_index, frame.sample_index ^ frame.sample_index >> 1) & (frame.probe_spacing - 1u));
}

ivec2 probe_pixel(ivec2 probe) {
    return min(probe * int(frame.probe_spacing) + probe_offset(), ivec2(frame.size) - 1);
}

ivec2 probe_at(ivec2 pixel) {
    return pixel >> (frame.probe_spacing - 1u);
}

uint probe_index(ivec2 probe) {
    return uint(probe.y) * probe_count().x + uint(probe.x);
}

// Where TAA follows, half of the probes look round the sky, like the black squares of a chessboard.
bool sends_ambient_ray(ivec2 probe) {
    return ((uint(probe.x + probe.y) + frame.sample_index / 4u) & (frame.probe_spacing - 1u)) == 0u;
}

// In a large picture only that half sends mirror rays, which leaves at least as many as at 1920x1080.
bool sends_mirror_ray(ivec2 probe) {
    const uint LARGE_PIXELS = 2u * 1920u * 1080u;
    return frame.size.x * frame.size.y < LARGE_PIXELS || sends_ambient_ray(probe);
}

// How far the real street shows, in the place of the sky, in a mirror this far away.
float scenery_share(float distance) {
    return smoothstep(REFLECTION_BAND.x, REFLECTION_BAND.y, frame.focal_pixels / distance);
}

// Kept on the outer side of the face.
vec3 mirror_direction(vec3 direction, vec3 normal, vec3 face) {
    direction = reflect(direction, normal);
    return normalize(direction + face * max(1e-3 - dot(direction, face), 0.0));
}

// The plane of a pixel's surface, against which probes are weighed.
struct Plane {
    vec3 normal;
    float offset;
    float tolerance;
};

Plane plane_of(ivec2 pixel, GpuGeometry geometry) {
    vec3 normal = unpack_direction(geometry.normal);
    return Plane(normal, dot(normal, pixel_ray(pixel)) * geometry.distance, 0.01 + 2.0 * geometry.distance / frame.focal_pixels);
}

// Near 1 on the plane, and small but never 0 off it, so that any probe is better than none.
float likeness(Plane plane, ivec2 pixel, GpuGeometry geometry) {
    float off_plane = (dot(plane.normal, pixel_ray(pixel)) * geometry.distance - plane.offset) / plane.tolerance;
    return (smoothstep(0.3, 0.9, dot(plane.normal, unpack_direction(geometry.normal))) + 0.02) / (1.0 + off_plane * off_plane);
}

// Exposed, for a surface that no ray has left.
vec3 guessed_ambient() {
    return 0.7 * frame.sky.street * frame.exposure;
}

// In cd/m².
struct ProbedLight {
    vec3 ambient;
    float sun_visibility;
    vec3 reflected;
    float reflection_found; // 0 to 1
};

// From the probes round a pixel. Where none lies on its surface, it falls back on a guess.
ProbedLight probed_light(ivec2 pixel, GpuGeometry centre) {
    const float GUESS = 1e-3;
    Plane plane = plane_of(pixel, centre);
    vec2 place = vec2(pixel - probe_offset()) / float(frame.probe_spacing);
    vec4 ambient = vec4(guessed_ambient(), 1.0) * GUESS, reflected = vec4(0.0);
    vec2 sun = vec2(0.5, 1.0) * GUESS;
    for (uint corner = 0u; corner < frame.probe_spacing * frame.probe_spacing; corner++) {
        ivec2 probe = ivec2(floor(place)) + ivec2(corner & 1u, corner >> 1);
        vec2 nearness = 1.02 - abs(place - vec2(probe));
        probe = clamp(probe, ivec2(0), ivec2(probe_count()) - 1);
        GpuGeometry geometry = Geometries(frame.pixels.geometry).at[pixel_index(probe_pixel(probe))];
        if (geometry.distance == 0.0) continue;
        GpuProbe found = Probes(frame.pixels.probes).at[probe_index(probe)];
        float weight = nearness.x * nearness.y * likeness(plane, probe_pixel(probe), geometry);
        if (geometry.window == NONE) ambient += weight * vec4(unpack_colour(found.ambient), 1.0);
        if (found.sun_visibility >= 0.0) sun += weight * vec2(found.sun_visibility, 1.0);
        if (found.reflected != NONE && (geometry.window == NONE) == (centre.window == NONE)) reflected += weight * vec4(unpack_colour(found.reflected), 1.0);
    }
    bool faces_sun = dot(plane.normal, frame.sky.to_sun) > 0.0;
    return ProbedLight(ambient.rgb / (ambient.a * frame.exposure), faces_sun ? sun.x / sun.y : 0.0,
                       reflected.rgb / (max(reflected.a, 1e-9) * frame.exposure), min(reflected.a / GUESS, 1.0));
}

#endif
