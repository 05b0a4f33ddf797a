// One ray through all of the outdoors: the near cells, the HLOD proxy beyond them, and the moving cars.

#ifndef RENDER_OUTDOOR_TRACE
#define RENDER_OUTDOOR_TRACE

#include "render/outdoor_surface.glsl"
#include "common/lights.glsl"
#include "common/trace.glsl"

// The real sun's angular radius, in radians. The visible disc is drawn larger, so that it covers some pixels.
const float SUN_SHADOW_RADIUS = 0.00465;

// Metres off a window's plane at which a ray starts, past glass that is not quite flat.
const float GLASS_CLEARANCE = 0.03;
// The blended surfaces that a ray may pass.
const uint MOST_OUTDOOR_LAYERS = 24;

// Whether a ray meets the cars. Light that is kept from one frame to the next must not depend on where they are.
const bool WITH_VEHICLES = true;

// Offsets a ray's origin along the normal, by `slack` metres plus a rounding margin that grows with the
// coordinates.
vec3 lifted(vec3 position, vec3 normal, float slack) {
    return position + normal * (0.002 + slack + 1e-6 * length(position));
}

// Where a ray starts that leaves a window at `position`. It stays on its own line unless it grazes the glass, or else the
// reveal would seem shallower by the clearance.
vec3 past_glass(vec3 position, vec3 normal, vec3 direction) {
    const float GRAZING = 1.0 / 3.0; // a cosine
    float cosine = dot(direction, normal);
    return lifted(position + (direction - normal * cosine) * GLASS_CLEARANCE / max(cosine, GRAZING), normal, GLASS_CLEARANCE);
}

// The first vehicle from `first` on that the ray comes near.
uint next_vehicle(uint first, vec3 origin, vec3 direction, float reach) {
    for (; first < frame.vehicle_count; first++) {
        Vehicles vehicles = Vehicles(frame.vehicles);
        vec3 offset = vehicles.at[first].centre - origin;
        offset -= direction * clamp(dot(offset, direction), 0.0, reach);
        if (dot(offset, offset) < vehicles.at[first].radius * vehicles.at[first].radius) break;
    }
    return first;
}

// The stages share one call of `trace`, since each call site is expensive in a ray-tracing pipeline.
Hit trace_stages(vec3 origin, vec3 direction, float reach, bool any_hit, bool meets_vehicles, uint meets) {
    const uint NEAR_CELLS = 0u, PROXIES = 1u, VEHICLES = 2u;
    float detailed = metres_in_detail(origin);
    Hit nearest = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    for (uint stage = detailed > 0.0 ? NEAR_CELLS : PROXIES; !(any_hit && nearest.distance >= 0.0); stage++) {
        float start = 0.0;
        if (stage == PROXIES) {
            start = detailed > 0.0 ? detailed + DETAIL_MARGIN : 0.0;
            if (start >= reach || (direction.y >= 0.0 && start > 0.0 && origin.y + direction.y * start > frame.district.top)) stage++;
        }
        if (stage >= VEHICLES) stage = VEHICLES + (meets_vehicles ? next_vehicle(stage - VEHICLES, origin, direction, reach) : frame.vehicle_count);
        if (stage >= VEHICLES + frame.vehicle_count) break;
        Address tlas = stage == NEAR_CELLS ? frame.district.near_tlas : frame.district.far_tlas;
        vec3 from = origin + direction * start, along = direction;
        if (stage >= VEHICLES) {
            tlas = Vehicles(frame.vehicles).at[stage - VEHICLES].tlas;
            GpuInstance instance = record(GpuInstance, frame.world.instances, Vehicles(frame.vehicles).at[stage - VEHICLES].instance);
            // A vehicle's pose is rigid, so its transpose undoes it.
            from = (origin - instance.origin) * instance_axes(instance);
            along = direction * instance_axes(instance);
            start = 0.0;
        }
        Hit hit = trace(Space(tlas, frame.world.meshes, meets), from, along, reach - start, any_hit);
        if (hit.distance >= 0.0) {
            nearest = hit;
            nearest.distance = reach = start + hit.distance;
            if (stage >= VEHICLES) nearest.instance = Vehicles(frame.vehicles).at[stage - VEHICLES].instance;
            if (stage == NEAR_CELLS && !any_hit) nearest.instance = Uints(frame.district.near_instances).at[hit.instance];
        }
    }
    return nearest;
}

uint tag_of(Hit hit) {
    return Triangles(record(GpuMesh, frame.world.meshes, hit.mesh).triangles).at[hit.triangle].tag;
}

// The share of light that stops at a hit.
float opacity_of(Hit hit) {
    if ((tag_of(hit) & TAG_CLEAR) == 0u) return 1.0;
    GpuMesh mesh = record(GpuMesh, frame.world.meshes, hit.mesh);
    MeshPoint point = mesh_point(mesh, hit.triangle, hit.barycentrics);
    GpuMaterial material = material_of(mesh, point.tag);
    return material.casts_shadows == 0u ? 0.0 : base_colour_at(material, point, 0.0).a;
}

