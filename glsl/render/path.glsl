// A plain path tracer over the outdoors and the rooms, joined at their windows. It reads no bake.

#ifndef RENDER_PATH
#define RENDER_PATH

#include "render/outdoor_lamps.glsl"
#include "render/outdoor_surface.glsl"
#include "render/outdoor_trace.glsl"
#include "render/path_sampling.glsl"
#include "interiors/interiors.glsl"

const uint MAX_PATH_STEPS = 64;
// Russian roulette starts after this many bounces.
const uint SURE_BOUNCES = 3;
// The first vertex tries every lamp of a room that has no more than this.
const uint SURE_LAMPS = 16;

struct Path {
    uint room; // or NONE outdoors; `origin` and `direction` are in its space
    vec3 origin;
    vec3 direction;
    vec3 throughput;
    uint bounces;      // counts only diffuse bounces and rough outdoor reflections
    bool seeks_lamps;  // whether the last vertex sampled the room's emitters (next-event estimation)
    float cosine;      // of the direction sampled at the last diffuse vertex, for MIS
    bool is_mirrored;  // whether it has taken a glossy reflection in a room
    bool has_left;     // whether it has left the room that it began in, or began outdoors
    bool takes_lamplight; // false once it has left a surface whose lamplight is painted in
    vec3 radiance;
    vec3 lamps;        // the first room's own light, before schedule and tint
    GpuSeen first;     // the first vertex, in the path's own space
    Sampler points;
};

Path begin_path(uint room, vec3 origin, vec3 direction, Sampler points) {
    return Path(room, origin, direction, vec3(1.0), 0u, false, 0.0, false, room == NONE, true, vec3(0.0), vec3(0.0), GpuSeen(-1.0, 0u), points);
}

void scatter(inout Path path, vec3 origin, vec3 normal) {
    path.origin = origin;
    path.direction = cosine_direction(normal, next_2d(path.points));
    path.cosine = dot(path.direction, normal);
    path.seeks_lamps = false;
    path.bounces++;
}

// Mirrors a direction in a facet drawn from the GGX distribution.
vec3 rough_reflection(vec3 direction, Material material, vec2 u) {
    float slope = material.roughness * material.roughness * sqrt(u.x / (1.0 - u.x));
    return reflect(direction, normalize(basis_around(material.normal) * vec3(slope * cos(2.0 * PI * u.y), slope * sin(2.0 * PI * u.y), 1.0)));
}

void add_room_light(inout Path path, GpuRoom room, vec3 radiance, bool is_screen) {
    if (!path.takes_lamplight) return;
    vec3 lamps = room_lamps(room);
    radiance *= path.throughput;
    path.radiance += radiance * (is_screen ? screen_light(room, lamps) : lamps);
    if (!path.has_left) path.lamps += radiance;
}

// Lights a vertex from the room's lamps, its emitters and the sun.
void light_room_vertex(inout Path path, GpuRoom room, RoomSurface surface, float width) {
    PosedKind posed = posed_kind(room, 1.0);
    GpuRoomKind kind = posed.kind;
    vec3 origin = surface.ray_origin, normal = surface.normal;
    uint first = 0u, end = kind.lamp_count;
    float gain = 1.0, lamp_choice = next_1d(path.points);
    if (path.bounces > 0u || kind.lamp_count > SURE_LAMPS) {
        // One lamp stands for all, by its share of the unshadowed light.
        float total = 0.0, picked = 1.0;
        end = 0u;
        for (uint lamp = 0u; lamp < kind.lamp_count; lamp++) {
            float weight = luminance(unshadowed_radiance(kind, lamp, surface));
            total += weight;
            if (weight <= 0.0 || !takes_place(weight / total, lamp_choice)) continue;
            first = lamp;
            end = lamp + 1u;
            picked = weight;
        }
        gain = total / picked;
    }
    for (uint lamp = first; lamp < end; lamp++) add_room_light(path, room, lamp_radiance(posed, lamp, surface) * gain, false);
    if (kind.emitter_count > 0u) {
        float choice = next_1d(path.points);
        EmitterSample found = sample_emitters(posed, origin, normal, choice, next_2d(path.points));
        add_room_light(path, room, surface.albedo * found.lux_per_steradian / (PI * found.density + found.cosine), found.is_screen);
    }
    ShadowRay sunbeam = ray_to_sun(vec3(0.0), next_2d(path.points));
    vec3 to_sun = room_direction(room, sunbeam.direction);
    if (!sun_is_up(frame.sky) || !has_feature(FEATURE_SUN_IN_ROOMS) || dot(normal, to_sun) <= 0.0) return;
    Exit exit = find_exit(room, origin, to_sun);
    if (exit.window == NONE || is_blocked_in_room(posed, origin, to_sun, exit.clear_distance)) return;
    vec3 outwards = world_direction(room, window_at(exit.window).normal);
    sunbeam.origin = lifted(world_position(room, origin + to_sun * exit.distance), outwards, 0.03);
    if (!is_unoccluded(sunbeam, WITH_VEHICLES)) return;
    path.radiance += path.throughput * surface.albedo * frame.sky.sun_lux * sunbeam_transparency(room, exit, origin, to_sun, width)
        * dot(normal, to_sun) / PI * (path.bounces > 0u ? daylight_gain(room) : 1.0);
}

