// A room's baked irradiance. Walls, floor and ceiling have a fine map each. All else reads a coarse
// grid whose nodes hold, for each of six axes, the light on the surfaces nearby that face along it;
// in its texture the axes lie side by side along X, and the terms along Y. In both, the outermost
// nodes lie on the edges of the box.

#ifndef BOUND_LIGHT_VOLUME
#define BOUND_LIGHT_VOLUME

#include "layout/2_room.glsl"
#include "lib/far.glsl"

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

// In nodes from the first.
vec3 grid_position(vec3 size, uvec3 nodes, vec3 point) {
    return clamp((point - room_low_corner(size)) / size, 0.0, 1.0) * vec3(nodes - 1u);
}

vec3 read_volume(uint volume, uvec3 nodes, uint terms, uint term, vec3 at, vec3 normal) {
    // Leaving out the faint axes saves two fetches in three on walls and floors.
    vec3 weights = max(normal * normal - 0.02, 0.0);
    vec3 sum = vec3(0.0);
    for (uint axis = 0u; axis < 3u; axis++) {
        if (weights[axis] <= 0.0) continue;
        vec3 tile = vec3(2u * axis + uint(normal[axis] < 0.0), term, 0.0);
        vec3 uvw = ((at + 0.5) / vec3(nodes) + tile) / vec3(AXES, terms, 1.0);
        sum += weights[axis] * textureLod(volumes[nonuniformEXT(volume)], uvw, 0.0).rgb;
    }
    return sum / max(weights.x + weights.y + weights.z, 1e-4);
}

// All of a term's irradiance but the direct light of the lamps that get shadow rays.
vec3 baked_irradiance(GpuBake bake, uint term, vec3 point, vec3 normal) {
    vec3 share = far_share(bake.far.size, point);
    vec3 is_parallel = step(0.9, abs(normal)), clearances = abs(share - step(normal, vec3(0.0))) * bake.far.size;
    if (dot(is_parallel, step(clearances, vec3(SHELL_MAP_REACH))) > 0.0 && normal.z > -0.9) {
        uint face = facing_axis(normal);
        vec2 uv = (far_across(face, share) * vec2(bake.shell_nodes - 1u) + 0.5) / vec2(bake.shell_nodes);
        return textureLod(texture_arrays[nonuniformEXT(bake.shell_texture)], vec3(uv, face * bake.light_terms + term), 0.0).rgb;
    }
    vec3 at = grid_position(bake.far.size, bake.light_nodes, point);
    return read_volume(bake.light_texture, bake.light_nodes, bake.light_terms, term, at, normal);
}

// Irradiance after one or more bounces, for each lux of sunlight on the front.
vec3 bounced_sunlight(GpuBake bake, vec3 to_sun, vec3 point, vec3 normal) {
    vec2 angles = vec2(atan(to_sun.x, max(to_sun.z, 1e-3)), asin(clamp(to_sun.y, 0.0, 1.0)));
    vec2 place = clamp((angles - FIRST_SUN_ANGLES) / SUN_ANGLE_STEPS, vec2(0.0), vec2(SUN_AZIMUTHS, SUN_ELEVATIONS) - 1.001);
    vec3 at = grid_position(bake.far.size, bake.sun_nodes, point);
    vec3 sum = vec3(0.0);
    for (uint corner = 0u; corner < 4u; corner++) {
        uvec2 direction = uvec2(place) + uvec2(corner & 1u, corner >> 1);
        vec2 weights = 1.0 - abs(place - vec2(direction));
        uint term = direction.y * SUN_AZIMUTHS + direction.x;
        sum += weights.x * weights.y * read_volume(bake.sun_texture, bake.sun_nodes, SUN_TERMS, term, at, normal);
    }
    return sum;
}

#endif
