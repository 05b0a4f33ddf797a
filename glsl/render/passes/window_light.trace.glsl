#version 460
// Traces the rays by which the interiors learn what each window sees of the sky, the street, the sun and
// the lamps.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/diffuse_paths.glsl"

// One ray in so many also tries one of the lamps that are not the window's strongest.
const uint RAYS_PER_OTHER_LAMP = 8;

// A window's light is kept, so its paths can be longer than a pixel's.
const uint WINDOW_LEGS = 3;

// A window's shadow rays are a bit each, so a blended surface's shadow must round to all or nothing.
const float MOSTLY_LIT = 0.5;

// At night, lit windows are small and give much of the light, so each ray near the camera has this many more that look
// for them alone.
const uint SPILL_RAYS = 8;

// By day, sunlit ground and reveals give much of the light, and 64 paths would leave a room about 5% off. So near the camera each
// ray is split into this many.
const uint DAY_PATHS = 4;

// The parts of a thread's work, which share one call of `follow`. Each has a bit in a mask.
const uint PART_BEAM = 0;       // a shadow ray to the window's strongest lamp
const uint PART_OTHER_LAMP = 1;
const uint PART_DISTANT_LAMP = 2; // one that shines from beyond its range
const uint PART_FIRST_SKY = 3;
const uint PART_FIRST_SPILL = PART_FIRST_SKY + SKY_RAYS_FOR_EACH;
const uint PART_MAIN = PART_FIRST_SPILL + SPILL_RAYS; // and the further paths

// A ray for lit windows stays on its main ray's side of the horizon.
vec3 spill_direction(WindowRay ray, uint index) {
    vec3 local = cosine_direction(vec3(0.0, 0.0, 1.0), sobol(ray.index / 2u * SPILL_RAYS + index, 31u + ray.index % 2u) * vec2(1.0, 0.5));
    return vec3(ray.normal.z, 0.0, -ray.normal.x) * local.x + ray.normal * local.z + vec3(0.0, ray.direction.y > 0.0 ? local.y : -local.y, 0.0);
}

uint parts_of(WindowRay ray) {
    if (ray.is_to_sun) return uint(dot(ray.normal, ray.direction) > 0.0) << PART_MAIN;
    // While the sun is up it is the room's beam, and all lamps are diffuse.
    bool has_beam = !sun_is_up(interiors.sky) && !ray.is_shared, tries_other = ray.index % RAYS_PER_OTHER_LAMP == ray.index / RAYS_PER_OTHER_LAMP;
    uint paths = sun_is_up(interiors.sky) && !ray.is_shared && metres_in_detail(window_middle(ray)) > 0.0 ? DAY_PATHS : 1u;
    uint spill = pooled_near(ray.origin) > 0.0 ? (1u << SPILL_RAYS) - 1u : 0u;
    return uint(has_beam) << PART_BEAM | uint(tries_other) << PART_OTHER_LAMP | 1u << PART_DISTANT_LAMP | (1u << SKY_RAYS_FOR_EACH) - 1u << PART_FIRST_SKY
        | spill << PART_FIRST_SPILL | (1u << paths) - 1u << PART_MAIN;
}

// For a part whose shadow ray has reached its lamp.
void add_lamp(WindowRay ray, uint part, LampPick pick) {
    vec3 to_lamp = normalize(pick.position - window_middle(ray));
    if (part == PART_BEAM) add_window_lamp(ray, pick.position, pick.radius, pick.lux / dot(to_lamp, ray.normal));
    else add_window_irradiance(ray, estimated_lux(pick) * float(part == PART_OTHER_LAMP ? RAYS_PER_OTHER_LAMP : 1u) / float(WINDOW_SKY_RAYS), to_lamp);
}

void run(uint thread) {
    WindowRay ray;
    if (!window_ray(thread, ray)) return;
    uint all_parts = parts_of(ray);
    vec3 origin = past_glass(ray.origin, ray.normal, ray.is_to_sun ? ray.direction : ray.normal), middle = window_middle(ray), spill = vec3(0.0);
    LampPick pick = LampPick(middle, 0.0, vec3(0.0), vec3(0.0));
    for (uint parts = all_parts; parts != 0u; parts &= parts - 1u) {
        uint part = uint(findLSB(parts));
        OutdoorPath path = diffuse_path(origin, ray.direction, 0u, ray.index, ray.index);
        path.is_for_window = true;
        FoundLight light = FoundLight(vec3(0.0), vec3(1.0), ray_to_sun(origin, vec2(0.0)));
        WindowRay own = ray;
        if (part < PART_FIRST_SKY) {
            float choice = (float(ray.index / RAYS_PER_OTHER_LAMP) + 0.5) * float(RAYS_PER_OTHER_LAMP) / float(WINDOW_SKY_RAYS);
            if (part == PART_DISTANT_LAMP) pick = pick_distant_lamp(origin, ray.normal, sobol(ray.index, 29u), FIXED_LAMPS);
            else pick = pick_other_lamp(middle, ray.normal, part == PART_BEAM ? STRONGEST : choice, FIXED_LAMPS, pick.position);
            if (pick.total_lux == vec3(0.0)) continue;
            light.shadow_ray = ray_to_lamp(lifted(window_lamp_point(ray), ray.normal, GLASS_CLEARANCE), pick.position, pick.radius, vec2(0.0));
        } else if (part < PART_FIRST_SPILL) {
            if (!window_sky_ray(ray, part - PART_FIRST_SKY, own)) continue;
            light.shadow_ray = ShadowRay(past_glass(own.origin, ray.normal, ray.normal), own.direction, AMBIENT_REACH, false);
        } else if (part < PART_MAIN) {
            path.direction = spill_direction(ray, part - PART_FIRST_SPILL);
            path.legs = 1u;
            path.seeks_spill = true;
            light = certain_light(vec3(0.0));
        } else if (!ray.is_to_sun) {
            own = view_ray(ray, ray.index + (part - PART_MAIN) * WINDOW_SKY_RAYS);
            path = diffuse_path(past_glass(own.origin, ray.normal, ray.normal), own.direction, WINDOW_LEGS, owen_scramble(own.index / 2u, hash(2u + own.index % 2u)), own.index);
            path.is_for_window = true;
            path.meets_spill = path.meets_spill && (all_parts >> PART_FIRST_SPILL & 1u) == 0u;
            light = certain_light(vec3(0.0));
        }
        vec3 found = follow(path, light);
        if (part >= PART_MAIN && !ray.is_to_sun) {
            add_window_radiance(own, spill + min(found, BRIGHTEST_RAY / frame.exposure) / float(bitCount(all_parts >> PART_MAIN)));
            spill = vec3(0.0);
            continue;
        }
        if (part >= PART_FIRST_SPILL && part < PART_MAIN) spill += found / float(SPILL_RAYS);
        else if (found.x <= MOSTLY_LIT) continue;
        else if (ray.is_to_sun) add_window_sun(ray);
        else if (part >= PART_FIRST_SKY) add_window_sky(own);
        else add_lamp(ray, part, pick);
    }
}