// No ray can hit a point light, so a path that enters from a diffuse surface outdoors treats each lamp as a
// sphere light of the same power. The pool of light on the pavement keeps its lumens, but its edge is
// blurred.
void meet_lamps(inout Path path, GpuRoom room) {
    const float BALL_RADIUS = 0.5;
    PosedKind posed = posed_kind(room, 1.0);
    GpuRoomKind kind = posed.kind;
    for (uint lamp = 0u; lamp < kind.lamp_count; lamp++) {
        Incoming light = light_at(Lights(kind.lamps).at[lamp], path.origin);
        float edge_cosine = light.distance * inversesqrt(light.distance * light.distance + BALL_RADIUS * BALL_RADIUS);
        if (dot(light.direction, path.direction) < edge_cosine || is_lamp_hidden(posed, lamp, path.origin)) continue;
        add_room_light(path, room, light.lux / (2.0 * PI * max(1.0 - edge_cosine, 1e-6)), false);
    }
}

// Takes a room-space ray through a window's layers, in either direction. Returns the side that it
// goes on to: 1 outdoors, -1 the room, 0 neither. Light from within is not reflected back.
int cross_window(inout Path path, GpuRoom room, GpuWindow window, vec3 point) {
    bool is_leaving = dot(path.direction, window.normal) > 0.0;
    int onwards = is_leaving ? 1 : -1;
    WindowLayers layers = window_layers(window, room.scale, point, path.direction, 0.0);
    float reflectance = glass_reflectance(abs(dot(path.direction, window.normal)), layers.frame.coating, is_leaving ? 0.0 : interiors.grazing_boost);
    if (next_1d(path.points) < layers.frame.coverage) {
        path.throughput *= layers.frame.albedo;
        scatter(path, point, window.normal);
        return is_leaving ? 0 : 1;
    }
    if (is_leaving) {
        path.throughput *= 1.0 - reflectance;
    } else if (next_1d(path.points) < reflectance) {
        path.direction = reflect(path.direction, window.normal);
        return 1;
    }
    path.throughput *= layers.frame.glass_colour;
    if (next_1d(path.points) < layers.curtain.coverage) {
        bool passes = is_leaving || next_1d(path.points) < 0.5;
        path.throughput *= (passes ? layers.curtain.transmission : layers.curtain.albedo) * (is_leaving ? 1.0 : 2.0);
        if (!passes) onwards = 1;
        scatter(path, point, window.normal * float(onwards));
    }
    return onwards;
}

void go_outdoors(inout Path path, GpuRoom room, GpuWindow window, vec3 point) {
    path.origin = lifted(world_position(room, point), world_direction(room, window.normal), 0.03);
    path.direction = world_direction(room, path.direction);
    path.room = NONE;
    path.has_left = true;
}

// Samples the next direction from either the glossy or the diffuse lobe.
void leave_room_surface(inout Path path, RoomSurface surface) {
    vec3 mirrored = mirrored_share(surface);
    float chance = surface.gloss > 0.0 ? max(luminance(mirrored) / (luminance(mirrored + surface.albedo) + 1e-6), 0.1 * surface.gloss) : 0.0;
    if (chance > 0.0 && next_1d(path.points) < chance) {
        path.throughput *= mirrored / chance;
        path.origin = surface.ray_origin;
        path.direction = rough_reflection(path.direction, surface.material, next_2d(path.points));
        path.seeks_lamps = false;
        path.is_mirrored = true;
    } else {
        path.throughput *= surface.albedo / (1.0 - chance);
        scatter(path, surface.ray_origin, surface.normal);
        path.seeks_lamps = true;
    }
    path.direction = above_face(surface, path.direction);
}

