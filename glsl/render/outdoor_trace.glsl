// One ray through all of the outdoors: the near cells, the HLOD proxy beyond them, and the moving cars.

#ifndef RENDER_OUTDOOR_TRACE
#define RENDER_OUTDOOR_TRACE

#include "render/frame.glsl"
#include "common/lights.glsl"
#include "common/trace.glsl"

TABLE(Vehicles, GpuVehicle);

// The real sun's angular radius, in radians. The visible disc is drawn larger, so that it covers some pixels.
const float SUN_SHADOW_RADIUS = 0.00465;

// Whether a ray meets the cars. Light that is kept from one frame to the next must not depend on where they are.
const bool WITH_VEHICLES = true;
const bool WITHOUT_VEHICLES = false;

// Offsets a ray's origin along the normal, by `slack` metres plus a rounding margin that grows with the
// coordinates.
vec3 lifted(vec3 position, vec3 normal, float slack) {
    return position + normal * (0.002 + slack + 1e-6 * length(position));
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
Hit outdoor_trace(vec3 origin, vec3 direction, float reach, bool any_hit, bool meets_vehicles) {
    const uint NEAR_CELLS = 0u, PROXIES = 1u, VEHICLES = 2u;
    float detailed = metres_in_detail(origin);
    Hit nearest = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    for (uint stage = detailed > 0.0 ? NEAR_CELLS : PROXIES;; stage++) {
        float start = 0.0;
        if (stage == PROXIES) {
            start = detailed > 0.0 ? detailed + DETAIL_MARGIN : 0.0;
            if (start >= reach || (direction.y >= 0.0 && start > 0.0 && origin.y + direction.y * start > frame.district.top)) stage++;
        }
        Address tlas = stage == NEAR_CELLS ? frame.district.near_tlas : frame.district.far_tlas;
        vec3 from = origin + direction * start, along = direction;
        uint vehicle = NONE;
        if (stage >= VEHICLES) {
            if (!meets_vehicles) break;
            stage = VEHICLES + next_vehicle(stage - VEHICLES, origin, direction, reach);
            if (stage - VEHICLES >= frame.vehicle_count) break;
            vehicle = Vehicles(frame.vehicles).at[stage - VEHICLES].instance;
            tlas = Vehicles(frame.vehicles).at[stage - VEHICLES].tlas;
            GpuInstance instance = Instances(frame.world.instances).at[vehicle];
            // A vehicle's pose is rigid, so its transpose undoes it.
            from = (origin - instance.origin) * instance_axes(instance);
            along = direction * instance_axes(instance);
            start = 0.0;
        }
        Hit hit = trace(Space(tlas, frame.world.meshes), from, along, reach - start, any_hit);
        if (hit.distance < 0.0) continue;
        if (any_hit) return hit;
        nearest = hit;
        nearest.distance = reach = start + hit.distance;
        if (stage != PROXIES) nearest.instance = stage == NEAR_CELLS ? Uints(frame.district.near_instances).at[hit.instance] : vehicle;
    }
    return nearest;
}

struct ShadowRay {
    vec3 origin;
    vec3 direction;
    float reach; // ENDLESS for the sun
};

// To a point of the sun's disc; `u` of zero is its centre.
ShadowRay ray_to_sun(vec3 origin, vec2 u) {
    return ShadowRay(origin, normalize(basis_around(frame.sky.to_sun) * vec3(point_on_disc(u) * SUN_SHADOW_RADIUS, 1.0)), ENDLESS);
}

// To a point of the disc that a lamp shows, and ending on its sphere, inside which lies its fitting.
ShadowRay ray_to_lamp(vec3 origin, vec3 centre, float radius, vec2 u) {
    vec3 offset = centre - origin;
    float distance = max(length(offset), 1e-6);
    vec3 direction = normalize(basis_around(offset / distance) * vec3(point_on_disc(u) * radius, distance));
    return ShadowRay(origin, direction, distance - max(radius, LAMP_RADIUS));
}

// A lamp shines through its own bulb or lantern, which is any emissive surface close to it.
bool is_unoccluded(ShadowRay ray, bool meets_vehicles) {
    const float LARGEST_LANTERN = 0.5; // metres
    if (ray.reach <= 0.0) return true;
    bool is_to_sun = ray.reach == ENDLESS;
    Hit hit = outdoor_trace(ray.origin, ray.direction, ray.reach, is_to_sun, meets_vehicles);
    if (hit.distance < 0.0) return true;
    if (is_to_sun || hit.distance < ray.reach - LARGEST_LANTERN) return false;
    return (Triangles(Meshes(frame.world.meshes).at[hit.mesh].triangles).at[hit.triangle].tag & TAG_EMITS) != 0u;
}

#endif
