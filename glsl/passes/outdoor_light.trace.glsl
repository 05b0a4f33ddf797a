#version 460
// The rays that each pixel sends into the outdoors: to the sun, around the sky, along its mirror
// direction, and on through a second window of its room.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/outdoor_rays.glsl"
#include "bound/window.glsl"

MUTABLE_TABLE(MutableOutdoorLights, GpuOutdoorLight);

// Pixels per metre over which reflections fade from the sky alone to the real street.
const vec2 REFLECTION_BAND = vec2(2.0, 5.0);

// Every 4 x 4 pixels hold one stratified set of directions between them, and `compose` averages
// such a block (Keller and Heidrich 2001, "Interleaved Sampling").
vec3 ambient_light(ivec2 pixel, vec3 origin, vec3 normal) {
    uint member = uint(pixel.x & 3) * 4u + uint(pixel.y & 3);
    // Turning the members round gives each pixel all directions in time.
    member = (member + 7u * frame.sample_index) % 16u;
    vec3 sum = vec3(0.0);
    for (uint ray = 0u; ray < frame.sky_rays; ray++) {
        uint index = (frame.sample_index * 16u + member) * frame.sky_rays + ray;
        sum += ambient_along(origin, cosine_direction(normal, sobol(index, 11u)), false);
    }
    return sum / float(frame.sky_rays);
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    uint index = pixel_index(pixel);
    GpuGeometry geometry = Geometries(frame.pixels.geometry).at[index];
    if (geometry.distance == 0.0) return;
    vec3 direction = pixel_ray(pixel), face = unpack_direction(geometry.normal);
    float pixel_metres = geometry.distance / frame.focal_pixels, width = frame.footprint * geometry.distance;
    // A simpler mesh may be drawn up to a pixel inside the one that rays meet.
    vec3 origin = lifted(frame.eye + direction * geometry.distance, face, pixel_metres);

    GpuOutdoorLight light = GpuOutdoorLight(0u, 0.0, 0u, 0u, ENDLESS);
    vec2 on_disc = frame.sample_index == 0u ? vec2(0.0) : (sobol(frame.sample_index, 13u) - 0.5) * SUN_RADIUS;
    light.sun_visibility = sun_visibility(origin, face, normalize(basis_around(frame.sky.to_sun) * vec3(on_disc, 1.0)));

    // The scenery that this pixel sees by a mirror, and through its room.
    vec3 origins[2] = vec3[](origin, origin), directions[2];
    vec3 shares[2] = vec3[](vec3(0.0), vec3(0.0)), glows[2] = shares;
    vec3 mirror_normal = face;
    if (geometry.window == NONE) {
        GpuFinish finish = Finishes(frame.pixels.finish).at[index];
        light.ambient = pack_colour(ambient_light(pixel, origin, face) * frame.exposure);
        mirror_normal = unpack_direction(finish.normal);
        shares[0] = vec3(mirror_share(unpackUnorm2x16(finish.roughness_metallic).x) > 0.0);
    } else {
        RoomRay ray = enter_window(geometry.window, direction * geometry.distance, direction);
        mirror_normal = leant(ray.room, ray.window, face, window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, width).frame.glass_slope);
        shares[0] = vec3(1.0);
        Exit exit = Exit(NONE, 0.0, 0.0);
        if (ray.room.faces_several_ways != 0u && has_feature(FEATURE_SEE_THROUGH)) exit = find_exit(ray.room, ray.origin, ray.direction);
        if (exit.window != NONE) {
            GpuWindow window = Windows(frame.world.windows).at[exit.window];
            GpuWindowLight daylight = WindowLights(frame.world.window_lights).at[exit.window];
            vec3 point = ray.origin + ray.direction * exit.distance;
            WindowLayers layers = window_layers(window, ray.room.scale, point, ray.direction, width);
            vec3 glow = RoomLights(frame.world.room_lights).at[window.room].glow;
            float reflectance = glass_reflectance(dot(ray.direction, window.normal), layers.frame.coating, 0.0);
            // Seen from within, inside and outside change places.
            WindowLight around = WindowLight(vec3(0.0), 0.5 * (daylight.sky + daylight.ground), glow, glow, layers.frame.albedo * glow);
            glows[1] = compose_window(layers, around, reflectance);
            shares[1] = window_transparency(layers, reflectance);
            origins[1] = lifted(world_position(ray.room, point), world_direction(ray.room, window.normal), 0.03);
            light.beyond_distance = exit.clear_distance;
        }
    }
    directions[0] = reflect(direction, mirror_normal);
    directions[0] = normalize(directions[0] + face * max(1e-3 - dot(directions[0], face), 0.0));
    directions[1] = direction;

    float near = smoothstep(REFLECTION_BAND.x, REFLECTION_BAND.y, 1.0 / pixel_metres);
    for (uint leg = 0u; leg < 2u; leg++) {
        if (shares[leg].g <= 0.0) continue;
        float real = leg == 0u && !has_feature(FEATURE_REFLECTIONS) ? 0.0 : near;
        vec3 radiance = vec3(0.0);
        if (real < 1.0) radiance += (1.0 - real) * visible_sky(frame.sky, directions[leg]);
        if (real > 0.0) radiance += real * scenery_along(origins[leg], directions[leg], width);
        glows[leg] += shares[leg] * radiance;
    }
    light.reflected = pack_colour(glows[0] * frame.exposure);
    light.beyond = pack_colour(glows[1] * frame.exposure);
    MutableOutdoorLights(frame.pixels.outdoor_light).at[index] = light;
}
