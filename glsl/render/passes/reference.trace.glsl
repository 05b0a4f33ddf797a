#version 460
// Ground truth: one path-traced sample for each pixel. A window follows up to five paths, one for
// each light that `compose_window` takes. One more starts on the blended surfaces before it.
// An eye in a room has one path, which starts there.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "common/stash.glsl"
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

void stash_leg(uint leg, vec3 radiance) {
    for (uint channel = 0u; channel < 3u; channel++) stashed(3u * leg + channel) = floatBitsToUint(radiance[channel]);
}

vec3 stashed_leg(uint leg) {
    return uintBitsToFloat(uvec3(stashed(3u * leg), stashed(3u * leg + 1u), stashed(3u * leg + 2u)));
}

// Where a pixel's paths start. It takes many registers, so it is found again for each use.
struct Start {
    vec3 direction;
    bool is_inside;
    Hit solid;
    uint window; // or NONE
    WindowHit pane;
    RoomRay ray;
};

Start start_at(ivec2 pixel) {
    WindowLayers no_layers = {};
    Start start;
    start.direction = pixel_ray(pixel);
    start.pane = WindowHit(unset_ray(), no_layers, vec3(0.0), vec3(0.0), 0.0);
    start.ray = unset_ray();
    start.is_inside = ray_from_inside(start.direction, start.ray);
    start.solid = visible_hit(pixel, start.direction);
    if (start.is_inside) start.solid.distance = -1.0;
    start.window = NONE;
    if (start.solid.distance < 0.0) return start;
    OutdoorSurface surface = outdoor_surface(start.solid, start.direction, 0.0);
    start.window = surface.window;
    if (start.window == NONE) return start;
    start.pane = meet_window(start.window, pixel_start(pixel), start.direction, start.solid.distance, surface.face_normal);
    start.ray = start.pane.ray;
    return start;
}

// Returns the path's radiance. That of the room also sets the AOVs.
vec3 follow_leg(ivec2 pixel, uint leg, Hit blended, inout GpuAovs aovs) {
    Start start = start_at(pixel);
    Hit hit = leg == LEG_BLENDED ? blended : start.solid;
    bool is_window = start.window != NONE && leg < LEG_BLENDED, is_in_room = is_window || start.is_inside;
    float width = footprint_at(start.is_inside ? far_box_exit(start.ray.size, start.ray.origin, start.ray.direction).distance : hit.distance);
    vec3 face = start.is_inside ? -start.direction : outdoor_face(hit, start.direction);
    Sampler points = Sampler(frame.sample_index, hash(pixel_index(pixel), leg), 0u);
    Path path = begin_path(NONE, lifted(frame.eye + pixel_point(pixel, hit.distance), face, pixel_metres(hit.distance)), start.direction, points);
    if (leg == LEG_MIRROR) {
        path.direction = reflect(start.direction, glass_normal(start.pane));
        if (frame.has_reflections == 0u) {
            path.radiance = visible_sky(interiors.sky, path.direction);
            path.throughput = vec3(0.0);
        }
    } else if (leg == LEG_OUTSIDE) {
        path.direction = start.pane.face;
    } else if (is_in_room) {
        path = begin_path(start.ray.window.room, start.ray.origin, leg == LEG_INSIDE ? -start.ray.window.normal : start.ray.direction, points);
    }
    path.starts_on_sheet = leg == LEG_INSIDE || leg == LEG_OUTSIDE;
    if (is_window) hit.distance = -1.0;
    follow(path, hit, face, width);
    if (is_in_room && leg == LEG_ROOM) {
        start = start_at(pixel + int(interiors.zero));
        SeenPoint seen = SeenPoint(start.ray.distance + path.first.distance * start.ray.room.scale, path.first.thing);
        if (is_window) aovs = window_aovs(start.pane, seen, vec3(1.0, 0.0, 0.0));
        else if (looks_out(start.ray, path.first.distance)) seen.distance = -1.0;
        else aovs = inside_aovs(seen);
        store_seen(pixel, seen);
        add_to_lamps_aov(pixel, path.lamps);
    }
    return path.radiance;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    Start start = start_at(pixel);
    GpuAovs aovs = GpuAovs(geometry_at(pixel).distance, 0u, 0u);
    float passed = 1.0;
    Sampler choices = Sampler(frame.sample_index, hash(pixel_index(pixel), LEGS), 0u);
    Hit blended = start.is_inside ? start.solid : pick_blended(pixel, start.direction, aovs.distance, next_1d(choices), passed);
    uint legs = blended.distance >= 0.0 ? 1u << LEG_BLENDED : uint(start.is_inside);
    if (start.solid.distance >= 0.0) legs |= start.window == NONE ? 1u : legs_of(start.pane);

    store_seen(pixel, SeenPoint(-1.0, SEEN_SHELL));
    // The stash has room for all legs but the last.
    for (uint leg = 0u; leg < LEG_BARS; leg++) stash_leg(leg, vec3(0.0));
    vec3 of_bars = vec3(0.0);
    for (; legs != 0u; legs &= legs - 1u) {
        uint leg = uint(findLSB(legs));
        pixel += int(interiors.zero);
        vec3 found = follow_leg(pixel, leg, blended, aovs);
        if (leg < LEG_BARS) stash_leg(leg, found);
        of_bars = found * float(leg == LEG_BARS);
    }

    start = start_at(pixel + int(interiors.zero));
    vec3 radiance = stashed_leg(LEG_ROOM), direction = start.direction;
    Hit solid = start.solid;
    bool is_inside = start.is_inside;
    if (start.window != NONE) {
        vec3 tint = start.ray.room.tint;
        WindowLight light = WindowLight(radiance * tint, stashed_leg(LEG_INSIDE) * tint, stashed_leg(LEG_OUTSIDE), stashed_leg(LEG_MIRROR), of_bars);
        radiance = compose_window(start.pane.layers, light, window_reflectance(start.pane));
    }
    if (is_inside) radiance *= start.ray.room.tint;
    else radiance = solid.distance < 0.0 ? background(direction) : through_haze(interiors.sky, radiance, direction, solid.distance);
    if (blended.distance >= 0.0) radiance = mix(through_haze(interiors.sky, stashed_leg(LEG_BLENDED), direction, blended.distance), radiance, passed);
    store_matte(pixel, is_inside || solid.distance >= 0.0 ? 1.0 : 1.0 - passed);
    store_pixel(pixel, radiance, max(solid.distance, 0.0), aovs);
}
