#version 460
// Ground truth: one path-traced sample for each pixel. A window follows up to five paths, one for
// each light that `compose_window` takes. One more starts on the blended surfaces before it.
// An eye in a room has one path, which starts there.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/aovs.glsl"
#include "render/path.glsl"

const uint LEG_ROOM = 0;
const uint LEG_MIRROR = 1;
const uint LEG_INSIDE = 2;
const uint LEG_OUTSIDE = 3;
const uint LEG_BLENDED = 4;
const uint LEG_BARS = 5;
const uint LEGS = 6;

// Picks one of the blended surfaces before the solid one, by how much of the pixel it makes. `passed` is what they
// leave of the solid one.
Hit pick_blended(ivec2 pixel, vec3 direction, float solid_distance, float choice, out float passed) {
    Hit picked = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
    float travelled = NEAR;
    passed = 1.0;
    for (uint layer = 0u; layer < MOST_OUTDOOR_LAYERS && frame.world.has_clear != 0u && passed > 0.0; layer++) {
        Hit hit = next_blended(pixel, solid_distance, travelled);
        if (hit.distance < 0.0) break;
        float weight = passed * outdoor_surface(hit, direction, footprint_at(hit.distance)).alpha;
        passed -= weight;
        if (weight > 0.0 && takes_place(weight / (1.0 - passed), choice)) picked = hit;
    }
    return picked;
}

// Whether the eye's ray gets past the bars and curtains of a window, if the room stops it at `distance`.
bool looks_out(RoomRay ray, float distance) {
    Exit exit = exit_from_floor(ray.room, ray.origin, ray.direction);
    if (distance < exit.clear_distance) return false;
    GpuWindow window = window_at(exit.window);
    WindowLayers layers = window_layers(window, ray.room.scale, ray.origin + ray.direction * exit.distance, ray.direction, 0.0);
    layers = faded(layers, window_presence(ray.room, window));
    return (1.0 - layers.frame.coverage) * (1.0 - layers.curtain.coverage) > 0.5;
}

// A bit for each of a window's paths that adds to its pixel.
uint legs_of(WindowHit pane) {
    bool has_glass = pane.layers.frame.coverage < 1.0, has_cloth = has_glass && pane.layers.curtain.coverage > 0.0;
    // The AOVs ignore what hides the room. All but the lamps' come from a pixel's centre.
    bool has_room = (has_glass && pane.layers.curtain.coverage < 1.0) || frame.jitter == vec2(0.0) || has_feature(FEATURE_LAMPS_AOV);
    return uint(has_room) << LEG_ROOM | uint(has_glass) << LEG_MIRROR | uint(has_cloth) << LEG_INSIDE | uint(has_cloth) << LEG_OUTSIDE
        | uint(pane.layers.frame.coverage > 0.0) << LEG_BARS;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    uint index = pixel_index(pixel);
    vec3 direction = pixel_ray(pixel);
    RoomRay ray;
    bool is_inside = ray_from_inside(direction, ray);
    Hit solid = visible_hit(pixel, direction);
    if (is_inside) solid.distance = -1.0;
    GpuAovs aovs = GpuAovs(geometry_at(pixel).distance, 0u, 0u);
    float passed = 1.0;
    Sampler choices = Sampler(frame.sample_index, hash(index, LEGS), 0u);
    Hit blended = is_inside ? solid : pick_blended(pixel, direction, aovs.distance, next_1d(choices), passed);

    uint window = NONE, legs = blended.distance >= 0.0 ? 1u << LEG_BLENDED : uint(is_inside);
    WindowHit pane;
    if (solid.distance >= 0.0) {
        OutdoorSurface surface = outdoor_surface(solid, direction, footprint_at(solid.distance));
        window = surface.window;
        if (window != NONE) pane = meet_window(window, pixel_start(pixel), direction, solid.distance, surface.face_normal);
        legs |= window == NONE ? 1u : legs_of(pane);
    }
    if (window != NONE) ray = pane.ray;
    vec3 found[LEGS] = vec3[](vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    for (; legs != 0u; legs &= legs - 1u) {
        uint leg = uint(findLSB(legs));
        Hit hit = leg == LEG_BLENDED ? blended : solid;
        bool is_window = window != NONE && leg < LEG_BLENDED;
        float width = footprint_at(is_inside ? far_box_exit(ray.size, ray.origin, ray.direction).distance : hit.distance);
        vec3 face = is_inside ? -direction : outdoor_face(hit, direction);
        Sampler points = Sampler(frame.sample_index, hash(index, leg), 0u);
        Path path = begin_path(NONE, lifted(frame.eye + pixel_point(pixel, hit.distance), face, pixel_metres(hit.distance)), direction, points);
        if (leg == LEG_MIRROR) {
            path.direction = reflect(direction, glass_normal(pane));
            if (frame.has_reflections == 0u) {
                found[leg] = visible_sky(interiors.sky, path.direction);
                continue;
            }
        } else if (leg == LEG_OUTSIDE) {
            path.direction = pane.face;
        } else if (is_window || is_inside) {
            path = begin_path(ray.window.room, ray.origin, leg == LEG_INSIDE ? -ray.window.normal : ray.direction, points);
        }
        path.starts_on_sheet = leg == LEG_INSIDE || leg == LEG_OUTSIDE;
        if (is_window) hit.distance = -1.0;
        follow(path, hit, face, width);
        found[leg] = path.radiance;
        if ((is_window || is_inside) && leg == LEG_ROOM) {
            SeenPoint seen = SeenPoint(ray.distance + path.first.distance * ray.room.scale, path.first.is_furniture);
            if (is_window) aovs = window_aovs(pane, seen, vec3(1.0, 0.0, 0.0));
            else if (!looks_out(ray, path.first.distance)) aovs = inside_aovs(seen);
            add_to_lamps_aov(pixel, path.lamps);
        }
    }
    vec3 radiance = found[0];
    if (window != NONE) {
        WindowLight light = WindowLight(found[LEG_ROOM] * ray.room.tint, found[LEG_INSIDE] * ray.room.tint, found[LEG_OUTSIDE], found[LEG_MIRROR], found[LEG_BARS]);
        radiance = compose_window(pane.layers, light, window_reflectance(pane));
    }
    if (is_inside) radiance *= ray.room.tint;
    else radiance = solid.distance < 0.0 ? background(direction) : through_haze(interiors.sky, radiance, direction, solid.distance);
    if (blended.distance >= 0.0) radiance = mix(through_haze(interiors.sky, found[LEG_BLENDED], direction, blended.distance), radiance, passed);
    store_matte(pixel, is_inside || solid.distance >= 0.0 ? 1.0 : 1.0 - passed);
    store_pixel(pixel, radiance, max(solid.distance, 0.0), aovs);
}
