// Next-event estimation outdoors: the sun, the lamps, the emissive surfaces and the pools of rooms' lamps.

#ifndef RENDER_PATH_OUTDOOR_LIGHT
#define RENDER_PATH_OUTDOOR_LIGHT

#include "render/outdoor_lamps.glsl"
#include "render/path_state.glsl"
#include "render/pools.glsl"

TABLE(Patches, GpuEmissivePatch);
TABLE(PatchPieces, GpuEmissivePiece);

// The share of an emitter's light, from this many metres away, that is found by sampling points on it. Nearer,
// those points would vary too much, and bounce rays find it.
float sampled_share(float metres) {
    return smoothstep(0.2, 0.5, metres);
}

// Samples a point on a patch, or on the disc of a lamp. Returns the lux on a surface that faces it, over its PDF.
vec3 sample_lamp(LightGrid grid, uint index, vec3 origin, float choice, vec2 u, out ShadowRay ray) {
    GpuLamp lamp = Lamps(grid.lamps).at[index];
    if (lamp.glowing_patch == NONE) {
        ray = ray_to_lamp(origin, lamp.light.position, lamp.light.radius, u);
        return lamp_at(grid, index, origin).lux;
    }
    GpuEmissivePatch run = Patches(frame.world.patches).at[lamp.glowing_patch];
    PatchPieces pieces = PatchPieces(frame.world.patch_pieces);
    uint low = run.first_piece, high = low + run.piece_count - 1u;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (pieces.at[middle].cumulative_share > choice) high = middle;
        else low = middle + 1u;
    }
    GpuEmissivePiece piece = pieces.at[low];
    float chance = piece.cumulative_share - (low > run.first_piece ? pieces.at[low - 1u].cumulative_share : 0.0);
    mat2 sides = mat2(piece.corners[1] - piece.corners[0], piece.corners[2] - piece.corners[0]);
    vec2 barycentrics = piece.corners[0] + sides * (u.x + u.y > 1.0 ? 1.0 - u : u);

    GpuInstance instance = record(GpuInstance, frame.world.instances, lamp.instance);
    GpuMesh mesh = record(GpuMesh, frame.world.meshes, instance.mesh);
    mat3 corners = instance_axes(instance) * corner_positions(mesh, piece.triangle);
    mat2x3 edges = mat2x3(corners[1] - corners[0], corners[2] - corners[0]);
    vec3 offset = instance.origin - origin + corners[0] + edges * barycentrics;
    float distance = max(length(offset), 1e-5);
    ray = ShadowRay(origin, offset / distance, distance - 10.0 * step_past(origin, distance), false);
    Hit hit = Hit(distance, lamp.instance, instance.mesh, piece.triangle, barycentrics);
    OutdoorSurface surface = outdoor_surface(hit, ray.direction, 0.0);
    float area = 0.5 * abs(determinant(sides) * dot(cross(edges[0], edges[1]), ray.direction));
    float coverage = is_cut_out(mesh, piece.triangle, barycentrics) ? 0.0 : opacity_of(hit);
    return surface.emission * coverage * sampled_share(distance) * area / (max(chance, 1e-9) * distance * distance);
}

// The cd/m² that a lamp or a patch is likely to give a vertex. It is not zero where the true light may not be.
float lamp_importance(LightGrid grid, uint index, Bsdf bsdf, vec3 origin, vec3 face, vec3 to_eye) {
    Incoming light = lamp_at(grid, index, origin);
    if (Lamps(grid.lamps).at[index].glowing_patch == NONE) {
        return light.lux == vec3(0.0) ? 0.0 : luminance(light.lux * glint_value(bsdf, face, to_eye, light.direction));
    }
    GpuLight source = Lamps(grid.lamps).at[index].light;
    float reach = max(light.distance, source.radius), slack = source.radius / reach;
    float unforeseen = (0.02 + 0.3 * slack) * luminance(source.candela) * lamp_level(Lamps(grid.lamps).at[index].hours, frame.hour) / (reach * reach);
    return (luminance(light.lux) + unforeseen) * clamp(dot(face, light.direction) + slack, 0.0, 1.0) * luminance(reflectance_of(bsdf)) / PI;
}

// The BSDF times the cosine, for a sample of that lamp or patch.
vec3 lamp_response(LightGrid grid, uint index, Bsdf bsdf, vec3 face, vec3 to_eye, vec3 to_light) {
    bool is_patch = Lamps(grid.lamps).at[index].glowing_patch != NONE;
    if (is_patch) bsdf = without_smooth_lobes(bsdf);
    return glint_value(bsdf, face, to_eye, to_light);
}

// The lamps that stand for all at a point. The grid lists those in range, and the light that their ranges cut off is
// estimated from every `stride`th.
struct LampRun {
    uvec2 listed;
    uint end;
    uint first;
    uint stride;
};

