// The ray buffer, and its upsampling. Where TAA follows, outdoor rays are traced at half resolution: a
// texel stands for 2 x 2 pixels, which send its rays in turn. Otherwise it is one pixel.

#ifndef RENDER_HALF_RES_RAYS
#define RENDER_HALF_RES_RAYS

#include "interiors/interiors.glsl"
#include "common/reflectance.glsl"
#include "render/frame.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer RayTexels { GpuRayTexel at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer RayGeometry { uvec2 at[]; };

uvec2 ray_buffer_size() {
    return (frame.size + frame.ray_spacing - 1u) / frame.ray_spacing;
}

ivec2 ray_pixel_offset() {
    return ivec2(uvec2(frame.sample_index, frame.sample_index ^ frame.sample_index >> 1) & (frame.ray_spacing - 1u));
}

ivec2 ray_pixel(ivec2 texel) {
    return min(texel * int(frame.ray_spacing) + ray_pixel_offset(), ivec2(frame.size) - 1);
}

ivec2 ray_texel_at(ivec2 pixel) {
    return pixel >> (frame.ray_spacing - 1u);
}

// A filter in the band's margin reads past it, and gets the last row. No finished pixel depends on that.
uint ray_texel_index(ivec2 texel) {
    uvec2 rows = frame.rays.band.texel_rows;
    return min(uint(texel.y) - rows.x, rows.y - 1u) * ray_buffer_size().x + uint(texel.x);
}

// As `pixel_of`, for `rows.y` rows from `rows.x` on.
bool place_in_rows(uint thread, uint width, uvec2 rows, out ivec2 place) {
    bool is_within = pixel_of(thread, uvec2(width, rows.y), place);
    place.y += int(rows.x);
    return is_within;
}

bool texel_of_band(uint thread, out ivec2 texel) {
    return place_in_rows(thread, ray_buffer_size().x, frame.rays.band.texel_rows, texel);
}

bool pixel_of_band(uint thread, out ivec2 pixel) {
    return place_in_rows(thread, frame.size.x, frame.rays.band.pixel_rows, pixel);
}

// No texel is both wall and glass, so their lists of one kind of ray share a buffer, which the glass fills from its end.
uint ray_list_slot(uint list, uint place) {
    return list < RAYS_FROM_GLASS ? place : frame.rays.list_sizes[list - RAYS_FROM_GLASS] - 1u - place;
}

// From this many samples a pixel, a block's ambient light is not averaged with that of the blocks round it.
const float LONE_BLOCKS_FROM = 32.0;

bool has_lone_blocks() {
    return frame.sample_weight * LONE_BLOCKS_FROM <= 1.0;
}

// One of the 4 x 4 texels round another. The block swaps sides from sample to sample, having no middle.
ivec2 block_member(ivec2 texel, int member) {
    ivec2 count = ivec2(ray_buffer_size()), corner = texel - 2 + ivec2(uvec2(frame.sample_index, frame.sample_index >> 1) & 1u);
    return min(clamp(corner, ivec2(0), max(count - 4, 0)) + ivec2(member & 3, member >> 2), count - 1);
}

// What `ray_geometry` gives in place of a window's index. Bare glass needs no ambient light, and sends no ray for it.
const uint BARE_GLASS = 0;
const uint COVERED_GLASS = 1;

// The filters read many texels' geometry, so it is copied out of the G-buffer into one dense table. On glass the
// distance is negative, and its lowest bit tells the two kinds apart.
void store_ray_geometry(ivec2 texel, PixelGeometry geometry, bool is_covered) {
    uint distance = geometry.window == NONE ? floatBitsToUint(geometry.distance) : floatBitsToUint(-geometry.distance) & ~1u | uint(is_covered);
    RayGeometry(frame.rays.geometry).at[ray_texel_index(texel)] = uvec2(distance, geometry.normal);
}

PixelGeometry ray_geometry(ivec2 texel) {
    uvec2 stored = RayGeometry(frame.rays.geometry).at[ray_texel_index(texel)];
    float distance = uintBitsToFloat(stored.x);
    return PixelGeometry(abs(distance), distance < 0.0 ? stored.x & 1u : NONE, stored.y);
}

// For a result of `ray_geometry`.
bool has_ambient(PixelGeometry geometry) {
    return geometry.distance > 0.0 && geometry.window != BARE_GLASS;
}

// From 0 to 1: how far a window's bars and curtains take the light of their own rays, and not the window's mean.
// It follows the pixels per metre, since a small window has too few rays.
float own_ambient_share(float distance) {
    return smoothstep(12.0, 24.0, 1.0 / (pixel_metres(distance) * float(frame.ray_spacing)));
}

bool faces_sun(vec3 face) {
    return sun_is_up(interiors.sky) && dot(face, interiors.sky.to_sun) > 0.0;
}

// Where TAA follows, half of the texels send an ambient ray, in a checkerboard.
bool sends_ambient_ray(ivec2 texel) {
    return ((uint(texel.x + texel.y) + frame.sample_index / 4u) & (frame.ray_spacing - 1u)) == 0u;
}

