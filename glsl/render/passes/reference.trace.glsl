#version 460
// Ground truth: one path-traced sample for each pixel. A window follows up to four paths, one for
// each light that `compose_window` takes.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"
#include "render/path.glsl"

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
    GpuAovs aovs = GpuAovs(max(hit.distance, 0.0), 0u, 0u);
    if (hit.distance < 0.0) {
        store_pixel(pixel, visible_sky(frame.sky, direction), 0.0, aovs);
        return;
    }
    float width = frame.footprint * hit.distance, slack = hit.distance / frame.focal_pixels;
    OutdoorSurface surface = outdoor_surface(hit, direction, width);
    vec3 position = frame.eye + direction * hit.distance, face = surface.face_normal;
    vec3 origin = lifted(position, face, slack);

    bool is_window = surface.window != NONE;
    WindowHit pane;
    if (is_window) pane = meet_window(surface.window, direction, hit.distance, face);
    RoomRay ray = pane.ray;
    uint legs = !is_window ? 1u : is_covered(pane) ? 4u : 2u;
    vec3 found[4] = vec3[](vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    for (uint leg = 0u; leg < legs; leg++) {
        Sampler points = Sampler(frame.sample_index, hash(index, leg), 0u);
        Path path = begin_path(NONE, origin, direction, points);
        if (leg == LEG_MIRROR) {
            path.direction = reflect(direction, glass_normal(pane));
            if (frame.has_reflections == 0u) {
                found[leg] = visible_sky(frame.sky, path.direction);
                continue;
            }
        } else if (leg == LEG_OUTSIDE) {
            path.direction = bar_material(pane).normal;
        } else if (is_window) {
            path = begin_path(ray.window.room, ray.origin, leg == LEG_INSIDE ? -ray.window.normal : ray.direction, points);
        }
        path.starts_on_sheet = leg >= LEG_INSIDE;
        Hit given = hit;
        if (is_window) given.distance = -1.0;
        follow(path, given, face, width);
        found[leg] = path.radiance;
        if (is_window && leg == LEG_ROOM) {
            GpuSeen seen = GpuSeen(ray.distance + path.first.distance * ray.room.scale, path.first.is_furniture);
            aovs = window_aovs(pane, seen, vec3(1.0, 0.0, 0.0));
            add_to_lamps_aov(pixel, path.lamps);
        }
    }
    vec3 radiance = found[0];
    if (is_window) {
        vec3 bars = surrounded(bar_material(pane), -direction, found[LEG_OUTSIDE], found[LEG_OUTSIDE]);
        WindowLight light = WindowLight(found[LEG_ROOM] * ray.room.tint, found[LEG_INSIDE] * ray.room.tint, found[LEG_OUTSIDE], found[LEG_MIRROR], bars);
        radiance = compose_window(pane.layers, light, window_reflectance(pane));
    }
    store_pixel(pixel, through_haze(frame.sky, radiance, direction, hit.distance), hit.distance, aovs);
}
