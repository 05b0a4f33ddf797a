// The traced tier: a ray against the room's triangles in room space, and from a glossy surface one reflection
// ray. A pass first defines IS_PLAIN, which leaves out gloss and motion if it is true.

#ifndef INTERIORS_TRACED
#define INTERIORS_TRACED

#include "interiors/tier.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/room_shading.glsl"
#include "interiors/animation.glsl"

// Metres of blur at which a reflection has given way wholly to the baked light.
const float WIDEST_BLUR = 0.4;

// Thresholds on a lamp's unshadowed light, as a share of the lamplight that the pixel already has. Under the
// first, the lamp gets no shadow ray and counts as half visible. Its shadow fades in up to the second. Most
// of what a floor reflects is this faint.
const vec2 FAINT_LAMP = vec2(0.03, 0.06);

// Among a surface's shadow rays, the sun's comes after the lamps'.
const uint SUN_RAY = TRACED_LAMPS;

// The radiance of a window in a reflection: its bars and curtains against the daylight. No ray goes outdoors,
// so the daylight is the clear sky, scaled to the mean of the cached window light.
vec3 window_from_within(RoomRay ray, vec3 glow, uint index, vec3 point, vec3 direction, float width) {
    GpuWindow window = window_at(index);
    mat2x3 daylight = window_daylight(index);
    WindowLayers layers = window_layers(window, ray.room.scale, point, direction, width * ray.room.scale);
    // Estimates of the clear sky's own means: above the horizon, its value at TYPICAL_RISE; below, the ground
    // with a little horizon.
    const vec3 TYPICAL_RISE = vec3(0.0, 0.3, 0.0);
    const float HORIZON_SHARE = 0.04;
    vec3 outwards = world_direction(ray.room, window.normal);
    vec3 upper = clear_sky(interiors.sky, normalize(outwards + TYPICAL_RISE));
    vec3 lower = mix(interiors.sky.ground, clear_sky(interiors.sky, outwards), HORIZON_SHARE);
    vec3 beyond = clear_sky(interiors.sky, world_direction(ray.room, direction))
        * mix(daylight[1] / (lower + 1e-6), daylight[0] / (upper + 1e-6), smoothstep(-0.12, -0.06, direction.y));
    WindowLight around = WindowLight(beyond, daylight * vec2(0.5), glow, vec3(0.0), layers.frame.albedo * glow);
    return compose_window(layers, around, glass_reflectance(dot(direction, window.normal), layers.frame.coating, 0.0));
}

// Traces a shadow ray for each bit of `lights`, and returns the bits of the visible ones. Every thread goes
// straight to its next ray, whichever light that is for, so a subgroup waits for no more rays than its
// busiest thread has.
uint unshadowed_lights(PosedKind posed, vec3 origin, Sunbeam beam, uint lights) {
    for (uint left = lights; left != 0u; left &= left - 1u) {
        uint light = uint(findLSB(left));
        vec3 direction = beam.to_sun;
        float reach = beam.reach;
        if (light != SUN_RAY) {
            Incoming lamp = light_at(Lights(posed.kind.lamps).at[light], origin);
            direction = lamp.direction;
            reach = lamp.distance - LAMP_RADIUS;
        }
        if (is_blocked_in_room(posed, origin, direction, reach)) lights ^= 1u << light;
    }
    return lights;
}

// Adds the direct light of the lamps and the sun's visibility. `share` is the path's throughput, and
// `lamplight` is what the pixel has so far. Together they decide which lamps are too faint for a shadow ray.
void add_direct_light(inout RoomSample seen, PosedKind posed, RoomSurface surface, uint lamp_count, Sunbeam beam, vec3 share, vec3 lamplight) {
    float sure = luminance(lamplight + share * seen.terms[TERM_LAMPS]) + 1e-12;
    uint lights = beam.share.g > 0.0 ? 1u << SUN_RAY : 0u;
    vec3 at_stake[TRACED_LAMPS];
    for (uint lamp = 0u; lamp < TRACED_LAMPS; lamp++) {
        vec3 radiance = lamp < lamp_count ? unshadowed_radiance(posed.kind, lamp, surface) : vec3(0.0);
        float tested = smoothstep(FAINT_LAMP.x, FAINT_LAMP.y, luminance(share * radiance) / sure);
        seen.terms[TERM_LAMPS] += radiance * 0.5 * (1.0 - tested);
        at_stake[lamp] = radiance * tested;
        if (tested > 0.0) lights |= 1u << lamp;
    }
    lights = unshadowed_lights(posed, surface.ray_origin, beam, lights);
    for (uint lamp = 0u; lamp < TRACED_LAMPS; lamp++) {
        if ((lights & 1u << lamp) != 0u) seen.terms[TERM_LAMPS] += at_stake[lamp];
    }
    if ((lights & 1u << SUN_RAY) != 0u) seen.sun_visibility = beam.share;
}

