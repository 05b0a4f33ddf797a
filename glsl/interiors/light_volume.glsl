// The irradiance that the far tiers read. Walls, floor and ceiling have a light map each. All else reads a coarse
// irradiance volume of ambient cubes: a node holds, for each of six axes, the light on nearby surfaces that
// face along it. In the volume's texture the axes lie side by side along X, and the terms along Y. In both
// maps and volume, the outermost nodes lie on the edges of the box.

#ifndef INTERIORS_LIGHT_VOLUME
#define INTERIORS_LIGHT_VOLUME

#include "interiors/layout/room.glsl"
#include "interiors/brick_map.glsl"

// Metres from a face of the box within which a surface parallel to it reads its map.
const float SHELL_MAP_REACH = 0.06;

// Radians: the first baked azimuth and elevation of the sun, and the steps to the next.
const vec2 FIRST_SUN_ANGLES = vec2(-1.12, 0.2);
const vec2 SUN_ANGLE_STEPS = vec2(0.56, 0.36);

vec3 room_low_corner(vec3 size) {
    return vec3(-0.5 * size.x, 0.0, -size.z);
}

uint facing_axis(vec3 normal) {
    vec3 size = abs(normal);
    return size.x > max(size.y, size.z) ? uint(normal.x < 0.0) : size.y > size.z ? 2u + uint(normal.y < 0.0) : 4u + uint(normal.z < 0.0);
}

// The texture coordinates of a point's irradiance for the first light term. Other terms are at fixed offsets.
struct LightPlace {
    vec3 uvw;     // in a volume's first axis; or on the shell's map, with its face
    vec3 weights; // of the axes, signed as the normal; zero on the shell
};

LightPlace place_in_volume(uvec3 nodes, uint terms, vec3 share, vec3 normal) {
    // Dropping axes of tiny weight saves two fetches in three on axis-aligned surfaces.
    vec3 weights = max(normal * normal - 0.02, 0.0);
    vec3 uvw = (clamp(share, 0.0, 1.0) * vec3(nodes - 1u) + 0.5) / (vec3(nodes) * vec3(AXES, terms, 1.0));
    return LightPlace(uvw, weights * sign(normal) / max(weights.x + weights.y + weights.z, 1e-4));
}

vec3 read_volume(uint volume, LightPlace place, uint terms, uint term) {
    vec3 sum = vec3(0.0);
    for (uint axis = 0u; axis < 3u; axis++) {
        float weight = place.weights[axis];
        vec3 offset = vec3((2.0 * float(axis) + float(weight < 0.0)) / float(AXES), float(term) / float(terms), 0.0);
        if (weight != 0.0) sum += abs(weight) * sample_volume(volume, place.uvw + offset).rgb;
    }
    return sum;
}

LightPlace light_place(GpuBake bake, vec3 point, vec3 normal) {
    vec3 share = far_share(bake.far.size, point);
    vec3 is_parallel = step(0.9, abs(normal)), clearances = abs(share - step(normal, vec3(0.0))) * bake.far.size;
    if (dot(is_parallel, step(clearances, vec3(SHELL_MAP_REACH))) == 0.0 || normal.z <= -0.9) {
        return place_in_volume(bake.light_nodes, bake.light_terms, share, normal);
    }
    uint face = facing_axis(normal);
    vec2 uv = (far_across(face, share) * vec2(bake.shell_nodes - 1u) + 0.5) / vec2(bake.shell_nodes);
    return LightPlace(vec3(uv, face * bake.light_terms), vec3(0.0));
}

// All of a term's irradiance but the direct light of point and spot lamps.
vec3 irradiance_at(GpuBake bake, LightPlace place, uint term) {
    if (place.weights != vec3(0.0)) return read_volume(bake.light_texture, place, bake.light_terms, term);
    return sample_layer(bake.shell_texture, place.uvw + vec3(0.0, 0.0, term)).rgb;
}

// Irradiance after one or more bounces, for each lux of sunlight on the front.
vec3 bounced_sunlight(GpuBake bake, vec3 to_sun, vec3 point, vec3 normal) {
    vec2 angles = vec2(atan(to_sun.x, max(to_sun.z, 1e-3)), asin(clamp(to_sun.y, 0.0, 1.0)));
    vec2 place = clamp((angles - FIRST_SUN_ANGLES) / SUN_ANGLE_STEPS, vec2(0.0), vec2(SUN_AZIMUTHS, SUN_ELEVATIONS) - 1.001);
    LightPlace at = place_in_volume(bake.sun_nodes, SUN_TERMS, far_share(bake.far.size, point), normal);
    vec3 sum = vec3(0.0);
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec2 direction = uvec2(place) + uvec2(corner & 1u, corner >> 1);
        vec2 weights = 1.0 - abs(place - vec2(direction));
        uint term = direction.y * SUN_AZIMUTHS + direction.x;
        sum += weights.x * weights.y * read_volume(bake.sun_texture, at, SUN_TERMS, term);
    }
    return sum;
}

#endif