// Each step returns whether the path goes on.
bool step_in_room(inout Path path, float width) {
    GpuRoom room = room_at(path.room);
    PosedKind posed = posed_kind(room, 1.0);
    GpuRoomKind kind = posed.kind;
    Exit exit = find_exit(room, path.origin, path.direction);
    if (path.bounces == 0u && !path.is_mirrored && !has_feature(FEATURE_SEE_THROUGH)) exit = Exit(NONE, ENDLESS, ENDLESS);
    Hit hit = trace_room(posed, path.origin, path.direction, min(exit.clear_distance, ENDLESS), false);
    if (hit.distance < 0.0 && exit.window != NONE) {
        GpuWindow window = window_at(exit.window);
        vec3 point = path.origin + path.direction * exit.distance;
        if (path.first.distance < 0.0) path.first.distance = exit.clear_distance;
        if (path.bounces > 0u) path.throughput *= daylight_gain(room);
        // The tint stands for the room's paint, which a ray that passes straight through has not met.
        else if (!path.is_mirrored) path.throughput /= room.tint;
        if (cross_window(path, room, window, point) == 0) return false;
        go_outdoors(path, room, window, point);
        return true;
    }
    RoomSurface surface;
    if (hit.distance >= 0.0) {
        surface = room_surface(posed, hit, path.direction, width);
        if (has_feature(FEATURE_GLOSS)) add_gloss(surface, 1.0);
    } else {
        // The front wall is there to be seen, and bounces nothing, as in the bake.
        if (path.bounces > 0u) return false;
        hit.distance = far_box_exit(kind.size, path.origin, path.direction).distance;
        surface = plain_surface(path.origin + path.direction * hit.distance, vec3(0.0, 0.0, -1.0), FRONT_WALL_ALBEDO);
    }
    if (path.first.distance < 0.0) path.first = GpuSeen(hit.distance, uint((surface.tag & TAG_SHELL) == 0u));
    if ((surface.tag & TAG_EMITS) != 0u) {
        float density = emitter_density(kind, surface.tag, hit.distance, abs(dot(path.direction, surface.face_normal)));
        float share = path.seeks_lamps && !is_moving(posed, hit.mesh) ? path.cosine / (path.cosine + PI * density) : 1.0;
        add_room_light(path, room, surface.emission * share, (surface.tag & TAG_SCREEN) != 0u);
    }
    path.takes_lamplight = path.takes_lamplight && takes_lamplight(surface);
    light_room_vertex(path, room, surface, width);
    leave_room_surface(path, surface);
    return true;
}

// Picks an outdoor lamp by the light that it would reflect, and returns the estimate for all lamps. The grid
// lists the lamps in range. The light that their ranges cut off is estimated from a subset of about `tries`
// lamps.
vec3 sample_outdoor_lamps(inout Sampler points, Material material, vec3 origin, vec3 to_eye, uint tries, out ShadowRay ray) {
    vec2 choices = next_2d(points), on_disc = next_2d(points);
    vec3 picked = vec3(0.0);
    float total = 0.0;
    ray = ShadowRay(origin, to_eye, 0.0);
    for (uint which = 0u; which < ALL_LAMPS; which++) {
        LightGrid grid = frame.lights[which];
        uvec2 run = lamps_near(grid, origin);
        uint stride = max((grid.lamp_count + tries - 1u) / tries, 1u), first = uint(choices.y * float(stride));
        uint beyond = (grid.lamp_count + stride - 1u - first) / stride;
        for (uint entry = run.x; entry < run.y + beyond; entry++) {
            uint lamp = entry < run.y ? Uints(grid.entries).at[entry] : first + (entry - run.y) * stride;
            float window = range_window(grid, lamp, origin);
            Incoming light = lamp_at(grid, lamp, origin);
            vec3 radiance = light.lux * (entry < run.y ? window : (1.0 - window) * float(stride)) * gltf_reflection(material, to_eye, light.direction);
            total += luminance(radiance);
            if (luminance(radiance) <= 0.0 || !takes_place(luminance(radiance) / total, choices.x)) continue;
            picked = radiance;
            ray = ray_to_lamp(origin, Lamps(grid.lamps).at[lamp].light.position, Lamps(grid.lamps).at[lamp].radius, on_disc);
        }
    }
    return picked * (total / max(luminance(picked), 1e-20));
}

