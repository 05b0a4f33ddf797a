#version 460
// Traces the rays by which the interiors learn what each window sees of the sky, the street, the sun and
// the lamps.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/outdoor_rays.glsl"

// One ray in so many also tries one of the lamps that are not the window's strongest.
const uint RAYS_PER_OTHER_LAMP = 8;

// A window's light is kept, so its paths can be longer than a pixel's.
const uint WINDOW_LEGS = 3;

// A window's shadow rays are a bit each, so a blended surface's shadow must round to all or nothing.
const float MOSTLY_LIT = 0.5;

void trace_lamps(WindowRay ray) {
    vec3 middle = window_middle(ray), origin = lifted(window_lamp_point(ray), ray.normal, GLASS_CLEARANCE);
    LampPick strongest = pick_lamp(middle, ray.normal, STRONGEST, FIXED_LAMPS);
    if (strongest.total_lux == vec3(0.0)) return;
    // While the sun is up it is the room's beam, and all lamps are diffuse.
    bool has_beam = !sun_is_up(interiors.sky), tries_other = ray.index % RAYS_PER_OTHER_LAMP == ray.index / RAYS_PER_OTHER_LAMP;
    for (uint part = uint(!has_beam); part <= uint(tries_other); part++) {
        LampPick pick = strongest;
        float choice = (float(ray.index / RAYS_PER_OTHER_LAMP) + 0.5) * float(RAYS_PER_OTHER_LAMP) / float(WINDOW_SKY_RAYS);
        if (part == 1u) pick = pick_other_lamp(middle, ray.normal, choice, FIXED_LAMPS, has_beam ? strongest.position : middle);
        if (pick.total_lux == vec3(0.0) || outdoor_visibility(ray_to_lamp(origin, pick.position, pick.radius, vec2(0.0)), WITHOUT_VEHICLES) <= MOSTLY_LIT) continue;
        vec3 to_lamp = normalize(pick.position - middle);
        if (part == 0u) add_window_lamp(ray, pick.position, pick.radius, pick.lux / dot(to_lamp, ray.normal));
        else add_window_irradiance(ray, estimated_lux(pick) * float(RAYS_PER_OTHER_LAMP) / float(WINDOW_SKY_RAYS), to_lamp.y);
    }
}

// At night, lit windows are small and give much of the light, so each ray near the camera has more that look for
// them alone. These stay on their ray's side of the horizon. Returns their mean, in cd/m².
vec3 lit_windows(WindowRay ray, vec3 origin) {
    const uint RAYS = 8;
    const float REACH = 80.0; // metres
    vec3 sum = vec3(0.0), right = vec3(ray.normal.z, 0.0, -ray.normal.x);
    for (uint index = 0u; index < RAYS; index++) {
        vec3 local = cosine_direction(vec3(0.0, 0.0, 1.0), sobol(ray.index / 2u * RAYS + index, 31u + ray.index % 2u) * vec2(1.0, 0.5));
        vec3 direction = right * local.x + ray.normal * local.z + vec3(0.0, ray.direction.y > 0.0 ? local.y : -local.y, 0.0);
        Hit hit = nearest_outdoors(origin, direction, REACH, WITHOUT_VEHICLES, MOSTLY_OPAQUE);
        if (hit.distance < 0.0 || (tag_of(hit) & TAG_WINDOW) == 0u) continue;
        uint window = Instances(frame.world.instances).at[hit.instance].first_window + (tag_of(hit) & TAG_INDEX);
        sum += spill_along(window, origin + direction * hit.distance, outdoor_face(hit, direction), direction, 0.0);
    }
    return sum / float(RAYS);
}

void run(uint thread) {
    WindowRay ray;
    if (!window_ray(thread, ray)) return;
    vec3 origin = lifted(ray.origin, ray.normal, GLASS_CLEARANCE);
    OutdoorPath path = path_from(origin, ray.direction);
    path.is_for_window = true;
    path.diffuse_legs = ray.is_to_sun ? 0u : WINDOW_LEGS;
    path.point = path.seed = ray.index;
    FoundLight light = FoundLight(vec3(0.0), vec3(float(dot(ray.normal, ray.direction) > 0.0)), ray_to_sun(origin, vec2(0.0)));
    if (!ray.is_to_sun && pooled_near(origin) > 0.0) {
        path.diffuse = lit_windows(ray, origin);
        path.meets_spill = false;
    }
    if (!ray.is_to_sun) light = distant_lamplight(path, ray.normal);
    follow(path, light);
    if (!ray.is_to_sun) {
        add_window_radiance(ray, path.diffuse);
        trace_lamps(ray);
    } else if (path.diffuse.x > MOSTLY_LIT) {
        add_window_sun(ray);
    }
}
