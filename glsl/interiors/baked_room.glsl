// Reading a room's bake.

#ifndef INTERIORS_BAKED_ROOM
#define INTERIORS_BAKED_ROOM

#include "common/bindings.glsl"
#include "interiors/light_volume.glsl"
#include "interiors/brick_map.glsl"
#include "interiors/flat_directions.glsl"
#include "interiors/room_sample.glsl"
#include "common/packing.glsl"
#include "common/sampling.glsl"

// Where the march along a ray ends: at a brick, or else on the shell.
FarHit far_hit(FarRoom far, vec3 origin, vec3 direction) {
    FarHit hit = far_march(far, origin, direction, far_box_exit(far.size, origin, direction).distance);
    return hit.distance < 0.0 ? far_shell(far, origin, direction) : hit;
}

bool is_front_wall(FarHit hit) {
    return !hit.is_brick && hit.face == FAR_FRONT_WALL;
}

vec3 read_atlas(GpuBake bake, FarTexel at, uint layer, float bias) {
    vec3 fine = vec3(0.0), coarse = vec3(0.0);
    if (at.coarseness < 1.0) fine = sample_layer(bake.fine_texture, vec3(at.fine, layer)).rgb;
    if (at.coarseness > 0.0) coarse = sample_layer(bake.coarse_texture, vec3(at.coarse, layer)).rgb;
    return mix(max(fine - bias, 0.0), coarse, at.coarseness);
}

vec3 tile_normal(vec4 texel) {
    return normalize(texel.xyz + vec3(0.0, 1e-4, 0.0));
}

// Only the lamps cast sharp shadows, so only their light is in the tiles. The other terms come from
// the light volume. The albedo and the normal are read only if some light needs them.
RoomSample read_tile(GpuBake bake, FarHit hit, vec3 position, float width, uint terms, bool needs_albedo) {
    FarTexel at = far_texel(hit, bake.atlas_tiles, width);
    RoomSample seen = black_sample(position, vec3(0.0, 1.0, 0.0));
    seen.is_furniture = hit.is_furniture;
    if (terms >= 1u << TERM_LAMPS) seen.terms[TERM_LAMPS] = read_atlas(bake, at, ATLAS_LIGHT, bake.light_bias);
    vec4 gloss = sample_plane(bake.gloss_texture, at.coarse);
    seen.bounced_share = gloss.w;
    if ((terms & ~(1u << TERM_LAMPS)) == 0u && !needs_albedo && gloss.x == 0.0) return seen;

    vec4 texel = sample_plane(bake.normal_texture, at.coarse);
    seen.normal = tile_normal(texel);
    seen.albedo = read_atlas(bake, at, ATLAS_ALBEDO, ALBEDO_BIAS);
    // The albedo includes the gloss, which has its colour if it is as strong as a metal's.
    float head_on = gloss.x * gloss.x;
    seen.head_on = min(head_on * mix(vec3(1.0), seen.albedo / max(luminance(seen.albedo), 1e-3), smoothstep(0.08, 0.25, head_on)), 1.0);
    seen.albedo = max(seen.albedo - seen.head_on, 0.0);
    seen.roughness = gloss.y;
    ivec2 tile = ivec2(at.coarse * vec2(bake.atlas_tiles));
    seen.openness.x = OPENNESS_RANGE * gloss.z;
    if (needs_albedo) seen.openness.y = OPENNESS_RANGE * fetch_layer(bake.tile_texture, ivec3(tile, 2)).x;
    if (head_on > 0.0) {
        seen.probe_scale = fetch_layer(bake.tile_texture, ivec3(tile, 0));
        seen.lamp_visibilities = packUnorm4x8(fetch_layer(bake.tile_texture, ivec3(tile, 1)));
    }
    seen.terms[TERM_SCREENS] = seen.terms[TERM_LAMPS] * texel.w;
    seen.terms[TERM_LAMPS] *= 1.0 - texel.w;
    LightPlace place = light_place(bake, position, seen.normal);
    for (uint term = 0u; term < TERMS; term++) {
        if (term != TERM_LAMPS && has_term(terms, term)) seen.terms[term] += seen.albedo / PI * seen.openness.x * irradiance_at(bake, place, term);
    }
    return seen;
}

