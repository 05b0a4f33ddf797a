#version 460
// Finishes every pixel: sky, walls, and windows over what the tiers found behind them.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/facts.glsl"
#include "bound/baked_room.glsl"
#include "bound/outdoor_surface.glsl"

// Averages the 4 x 4 block over which `outdoor_light` spread its directions, on this surface only.
vec3 ambient_light(ivec2 pixel, vec3 direction, GpuGeometry centre) {
    vec3 normal = unpack_direction(centre.normal);
    float plane = dot(normal, direction) * centre.distance;
    float tolerance = 0.01 + 2.0 * centre.distance / frame.focal_pixels;
    // The block swaps sides from sample to sample, having no middle pixel.
    ivec2 corner = clamp(pixel - 1 - ivec2(uvec2(frame.sample_index, frame.sample_index >> 1) & 1u), ivec2(0), max(ivec2(frame.size) - 4, 0));
    vec3 sum = vec3(0.0);
    float total = 0.0;
    for (int member = 0; member < 16; member++) {
        ivec2 other = min(corner + ivec2(member & 3, member >> 2), ivec2(frame.size) - 1);
        GpuGeometry geometry = Geometries(frame.pixels.geometry).at[pixel_index(other)];
        if (geometry.distance == 0.0 || geometry.window != NONE) continue;
        float off_plane = abs(dot(normal, pixel_ray(other)) * geometry.distance - plane) / tolerance;
        float alike = smoothstep(0.3, 0.9, dot(normal, unpack_direction(geometry.normal)));
        float weight = (alike + 0.02) / (1.0 + off_plane * off_plane);
        sum += weight * unpack_colour(OutdoorLights(frame.pixels.outdoor_light).at[pixel_index(other)].ambient);
        total += weight;
    }
    return sum / (max(total, 1e-20) * frame.exposure);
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
    GpuOutdoorLight outdoors = OutdoorLights(frame.pixels.outdoor_light).at[index];
    vec3 position = frame.eye + direction * geometry.distance, face = unpack_direction(geometry.normal);
    vec3 reflected = unpack_colour(outdoors.reflected) / frame.exposure;
    float motion_distance = geometry.distance;
    vec3 radiance;
    if (geometry.window == NONE) {
        GpuFinish stored = Finishes(frame.pixels.finish).at[index];
        vec2 surface = unpackUnorm2x16(stored.roughness_metallic);
        Finish finish = Finish(unpack_colour(stored.albedo), surface.x, surface.y, unpack_direction(stored.normal));
        // Most light comes from above, which is what lets a normal map show in the shade.
        vec3 ambient = ambient_light(pixel, direction, geometry) * (1.0 + 0.6 * (finish.normal.y - face.y));
        radiance = unpack_colour(stored.emission) / frame.exposure + directly_lit(finish, position, -direction, outdoors.sun_visibility)
            + surrounded(finish, -direction, ambient, mix(ambient, reflected, mirror_share(finish.roughness)));
    } else {
        RoomRay ray = enter_window(geometry.window, direction * geometry.distance, direction);
        WindowLayers layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, frame.footprint * geometry.distance);
        GpuRoomLight room = RoomLights(frame.world.room_lights).at[ray.window.room];
        WindowLight light = WindowLight(imageLoad(half_images[frame.pixels.interior_image], pixel).rgb / frame.exposure,
                                        vec3(0.0), vec3(0.0), reflected, vec3(0.0));
        if (layers.frame.coverage + layers.curtain.coverage > 0.0) {
            GpuWindowLight daylight = WindowLights(frame.world.window_lights).at[geometry.window];
            vec3 ambient = 0.5 * (daylight.sky + daylight.ground);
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
