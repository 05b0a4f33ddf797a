// One ray through all of the outdoors: the near cells, the hulls beyond them, and the moving cars.

#ifndef BOUND_OUTDOOR_TRACE
#define BOUND_OUTDOOR_TRACE

#include "bound/frame.glsl"
#include "bound/trace.glsl"

TABLE(Vehicles, GpuVehicle);

// Light that is kept from one frame to the next must not depend on where the cars are.
bool meets_vehicles = true;

// Clear of rounding, which grows with the coordinates, and of `slack` more metres.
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

// The stages share one call of `trace`, since each call is dear in a ray pipeline.
Hit outdoor_trace(vec3 origin, vec3 direction, float reach, bool any_will_do) {
    const uint NEAR_CELLS = 0u, HULLS = 1u, VEHICLES = 2u;
    float detailed = metres_in_detail(origin);
    Hit nearest = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    for (uint stage = detailed > 0.0 ? NEAR_CELLS : HULLS;; stage++) {
        float start = 0.0;
        if (stage == HULLS) {
            start = detailed > 0.0 ? detailed + DETAIL_MARGIN : 0.0;
            if (start >= reach || (direction.y >= 0.0 && start > 0.0 && origin.y + direction.y * start > frame.district.top)) stage++;
        }
        Address structure = stage == NEAR_CELLS ? frame.district.near_structure : frame.district.far_structure;
        vec3 from = origin + direction * start, along = direction;
        uint vehicle = NONE;
        if (stage >= VEHICLES) {
            if (!meets_vehicles) break;
            stage = VEHICLES + next_vehicle(stage - VEHICLES, origin, direction, reach);
            if (stage - VEHICLES >= frame.vehicle_count) break;
            vehicle = Vehicles(frame.vehicles).at[stage - VEHICLES].instance;
            structure = Vehicles(frame.vehicles).at[stage - VEHICLES].structure;
            GpuInstance instance = Instances(frame.world.instances).at[vehicle];
            // A vehicle's pose is rigid, so its transpose undoes it.
            from = (origin - instance.origin) * instance_axes(instance);
            along = direction * instance_axes(instance);
            start = 0.0;
        }
        Hit hit = trace(Space(structure, frame.world.meshes), from, along, reach - start, any_will_do);
        if (hit.distance < 0.0) continue;
        if (any_will_do) return hit;
        nearest = hit;
        nearest.distance = reach = start + hit.distance;
        if (stage != HULLS) nearest.instance = stage == NEAR_CELLS ? Uints(frame.district.near_instances).at[hit.instance] : vehicle;
    }
    return nearest;
}

float sun_visibility(vec3 origin, vec3 normal, vec3 to_sun) {
    if (!sun_is_up() || dot(normal, to_sun) <= 0.0) return 0.0;
    return outdoor_trace(origin, to_sun, ENDLESS, true).distance >= 0.0 ? 0.0 : 1.0;
}

#endif
