#version 460
// Sums the pools that fall on each texel of the ray buffer. Each gets its own shadow rays, so they need no filter
// and keep the shapes of their bars.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/listed_rays.glsl"
#include "render/pools.glsl"

// Pre-exposed lux. A pool under the first gets no rays and counts as half hidden. Its shadows fade in up to the second.
const vec2 FAINT_POOL = vec2(0.004, 0.008);

void run(uint thread) {
    ivec2 texel;
    if (!texel_of_band(thread, texel)) return;
    PixelGeometry geometry = ray_geometry(texel);
    if (geometry.distance == 0.0 || geometry.window != NONE) return;
    vec3 face = unpack_direction(geometry.normal);
    vec3 to_eye = -pixel_ray(ray_pixel(texel)), origin = ray_start(ray_pixel(texel), geometry);
    vec3 sum = vec3(0.0), glints = vec3(0.0);
    float width = footprint_at(geometry.distance) * float(frame.ray_spacing), pooled = pooled_near(origin);
    uvec2 run = pooled > 0.0 ? pools_near(origin) : uvec2(0u);
    Material gloss = stored_material(ray_pixel(texel));
    gloss.albedo *= gloss.metallic;
    // Two loops, so that the threads of a group each find a pool and then all trace together.
    while (run.x < run.y) {
        PoolPath path = {};
        vec3 at_stake = vec3(0.0), glint = at_stake; // the radiance for each lux
        for (; run.x < run.y && at_stake == vec3(0.0); run.x++) {
            Crossing crossing;
            float share = share_in_pool(run.x, origin, face, crossing);
            if (share == 0.0) continue;
            path = pool_path(crossing, origin, width, false);
            float cosine = dot(face, crossing.direction);
            vec3 lux = path.lux * cosine * share;
            glint = reflected_share(gloss, to_eye, crossing.direction) / cosine;
            at_stake = lux * smoothstep(FAINT_POOL.x, FAINT_POOL.y, luminance(lux * (1.0 + PI * glint)) * frame.exposure);
            sum += 0.5 * (lux - at_stake);
        }
        if (at_stake == vec3(0.0)) continue;
        at_stake *= pool_transmittance(path);
        sum += at_stake;
        glints += at_stake * glint;
    }
    if (sum == vec3(0.0)) return;
    RayTexels(frame.rays.texels).at[ray_texel_index(texel)].pool_lux = pack_colour(sum * pooled);
    RayTexels(frame.rays.texels).at[ray_texel_index(texel)].pool_gloss = pack_colour(glints * pooled);
}