// In a large picture, only the texels that send an ambient ray send a mirror ray. That leaves at least as
// many as at 1920x1080.
bool sends_mirror_ray(ivec2 texel) {
    const uint LARGE_PIXELS = 2u * 1920u * 1080u;
    return frame.size.x * frame.size.y < LARGE_PIXELS || sends_ambient_ray(texel);
}

// The plane of a pixel's surface, against which texels are weighed.
struct Plane {
    vec3 normal;
    float offset;
    float tolerance;
};

Plane plane_of(ivec2 pixel, PixelGeometry geometry) {
    vec3 normal = unpack_direction(geometry.normal);
    return Plane(normal, dot(normal, pixel_point(pixel, geometry.distance)), 0.01 + 2.0 * pixel_metres(geometry.distance));
}

// Near 1 on the plane, and small but never 0 off it, so that any texel is better than none.
float plane_weight(Plane plane, ivec2 pixel, PixelGeometry geometry) {
    float off_plane = (dot(plane.normal, pixel_point(pixel, geometry.distance)) - plane.offset) / plane.tolerance;
    return (smoothstep(0.3, 0.9, dot(plane.normal, unpack_direction(geometry.normal))) + 0.02) / (1.0 + off_plane * off_plane);
}

// A normal in the low 16 bits, and a distance in metres in the high ones.
uint pack_mirrored_place(vec3 face, float distance) {
    uvec3 steps = uvec3(face * 15.0 + 15.5);
    return steps.x | steps.y << 5 | steps.z << 10 | packHalf2x16(vec2(0.0, min(distance, BRIGHTEST)));
}

vec4 unpack_mirrored_place(uint place) {
    return vec4(vec3(uvec3(place, place >> 5, place >> 10) & 31u) / 15.0 - 1.0, unpackHalf2x16(place).y);
}

// Pre-exposed ambient light for a surface that has no ray sample.
vec3 guessed_ambient() {
    return GUESSED_AMBIENT * interiors.sky.street * frame.exposure;
}

// In cd/m².
struct UpsampledLight {
    vec3 ambient;
    float ambient_found; // 0 to 1
    vec3 pools; // of a white surface
    vec3 pool_glints;
    float sun_visibility;
    vec3 lamp_visibility;
    vec3 reflected;
    float reflection_found; // 0 to 1
};

// A bilateral filter over the texels round a pixel. Where none lies on its surface, it falls back on a guess.
UpsampledLight upsample_light(ivec2 pixel, PixelGeometry centre) {
    const float GUESS = 1e-3;
    Plane plane = plane_of(pixel, centre);
    vec2 place = vec2(pixel - ray_pixel_offset()) / float(frame.ray_spacing);
    vec4 ambient = vec4(guessed_ambient(), 1.0) * GUESS, reflected = vec4(0.0), lamps = vec4(0.0);
    mat2x3 pools = mat2x3(0.0);
    vec2 sun = vec2(0.5, 1.0) * GUESS;
    for (uint corner = 0u; corner < frame.ray_spacing * frame.ray_spacing; corner++) {
        ivec2 texel = ivec2(floor(place)) + ivec2(corner & 1u, corner >> 1);
        vec2 nearness = 1.02 - abs(place - vec2(texel));
        texel = clamp(texel, ivec2(0), ivec2(ray_buffer_size()) - 1);
        PixelGeometry geometry = ray_geometry(texel);
        if (geometry.distance == 0.0) continue;
        GpuRayTexel found = RayTexels(frame.rays.texels).at[ray_texel_index(texel)];
        float weight = nearness.x * nearness.y * plane_weight(plane, ray_pixel(texel), geometry);
        if (centre.window == NONE ? geometry.window == NONE : geometry.window == COVERED_GLASS) ambient += weight * vec4(unpack_colour(found.ambient), 1.0);
        if (geometry.window == NONE) pools += weight * mat2x3(unpack_colour(found.pool_lux) / PI, unpack_colour(found.pool_gloss));
        if (found.sun_visibility >= 0.0) sun += weight * vec2(found.sun_visibility, 1.0);
        if (found.block_lamp_visibility != NONE) lamps += weight * vec4(unpack_colour(found.block_lamp_visibility), 1.0);
        if (found.reflected != NONE && (geometry.window == NONE) == (centre.window == NONE)) reflected += weight * vec4(unpack_colour(found.reflected), 1.0);
    }
    return UpsampledLight(ambient.rgb / (ambient.a * frame.exposure), 1.0 - GUESS / ambient.a, pools[0] / ambient.a, pools[1] / ambient.a, dot(plane.normal, interiors.sky.to_sun) > 0.0 ? sun.x / sun.y : 0.0,
                          lamps.rgb / max(lamps.a, 1e-9), reflected.rgb / (max(reflected.a, 1e-9) * frame.exposure), min(reflected.a / GUESS, 1.0));
}

#endif
