#version 460
// The near tier: a ray into the room's real triangles, in the room's own space, and from a glossy
// surface one more along its mirror direction.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/tier.glsl"
#include "bound/room_shading.glsl"

// Metres of blur at which a reflection has given way wholly to the baked light.
const float WIDEST_BLUR = 0.4;

// The bake shows every surface as diffuse, so gloss grows with the room's size on screen, from
// where the cross-fade has ended.
float gloss_strength(RoomRay ray) {
    if (!has_feature(FEATURE_REFLECTIONS)) return 0.0;
    vec3 eye;
    return smoothstep(0.0, 1.0, log2(pixels_per_metre(ray.room, ray.size, eye) / frame.traced_band.y));
}

// What a mirror shows of a window: its bars and curtains, against the mean daylight beyond it.
vec3 window_from_within(RoomRay ray, vec3 glow, uint index, vec3 point, vec3 direction, float width) {
    GpuWindow window = Windows(frame.world.windows).at[index];
    GpuWindowLight daylight = WindowLights(frame.world.window_lights).at[index];
    WindowLayers layers = window_layers(window, ray.room.scale, point, direction, width * ray.room.scale);
    vec3 beyond = mix(daylight.ground, daylight.sky, smoothstep(-0.04, 0.04, direction.y));
    WindowLight around = WindowLight(beyond, 0.5 * (daylight.sky + daylight.ground), glow, vec3(0.0), layers.frame.albedo * glow);
    return compose_window(layers, around, glass_reflectance(dot(direction, window.normal), layers.frame.coating, 0.0));
}

void run(uint thread) {
    ivec2 pixel;
    if (!tier_pixel(TIER_TRACED, thread, pixel)) return;
    RoomRay ray = pixel_room_ray(pixel);
    GpuRoomLight light = begin_tier(ray);
    GpuRoomKind kind = Kinds(frame.world.kinds).at[ray.room.kind];
    if (has_feature(FEATURE_MOTION)) start_room_clock(ray.room.id, frame.seconds);

    TierResult result = TierResult(vec3(0.0), vec3(0.0), 0.0, false);
    vec3 origin = ray.origin, direction = ray.direction, share = vec3(1.0);
    float spread = 0.0; // radians by which the mirrored ray's lobe widens
    // The eye's ray and the mirrored one share their code, and so their calls of `trace`.
    for (bool is_mirrored = false;; is_mirrored = true) {
        Exit exit = Exit(NONE, ENDLESS, ENDLESS);
        if (is_mirrored) exit = find_exit(ray.room, origin, direction);
        float sharp_reach = WIDEST_BLUR / max(spread, WIDEST_BLUR / ENDLESS);
        Hit hit = trace_room(kind, origin, direction, min(exit.clear_distance, sharp_reach), false);
        float distance = hit.distance >= 0.0 ? hit.distance
            : exit.window != NONE ? exit.distance : far_box_exit(ray.size, origin, direction).distance;
        float width = footprint_in_room(ray, result.distance + distance) + spread * distance;
        if (is_mirrored) {
            float blurred = smoothstep(0.0, sharp_reach, distance);
            add_sample(result, ray, light, baked_surroundings(bake, origin, direction, light.terms), share * blurred);
            if (blurred >= 1.0) break;
            share *= 1.0 - blurred;
        } else {
            result.distance = distance;
        }
        if (hit.distance < 0.0) {
            vec3 point = origin + direction * distance;
            if (exit.window == NONE) add_sample(result, ray, light, front_wall(point, light.terms), share);
            else result.radiance += share * ray.room.tint * window_from_within(ray, light.glow, exit.window, point, direction, width);
            break;
        }

        RoomSurface surface = room_surface(kind, hit, direction, width);
        if (!is_mirrored) add_gloss(surface, gloss_strength(ray));
        RoomSample seen = shade_room(kind, bake, surface, light.terms);
        Sunbeam beam = sunbeam_at(ray, light, seen, width);
        if (beam.share.g > 0.0 && !is_blocked_in_room(kind, surface.ray_origin, beam.to_sun, beam.reach)) {
            seen.sun_visibility = beam.share;
        }
        // Bounced sunlight, too, is baked only around the rest pose.
        seen.position = surface.rest_position;
        add_sample(result, ray, light, seen, share);
        if (!is_mirrored) result.is_furniture = seen.is_furniture;
        if (surface.gloss <= 0.0) break;

        share = mirrored_share(surface);
        spread = 2.0 * surface.finish.roughness * surface.finish.roughness;
        origin = surface.ray_origin;
        direction = above_face(surface, reflect(direction, surface.normal));
    }
    add_interior(pixel, store_tier(TIER_TRACED, pixel, ray, light, result));
}
