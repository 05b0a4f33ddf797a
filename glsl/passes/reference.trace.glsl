#version 460
// Ground truth: one path-traced sample for each pixel. A window follows up to four paths, one for
// each light that `compose_window` takes.
#include "bound/bindings.glsl"
#include "bound/launch.glsl"
#include "bound/facts.glsl"
#include "bound/path.glsl"

const uint LEG_ROOM = 0;
const uint LEG_MIRROR = 1;
const uint LEG_INSIDE = 2;
const uint LEG_OUTSIDE = 3;

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    uint index = pixel_index(pixel);
    vec3 direction = pixel_ray(pixel);
    Hit hit = visible_hit(pixel, direction);
    GpuPixelFacts facts = GpuPixelFacts(max(hit.distance, 0.0), 0u, 0u);
    if (hit.distance < 0.0) {
        store_pixel(pixel, visible_sky(frame.sky, direction), 0.0, facts);
        return;
    }
    random_state = hash(index, frame.sample_index);
    first_bounce_choice = sobol(frame.sample_index, 2u * index);
    float width = frame.footprint * hit.distance, slack = hit.distance / frame.focal_pixels;
    OutdoorSurface surface = outdoor_surface(hit, direction, width);
    vec3 position = frame.eye + direction * hit.distance, face = surface.face_normal;
    vec3 origin = lifted(position, face, slack);

    bool is_window = surface.window != NONE;
    RoomRay ray;
    WindowLayers layers;
    if (is_window) {
        ray = enter_window(surface.window, direction * hit.distance, direction);
        layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, width);
    }
    uint legs = !is_window ? 1u : layers.frame.coverage + layers.curtain.coverage > 0.0 ? 4u : 2u;
    vec3 found[4] = vec3[](vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    for (uint leg = 0u; leg < legs; leg++) {
        Path path = begin_path(NONE, origin, direction);
        if (!is_window) {
            leave_outdoor_surface(path, surface, position, slack);
        } else if (leg == LEG_MIRROR) {
            path.direction = reflect(direction, leant(ray.room, ray.window, face, layers.frame.glass_slope));
            if (!has_feature(FEATURE_REFLECTIONS)) {
                found[leg] = visible_sky(frame.sky, path.direction);
                continue;
            }
        } else if (leg == LEG_OUTSIDE) {
            Finish white = Finish(vec3(1.0), 1.0, 0.0, bar_finish(ray, layers.frame, face).normal);
            path.radiance = directly_lit(white, position, -direction, sun_visibility(origin, face, frame.sky.to_sun));
            scatter(path, origin, face);
        } else {
            path = begin_path(ray.window.room, ray.origin, ray.direction);
            if (leg == LEG_INSIDE) {
                if (has_feature(FEATURE_MOTION)) start_room_clock(ray.room.id, frame.seconds);
                RoomSurface sheet = plain_surface(ray.origin, -ray.window.normal, vec3(1.0));
                light_room_vertex(path, ray.room, Kinds(frame.world.kinds).at[ray.room.kind], sheet, width);
                scatter(path, ray.origin, -ray.window.normal);
                path.seeks_lamps = true;
            }
        }
        follow(path, width);
        found[leg] = path.radiance;
        if (is_window && leg == LEG_ROOM) {
            GpuSeen seen = GpuSeen(ray.distance + path.first.distance * ray.room.scale, path.first.is_furniture);
            facts = window_facts(ray, layers, seen, vec3(1.0, 0.0, 0.0));
            if (has_feature(FEATURE_LAMPS_AOV)) MutableVec3s(frame.pixels.lamps).at[index] += path.lamps * frame.sample_weight;
        }
    }
    vec3 radiance = found[0];
    if (is_window) {
        vec3 bars = surrounded(bar_finish(ray, layers.frame, face), -direction, found[LEG_OUTSIDE], found[LEG_OUTSIDE]);
        WindowLight light = WindowLight(found[LEG_ROOM] * ray.room.tint, found[LEG_INSIDE] * ray.room.tint, found[LEG_OUTSIDE], found[LEG_MIRROR], bars);
        radiance = compose_window(layers, light, glass_reflectance(-dot(direction, face), layers.frame.coating, frame.grazing_boost));
    }
    store_pixel(pixel, through_haze(frame.sky, radiance, direction, hit.distance), hit.distance, facts);
}