// It has about `tries` lamps beyond the listed ones. `choice` lies in 0..1.
LampRun lamp_run(LightGrid grid, vec3 position, uint tries, float choice) {
    uvec2 listed = lamps_near(grid, position);
    uint stride = max((grid.lamp_count + tries - 1u) / tries, 1u), first = uint(choice * float(stride));
    return LampRun(listed, listed.y + (grid.lamp_count + stride - 1u - first) / stride, first, stride);
}

// Finds an entry's lamp, and returns for how many it counts.
float lamp_in_run(LightGrid grid, LampRun run, uint entry, vec3 position, out uint lamp) {
    lamp = entry < run.listed.y ? Uints(grid.entries).at[entry] : run.first + (entry - run.listed.y) * run.stride;
    float window = range_window(grid, lamp, position);
    return entry < run.listed.y ? window : (1.0 - window) * float(run.stride);
}

// Picks a lamp or a patch by the light that it would reflect, and returns the estimate for them all.
vec3 sample_outdoor_lamps(inout Sampler points, Bsdf bsdf, vec3 origin, vec3 face, vec3 to_eye, uint tries, out ShadowRay ray) {
    vec2 choices = next_2d(points), on_source = next_2d(points);
    float piece_choice = next_1d(points);
    uvec2 picked = uvec2(0u);
    float total = 0.0, picked_importance = 0.0;
    ray = ShadowRay(origin, to_eye, 0.0, false);
    for (uint which = 0u; which < LAMP_GRIDS; which++) {
        LightGrid grid = frame.lights[which];
        LampRun run = lamp_run(grid, origin, tries, choices.y);
        for (uint entry = run.listed.x; entry < run.end; entry++) {
            uint lamp;
            float count = lamp_in_run(grid, run, entry, origin, lamp);
            if (count == 0.0) continue;
            float importance = lamp_importance(grid, lamp, bsdf, origin, face, to_eye);
            total += importance * count;
            if (importance <= 0.0 || !takes_place(importance * count / total, choices.x)) continue;
            picked = uvec2(which, lamp);
            picked_importance = importance;
        }
    }
    if (picked_importance == 0.0) return vec3(0.0);
    LightGrid grid = frame.lights[picked.x];
    vec3 lux = sample_lamp(grid, picked.y, origin, piece_choice, on_source, ray);
    // A lamp's disc softens only its shadows.
    vec3 to_light = ray.is_to_lamp ? lamp_at(grid, picked.y, origin).direction : ray.direction;
    return lux * lamp_response(grid, picked.y, bsdf, face, to_eye, to_light) * (total / picked_importance);
}

// Picks one of the pools that fall on a vertex, and returns the estimate for them all.
vec3 sample_pools(inout Sampler points, Bsdf bsdf, vec3 origin, vec3 face, vec3 to_eye) {
    const float STRONG_POOL = 0.03; // pre-exposed lux
    float choice = next_1d(points), total = 0.0;
    vec2 on_disc = next_2d(points);
    Crossing picked = {};
    float picked_weight = 0.0;
    for (uvec2 run = pools_near(origin); run.x < run.y; run.x++) {
        Crossing crossing;
        if (!is_in_pool(run.x, origin, face, on_disc, crossing)) continue;
        float weight = luminance(Pools(frame.pools.pools).at[crossing.pool].lamp.candela) / (crossing.to_lamp * crossing.to_lamp);
        // Only the strongest pools are worth looking at their curtains for. Of the others, most are hidden.
        weight = weight * frame.exposure > STRONG_POOL ? luminance(pool_path(crossing, origin, 0.0, true).lux) : 0.4 * weight;
        weight *= dot(face, crossing.direction);
        total += weight;
        if (weight <= 0.0 || !takes_place(weight / total, choice)) continue;
        picked = crossing;
        picked_weight = weight;
    }
    if (picked_weight == 0.0) return vec3(0.0);
    PoolPath path = pool_path(picked, origin, 0.0, true);
    vec3 radiance = path.lux * glint_value(bsdf, face, to_eye, picked.direction) * (total / picked_weight);
    return radiance == vec3(0.0) ? radiance : radiance * pool_transmittance(path);
}

void light_outdoor_vertex(inout Path path, Bsdf bsdf, vec3 origin, vec3 face) {
    vec3 to_eye = -path.direction;
    path.pooled = pooled_near(origin);
    if (path.pooled > 0.0) path.radiance += path.throughput * path.pooled * sample_pools(path.points, bsdf, origin, face, to_eye);
    for (uint source = 0u; source < 2u; source++) {
        ShadowRay ray = ray_to_sun(origin, next_2d(path.points));
        vec3 radiance = source == 0u ? interiors.sky.sun_lux * glint_value(bsdf, face, to_eye, ray.direction)
                                     : sample_outdoor_lamps(path.points, bsdf, origin, face, to_eye, path.bounces == 0u ? 64u : 8u, ray);
        if (radiance != vec3(0.0) && dot(face, ray.direction) > 0.0) path.radiance += path.throughput * radiance * outdoor_visibility(ray, WITH_VEHICLES);
    }
}

#endif