void run(uint thread) {
    const uint LIST = IS_PLAIN ? LIST_PLAIN : TIER_TRACED;
    ivec2 pixel;
    if (!interior_pixel(LIST, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    GpuRoomLight light = room_light_at(ray.window.room);
    // Squared, so that a mover is nearly at rest by the time that the bake, which shows the rest pose, fades
    // in.
    float liveliness = light.tiers[TIER_TRACED] * light.tiers[TIER_TRACED];
    PosedKind posed = IS_PLAIN ? at_rest(kind_of(ray.room)) : posed_kind(ray.room, liveliness);

    TierResult result = TierResult(vec3(0.0), vec3(0.0), 0.0, false);
    vec3 origin = ray.origin, direction = ray.direction, share = vec3(1.0);
    float spread = 0.0; // radians by which the mirrored ray's lobe widens
    // The eye's ray and the mirrored one share their code, and so their calls of `trace`.
    for (bool is_mirrored = false;; is_mirrored = true) {
        Exit exit = Exit(NONE, ENDLESS, ENDLESS);
        if (is_mirrored) exit = find_exit(ray.room, origin, direction);
        float sharp_reach = WIDEST_BLUR / max(spread, WIDEST_BLUR / ENDLESS);
        Hit hit = trace_room(posed, origin, direction, min(exit.clear_distance, sharp_reach), false);
        float distance = hit.distance >= 0.0 ? hit.distance
            : exit.window != NONE ? exit.distance : far_box_exit(ray.size, origin, direction).distance;
        float width = footprint_in_room(ray, result.distance + distance) + spread * distance;
        if (is_mirrored) {
            float blurred = smoothstep(0.0, sharp_reach, distance);
            add_sample(result, ray, light, baked_surroundings(bake_of(ray.room), origin, direction, light.terms), share * blurred);
            if (blurred >= 1.0) break;
            share *= 1.0 - blurred;
        } else {
            result.distance = distance;
        }
        if (hit.distance < 0.0) {
            vec3 point = origin + direction * distance;
            if (exit.window == NONE) add_sample(result, ray, light, front_wall(bake_of(ray.room), point, light.terms), share);
            else result.radiance += share * ray.room.tint * window_from_within(ray, light.glow, exit.window, point, direction, width);
            break;
        }

        RoomSurface surface = room_surface(posed, hit, direction, width);
        if (!IS_PLAIN && !is_mirrored) add_gloss(surface, gloss_strength(ray.room, ray.size));
        RoomSample seen = shade_without_rays(bake_of(ray.room), surface, light.terms);
        Sunbeam beam = sunbeam_at(ray, light, seen, width);
        // Bounced sunlight, too, is baked only around the rest pose.
        seen.position = surface.rest_position;
        if (!is_mirrored) result.is_furniture = seen.is_furniture;
        vec3 next_share = mirrored_share(surface);
        spread = 2.0 * surface.material.roughness * surface.material.roughness;
        origin = surface.ray_origin;
        direction = above_face(surface, reflect(direction, surface.normal));

        add_direct_light(seen, posed, surface, traced_lamp_count(posed.kind, light.terms), beam, share, result.lamps);
        // A ray-tracing pipeline saves and restores all live state around each ray, so `ray` and `light` are
        // reloaded instead.
        ray = pixel_room_ray(pixel);
        light = room_light_at(ray.window.room);
        add_sample(result, ray, light, seen, share);
        if (IS_PLAIN || next_share == vec3(0.0)) break;
        share = next_share;
    }
    add_interior(LIST, thread, store_tier(TIER_TRACED, pixel, ray, light, result));
}

#endif