// Lights a vertex from the sun and the outdoor lamps.
void light_outdoor_vertex(inout Path path, Material material, vec3 origin, vec3 face) {
    vec3 to_eye = -path.direction;
    for (uint source = 0u; source < 2u; source++) {
        ShadowRay ray = ray_to_sun(origin, next_2d(path.points));
        vec3 radiance = source == 0u ? frame.sky.sun_lux * gltf_reflection(material, to_eye, ray.direction)
                                     : sample_outdoor_lamps(path.points, material, origin, to_eye, path.bounces == 0u ? 128u : 16u, ray);
        if (radiance != vec3(0.0) && dot(face, ray.direction) > 0.0 && is_unoccluded(ray, WITH_VEHICLES)) path.radiance += path.throughput * radiance;
    }
}

// `slack` is how many metres the surface may lie inside the one that rays meet.
void leave_outdoor_surface(inout Path path, OutdoorSurface surface, vec3 position, float slack) {
    Material material = surface.material;
    vec3 origin = lifted(position, surface.face_normal, slack), to_eye = -path.direction;
    path.radiance += path.throughput * surface.emission;
    light_outdoor_vertex(path, material, origin, surface.face_normal);
    float specular = luminance(specular_colour(material, dot(material.normal, to_eye)));
    float chance = clamp(specular / (specular + luminance(diffuse_colour(material)) + 1e-6), 0.05, 0.95);
    if (next_1d(path.points) < chance) {
        path.origin = origin;
        path.throughput *= sample_specular(material, to_eye, next_2d(path.points), path.direction) / chance;
        if (mirror_share(material.roughness) == 0.0) path.bounces++;
    } else {
        scatter(path, origin, material.normal);
        path.throughput *= diffuse_under_varnish(material, 0.5 * length(to_eye + path.direction)) / (1.0 - chance);
    }
    if (dot(path.direction, surface.face_normal) <= 0.0) path.direction = reflect(path.direction, surface.face_normal);
}

bool step_outdoors(inout Path path, float width) {
    Hit hit = outdoor_trace(path.origin, path.direction, ENDLESS, false, WITH_VEHICLES);
    if (hit.distance < 0.0) {
        // The sun's disc, found by way of a glossy floor, would be all noise.
        path.radiance += path.throughput * (path.bounces == 0u && !path.is_mirrored ? visible_sky(frame.sky, path.direction) : clear_sky(frame.sky, path.direction));
        return false;
    }
    OutdoorSurface surface = outdoor_surface(hit, path.direction, width);
    vec3 position = path.origin + path.direction * hit.distance;
    if (surface.window == NONE) {
        leave_outdoor_surface(path, surface, position, 0.0);
        return true;
    }
    RoomRay ray = enter_window(surface.window, from_eye(position), path.direction);
    // From inside a building's walls there is nothing to see.
    if (dot(ray.direction, ray.window.normal) >= 0.0) return false;
    path.direction = ray.direction;
    if (cross_window(path, ray.room, ray.window, ray.on_pane) > 0) {
        go_outdoors(path, ray.room, ray.window, ray.on_pane);
    } else {
        if (path.bounces > 0u && frame.has_spill == 0u) return false;
        path.room = ray.window.room;
        path.origin = ray.origin;
        path.throughput *= ray.room.tint;
        if (path.bounces > 0u) meet_lamps(path, ray.room);
        path.seeks_lamps = false;
    }
    return true;
}

// `width` is the footprint in metres until the first bounce; after it textures are read coarsely.
void follow(inout Path path, float width) {
    for (uint step = 0u; step < MAX_PATH_STEPS; step++) {
        if (path.bounces > 0u) width = 0.03;
        if (path.throughput == vec3(0.0)) return;
        // Each step starts at a dimension of its own, however many the last one used.
        path.points.dimension = (path.points.dimension | 31u) + 1u;
        if (!(path.room == NONE ? step_outdoors(path, width) : step_in_room(path, width))) return;
        if (path.bounces < SURE_BOUNCES) continue;
        float survival = min(2.0 * max(path.throughput.r, max(path.throughput.g, path.throughput.b)), 1.0);
        if (next_1d(path.points) >= survival) return;
        path.throughput /= survival;
    }
}

#endif
