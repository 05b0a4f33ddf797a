#version 460
// Finishes every pixel: sky, walls, and windows over what the tiers found behind them.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/facts.glsl"
#include "bound/baked_room.glsl"
#include "bound/outdoor_surface.glsl"
#include "bound/probes.glsl"

vec3 reflection(ProbedLight probed, float distance, vec3 mirrored) {
    float real = scenery_share(distance) * probed.reflection_found;
    return real < 1.0 ? mix(visible_sky(frame.sky, mirrored), probed.reflected, real) : probed.reflected;
}

// The cd/m² that the tiers have left. `classify` may round a tiny weight to none, and list no pixel for it.
vec3 interior(ivec2 pixel, vec3 tiers) {
    const float TINY = 1e-4;
    vec3 exposed = vec3(0.0);
    if (tiers[TIER_FLAT] > TINY) exposed += imageLoad(half_images[frame.pixels.radiance_image], pixel).rgb;
    if (tiers[TIER_FLAT] < 1.0 - TINY) exposed += imageLoad(half_images[frame.pixels.interior_image], pixel).rgb;
    return exposed / frame.exposure;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    uint index = pixel_index(pixel);
    GpuGeometry geometry = Geometries(frame.pixels.geometry).at[index];
    vec3 direction = pixel_ray(pixel);
    GpuPixelFacts facts = GpuPixelFacts(geometry.distance, 0u, 0u);
    if (geometry.distance == 0.0) {
        store_pixel(pixel, visible_sky(frame.sky, direction), 0.0, facts);
        return;
    }
    ProbedLight outdoors = probed_light(pixel, geometry);
    vec3 position = frame.eye + direction * geometry.distance, face = unpack_direction(geometry.normal);
    float motion_distance = geometry.distance;
    vec3 radiance;
    if (geometry.window == NONE) {
        GpuFinish stored = Finishes(frame.pixels.finish).at[index];
        vec2 surface = unpackUnorm2x16(stored.roughness_metallic);
        Finish finish = Finish(unpack_colour(stored.albedo), surface.x, surface.y, unpack_direction(stored.normal));
        // Most light comes from above, which is what lets a normal map show in the shade.
        vec3 ambient = outdoors.ambient * (1.0 + 0.6 * (finish.normal.y - face.y)), mirrored = ambient;
        float sharp = mirror_share(finish.roughness);
        if (sharp > 0.0) mirrored = mix(ambient, reflection(outdoors, geometry.distance, mirror_direction(direction, finish.normal, face)), sharp);
        radiance = unpack_colour(stored.emission) / frame.exposure + directly_lit(finish, position, -direction, outdoors.sun_visibility)
            + surrounded(finish, -direction, ambient, mirrored);
    } else {
        RoomRay ray = enter_window(geometry.window, direction * geometry.distance, direction);
        WindowLayers layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, frame.footprint * geometry.distance);
        GpuRoomLight room = RoomLights(frame.world.room_lights).at[ray.window.room];
        vec3 reflected = reflection(outdoors, geometry.distance, mirror_direction(direction, leant(ray.room, ray.window, face, layers.frame.glass_slope), face));
        WindowLight light = WindowLight(interior(pixel, room.tiers), vec3(0.0), vec3(0.0), reflected, vec3(0.0));
        if (layers.frame.coverage + layers.curtain.coverage > 0.0) {
            vec3 ambient = window_daylight(geometry.window) * vec2(0.5);
            Finish bars = bar_finish(ray, layers.frame, face);
            vec3 white = directly_lit(Finish(vec3(1.0), 1.0, 0.0, bars.normal), position, -direction, outdoors.sun_visibility);
            light.outside = ambient + white;
            // The sides of the bars catch a little of the room's light.
            light.bars = surrounded(bars, -direction, light.outside + 0.06 * room.glow, ambient);
            bake = Bakes(frame.world.bakes).at[ray.room.kind];
            light.inside = ray.room.tint * weigh_terms(room, lit_front(ray.origin, room.terms).terms);
        }
        float reflectance = glass_reflectance(-dot(direction, face), layers.frame.coating, frame.grazing_boost);
        radiance = compose_window(layers, light, reflectance);
        GpuSeen seen = SeenPoints(frame.pixels.seen).at[index];
        facts = window_facts(ray, layers, seen, room.tiers);
        if (luminance(window_transparency(layers, reflectance) * light.room) > 0.5 * luminance(radiance)) motion_distance = seen.distance;
        if (has_feature(FEATURE_TIER_COLOURS)) radiance = mix(radiance, room.tiers * 0.5 / frame.exposure, 0.45);
    }
    store_pixel(pixel, through_haze(frame.sky, radiance, direction, geometry.distance), motion_distance, facts);
}