// Metres past a clear surface at which a ray goes on.
float step_past(vec3 origin, float distance) {
    return 2e-4 + 1e-6 * (length(origin) + distance);
}

// The first hit after which no more than `threshold` of the light is left. A random threshold makes each blended
// surface stop its own share of the rays. `passed` is what the surfaces before the hit leave.
Hit outdoor_trace(vec3 origin, vec3 direction, float reach, bool any_hit, bool meets_vehicles, float threshold, out float passed) {
    // The opaque hit is found first, so that stepping past a decal cannot step through its wall.
    uint meets = frame.world.has_clear != 0u ? MEETS_OPAQUE : MEETS_ALL;
    Hit found = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    float travelled = 0.0;
    passed = 1.0;
    for (uint layer = 0u; meets != 0u; layer++) {
        Hit hit = trace_stages(origin + direction * travelled, direction, reach - travelled, any_hit && layer == 0u, meets_vehicles, meets);
        bool has_hit = hit.distance >= 0.0, ends = !has_hit;
        hit.distance += travelled;
        if (layer == 0u) {
            found = hit;
            ends = meets == MEETS_ALL || (any_hit && has_hit);
            if (has_hit) reach = hit.distance + step_past(origin, hit.distance);
        } else if (has_hit) {
            float left = passed * (1.0 - opacity_of(hit));
            ends = left <= threshold || layer >= MOST_OUTDOOR_LAYERS;
            if (ends) found = hit;
            else passed = left;
            travelled = hit.distance + step_past(origin, hit.distance);
        }
        meets = ends ? 0u : MEETS_OTHERS;
    }
    return found;
}

Hit nearest_outdoors(vec3 origin, vec3 direction, float reach, bool meets_vehicles, float threshold) {
    float passed;
    return outdoor_trace(origin, direction, reach, false, meets_vehicles, threshold, passed);
}

struct ShadowRay {
    vec3 origin;
    vec3 direction;
    float reach;     // ENDLESS for the sun
    bool is_to_lamp; // which may have a lantern
};

// To a point of the sun's disc; `u` of zero is its centre.
ShadowRay ray_to_sun(vec3 origin, vec2 u) {
    return ShadowRay(origin, normalize(basis_around(interiors.sky.to_sun) * vec3(point_on_disc(u) * SUN_SHADOW_RADIUS, 1.0)), ENDLESS, false);
}

// To a point of the disc that a lamp shows, and ending on its sphere, inside which lies its fitting.
ShadowRay ray_to_lamp(vec3 origin, vec3 centre, float radius, vec2 u) {
    vec3 offset = centre - origin;
    float distance = max(length(offset), 1e-6);
    vec3 direction = normalize(basis_around(offset / distance) * vec3(point_on_disc(u) * radius, distance));
    return ShadowRay(origin, direction, distance - max(radius, LAMP_RADIUS), true);
}

// A shadow ray ends where no more than this share of its light is left.
const float DEEPEST_SHADE = 0.002;

// The share of light that gets through, from what `outdoor_trace` has found. A lamp shines through its own bulb or
// lantern, which is any emissive surface close to it.
float visibility_past(ShadowRay ray, Hit hit, float passed) {
    const float LARGEST_LANTERN = 0.5; // metres
    if (hit.distance < 0.0) return passed;
    return ray.is_to_lamp && hit.distance >= ray.reach - LARGEST_LANTERN && (tag_of(hit) & TAG_EMITS) != 0u ? passed : 0.0;
}

float outdoor_visibility(ShadowRay ray, bool meets_vehicles) {
    float passed;
    Hit hit = outdoor_trace(ray.origin, ray.direction, ray.reach, !ray.is_to_lamp, meets_vehicles, DEEPEST_SHADE, passed);
    return visibility_past(ray, hit, passed);
}

// The next blended surface that the eye sees at a pixel, from `travelled` metres on. `solid_distance` is that of
// the rasterized surface, or 0 for the sky. A decal in that surface's plane counts as before it.
Hit next_blended(ivec2 pixel, float solid_distance, inout float travelled) {
    vec3 start = frame.eye + pixel_start(pixel), direction = pixel_ray(pixel);
    float reach = solid_distance > 0.0 ? solid_distance + 4.0 * step_past(start, solid_distance) : ENDLESS;
    for (uint skipped = 0u; skipped < MOST_OUTDOOR_LAYERS; skipped++) {
        Hit hit = trace_stages(start + direction * travelled, direction, reach - travelled, false, WITH_VEHICLES, MEETS_OTHERS);
        if (hit.distance < 0.0) break;
        hit.distance += travelled;
        travelled = hit.distance + step_past(start, hit.distance);
        GpuMesh mesh = record(GpuMesh, frame.world.meshes, hit.mesh);
        GpuTriangle triangle = Triangles(mesh.triangles).at[hit.triangle];
        bool is_culled = is_hidden_back(record(GpuInstance, frame.world.instances, hit.instance), triangle, direction);
        if (!is_culled && (triangle.tag & TAG_CLEAR) != 0u && material_of(mesh, triangle.tag).is_blended != 0u) return hit;
    }
    return Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
}

#endif