// White paint at a point of a room, with all of its light but the direct light of the lamps and the sun.
RoomSample white_in_volume(GpuBake bake, vec3 position, vec3 normal, uint terms) {
    RoomSample white = black_sample(position, normal);
    white.albedo = vec3(1.0);
    white.bounced_share = 1.0;
    LightPlace place = light_place(bake, position, normal);
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(terms, term)) white.terms[term] = irradiance_at(bake, place, term) / PI;
    }
    return white;
}

// Samples the flat table. `view.x` is the azimuth's index, which may be fractional, and `view.y` is the band.
vec3 read_flat_table(GpuBake bake, float channel, vec2 uv, vec2 view) {
    const vec2 PLACES = vec2(FLAT_COLUMNS, FLAT_ROWS);
    vec2 place = clamp(uv, 0.5 / PLACES, 1.0 - 0.5 / PLACES) + vec2(channel, view.y);
    vec3 uvw = vec3(place, view.x + 0.5) / vec3(FLAT_CHANNELS, FLAT_BANDS, FLAT_AZIMUTHS);
    return sample_volume(bake.flat_texture, uvw).rgb;
}

vec2 flat_place(GpuBake bake, vec3 on_front) {
    return vec2(0.5 + on_front.x / bake.far.size.x, 1.0 - on_front.y / bake.far.size.y);
}

// The mean of a channel over the rays that cross the front near `on_front`, in about this direction.
vec3 read_flat(GpuBake bake, uint channel, vec3 on_front, vec3 direction) {
    vec2 view = light_view(bake, direction), below = vec2(view.x, floor(view.y)), uv = flat_place(bake, on_front);
    return mix(read_flat_table(bake, channel, uv, below), read_flat_table(bake, channel, uv, below + vec2(0.0, 1.0)), fract(view.y));
}

// `band` is FLAT_SUN_PATCH or FLAT_SUN_REST.
vec3 read_flat_sun(GpuBake bake, uint band, vec3 to_sun, vec3 direction) {
    vec2 view = flat_view(direction, FLAT_CHANNELS);
    vec2 uv = vec2(0.5 + atan(to_sun.x, max(to_sun.z, 1e-4)) / PI, 2.0 * asin(clamp(to_sun.y, 0.0, 1.0)) / PI);
    return mix(read_flat_table(bake, floor(view.y), uv, vec2(view.x, band)), read_flat_table(bake, floor(view.y) + 1.0, uv, vec2(view.x, band)), fract(view.y));
}

// One channel of `lit_front`, which may also be FRONT_DIRECT_LAMPS.
vec3 read_front(GpuBake bake, uint channel, vec3 on_front) {
    const vec2 PLACES = vec2(FRONT_COLUMNS, FRONT_ROWS);
    const float FOLD = float(FLAT_COLUMNS - 1u);
    vec2 place = clamp(flat_place(bake, on_front) * PLACES - 0.5, vec2(0.0), PLACES - 1.001);
    float row = floor(place.x / FOLD);
    vec2 uv = (vec2(place.x - row * FOLD, row) + 0.5) / vec2(FLAT_COLUMNS, FLAT_ROWS);
    return read_flat_table(bake, channel, uv, vec2(float(FLAT_FINE_FRONT) + place.y, FLAT_IRRADIANCE));
}

// The radiance of a white diffuse surface on the front that faces into the room: irradiance over pi.
RoomSample lit_front(GpuBake bake, vec3 on_front, uint terms) {
    RoomSample seen = black_sample(on_front, vec3(0.0, 0.0, -1.0));
    seen.bounced_share = bake.bounces[BY_LAMPS].share;
    for (uint term = 0u; term < TERMS; term++) {
        if (has_term(terms, term)) seen.terms[term] = read_front(bake, term, on_front);
    }
    return seen;
}

// The same for one term, as its mean over a metre or so.
vec3 mean_on_front(GpuBake bake, uint term, vec3 on_front) {
    return read_flat_table(bake, term, flat_place(bake, on_front), vec2(0.0, FLAT_IRRADIANCE));
}

#endif
