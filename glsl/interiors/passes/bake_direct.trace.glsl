#version 460
// The light that reaches each texel straight from some lamps or discs. Their unshadowed light is summed in full,
// and rays only find the share of it that arrives, so a texel that sees them all has no noise.
#include "common/bindings.glsl"
#include "interiors/layout/bake.glsl"
#define ARGS DirectArgs
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/surface_cache.glsl"
#include "interiors/bake_bays.glsl"

TABLE(LightDiscs, LightDisc);
MUTABLE_TABLE(DirectLights, DirectLight);

// With no more sources than this, each gets rays of its own, and a faint one beside a strong one is never missed.
const uint FEW_SOURCES = 32;
// Each has at least this many, and so many times its own if they disagree, as they do in a penumbra.
const uint LEAST_RAYS = 4;
const uint PENUMBRA_FACTOR = 3;

// A source's irradiance on a texel, and the ray to its middle.
Incoming source_at(uint index, vec3 origin, vec3 normal) {
    Incoming light;
    if (args.discs == Address(0u)) {
        GpuLight lamp = Lights(job.kind.lamps).at[index];
        light = light_at(lamp, origin);
        light.lux *= disc_cosine(lamp, light, normal);
    } else {
        LightDisc disc = LightDiscs(args.discs).at[index];
        light.distance = max(distance(disc.position, origin), 1e-6);
        light.direction = (disc.position - origin) / light.distance;
        // The form factor of a disc, which stays finite close to it.
        light.lux = disc.radiance * disc.area * max(-dot(disc.normal, light.direction), 0.0) / (light.distance * light.distance + disc.area / PI);
        light.lux *= max(dot(normal, light.direction), 0.0) * clamp(2.0 * light.distance / max(args.near, 1e-6) - 1.0, 0.0, 1.0);
    }
    return light;
}

// Rays go to faint sources more often than their light would have it, since the strong ones may be hidden.
float importance(vec3 lux) {
    return sqrt(luminance(lux));
}

// A point of the texel's own area that is on its side of any wall.
vec3 spread_origin(TexelPoint point, vec2 u) {
    vec4 reach = min(0.45 / max(clip_reciprocals(point.clip), 1e-3), 0.5);
    vec2 offset = mix(-reach.yw, reach.xz, u) * point.spread;
    return point.position + point.axis_u * offset.x + point.axis_v * offset.y;
}

void run(uint texel) {
    TexelPoint point = TexelPoints(args.points).at[texel];
    DirectLight found = DirectLight(vec3(0.0), vec3(0.0), vec2(0.0));
    bool are_lamps = args.discs == Address(0u), are_few = are_lamps && args.end - args.first <= FEW_SOURCES;
    uint end = point.normal == vec3(0.0) ? args.first : args.end, scramble = hash(texel);
    float total = 0.0;
    for (uint index = args.first; index < end; index++) {
        vec3 lux = source_at(index, point.position, point.normal).lux;
        found.unshadowed += lux;
        total += importance(lux);
    }

    // The rays lie at even steps along the sources' importance, so neighbouring sources share them out.
    vec3 tried = vec3(0.0);
    float step = total / float(args.rays), ahead = step * unit_float(scramble);
    uint next = args.first, index = 0u, count = 0u, done = 0u;
    float weight = 0.0;
    // The sums over the present source's rays.
    DirectLight own_sums;
    bool may_refine;
    while (total > 0.0) {
        for (; done == count && next < end; next++) {
            float own = importance(source_at(next, point.position, point.normal).lux);
            index = next;
            done = 0u;
            count = own == 0.0 ? 0u : are_few ? max(uint(own / step), LEAST_RAYS) : uint(max(ceil((own - ahead) / step), 0.0));
            weight = are_few ? 1.0 / float(count) : step / own;
            ahead += float(count) * step - own;
            own_sums = DirectLight(vec3(0.0), vec3(0.0), vec2(0.0));
            may_refine = are_few;
        }
        if (done == count) break;
        uint ray = done++;
        vec3 origin = are_lamps ? spread_origin(point, sobol(ray, scramble + index)) : point.position;
        Incoming light = source_at(index, origin, point.normal);
        vec3 direction = light.direction;
        float reach = light.distance - ROOM_RAY_OFFSET;
        if (are_lamps) {
            GpuLight lamp = Lights(job.kind.lamps).at[index];
            direction = towards_lamp(lamp, light, sobol(owen_scramble(ray, scramble), scramble + 2u));
            // What lies under the horizon is already left out of the light.
            if (lamp.radius > 0.0) direction = above_face(point.normal, direction);
            reach = reach_to_lamp(lamp, light.distance);
        }
        vec3 lux = light.lux * wrapped_transmittance(origin, direction, reach);
        own_sums.unshadowed += light.lux;
        own_sums.shadowed += lux;
        own_sums.slope += luminance(lux) * vec2(dot(direction, point.axis_u), dot(direction, point.axis_v)) / max(dot(direction, point.normal), 0.25);
        if (done < count) continue;
        if (may_refine && own_sums.shadowed != vec3(0.0) && own_sums.shadowed != own_sums.unshadowed) {
            count *= PENUMBRA_FACTOR;
            weight /= float(PENUMBRA_FACTOR);
            may_refine = false;
            continue;
        }
        tried += weight * own_sums.unshadowed;
        found.shadowed += weight * own_sums.shadowed;
        found.slope += weight * own_sums.slope;
    }
    found.slope /= max(luminance(found.shadowed), 1e-20);
    if (are_few) found.unshadowed = tried;
    else found.shadowed *= found.unshadowed / max(tried, 1e-20);
    DirectLights(args.results).at[texel] = found;
}
