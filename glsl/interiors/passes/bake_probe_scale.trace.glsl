#version 460
// Traces each glossy texel's reflection of the room for the usual view, beside what the probe gives for it.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS ProbeScaleArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_shading.glsl"

const uint RAYS = 16;
// A metal shows nothing but its reflection, so a small light that few rays find would leave it blotchy.
const uint METAL_RAYS = 128;
// The scale must serve other views too, so it is found for a lobe of at least this roughness.
const float LEAST_ROUGHNESS = 0.35;
// Reflections are strongest at grazing angles, so those views matter most.
const float LEAST_COSINE = 0.25;
// This share of the irradiance is added to both, so that a dark reflection gives no wild ratio.
const float STEADYING = 0.25;

void run(uint texel) {
    TexelSite site = TexelSites(args.sites).at[texel];
    mat2x3 traced = mat2x3(0.0), probed = traced;
    if (site.mesh != NONE) {
        Hit hit = Hit(0.0, 0u, site.mesh, site.triangle, site.barycentrics);
        vec3 face = unpack_direction(room_triangle(job.kind, hit).normal) * (site.is_back != 0u ? -1.0 : 1.0);
        RoomSurface surface = room_surface(at_rest(job.kind), hit, -face, 1.0, LEAST_ROUGHNESS, false);
        surface.position = TexelPoints(args.points).at[texel].position - face * surface.lift;
        GlossyLobe lobe = strongest_lobe(surface.bsdf);
        lobe.normal = surface.smooth_normal;
        vec3 view = usual_view(surface.position, lobe.normal, LEAST_COSINE);
        uint rays = lobe.roughness > ROUGHEST_PROBED || lobe.albedo == vec3(0.0) ? 0u : luminance(lobe.head_on) > 0.2 ? METAL_RAYS : RAYS;
        float total = 0.0;
        for (uint ray = 0u; ray < rays; ray++) {
            vec3 direction = visible_reflection(lobe.normal, lobe.roughness * lobe.roughness, -view, sobol(ray, hash(texel)));
            float weight = min(4.0 * dot(direction, face), 1.0);
            if (weight <= 0.0) continue;
            RoomSample seen = shade_ray(in_last_copy(ray_origin(surface), direction), direction, 0.1, job.kind.terms, BLURRED);
            traced += weight * mat2x3(seen.terms[TERM_SKY] + GROUND_SHARE * seen.terms[TERM_GROUND], seen.terms[TERM_LAMPS]);
            total += weight;
        }
        CachedLight cached = cached_light(job.bake, chart_word(job.kind, job.bake.cache, hit), surface.is_back, surface.position, vec3(0.0), job.kind.terms);
        mat2x3 even = mat2x3(cached.terms[TERM_SKY] + GROUND_SHARE * cached.terms[TERM_GROUND], cached.terms[TERM_LAMPS]) / PI;
        probed = matrixCompMult(even, probe_gains(job.bake, surface.position, lobe.normal, lobe.roughness, -view, job.kind.terms));
        traced = (total > 0.0 ? traced / total : probed) + STEADYING * even;
        probed += STEADYING * even;
    }
    MutableVec3s results = MutableVec3s(args.results);
    results.at[4u * texel] = traced[BY_LAMPS];
    results.at[4u * texel + 1u] = probed[BY_LAMPS];
    results.at[4u * texel + 2u] = traced[BY_DAY];
    results.at[4u * texel + 3u] = probed[BY_DAY];
}
