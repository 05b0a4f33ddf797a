// A plain path tracer over the outdoors and the rooms, joined at their windows. It reads no bake.

#ifndef RENDER_PATH
#define RENDER_PATH

#include "render/path_outdoor_light.glsl"
#include "render/path_room_light.glsl"
#include "render/path_windows.glsl"

const uint MAX_PATH_STEPS = 64;
// Russian roulette starts after this many bounces.
const uint SURE_BOUNCES = 3;

// The PDF, per steradian, of a direction to an even point on an evenly picked window.
float portal_density(GpuRoom room, vec3 origin, vec3 direction) {
    Exit exit = find_exit(room, origin, direction);
    if (exit.window == NONE) return 0.0;
    GpuWindow window = window_at(exit.window);
    return exit.distance * exit.distance / (dot(direction, window.normal) * window.size.x * window.size.y * float(room.window_count));
}

// How often a vertex aims at a window and not by its BSDF. Small windows would seldom be found otherwise.
float portal_chance(Path path, GpuRoom room, Bsdf bsdf) {
    // The cd/m² of the sky, and of a lit room's walls, at which each gives about half of the light.
    const float EVEN_SKY = 60.0;
    float sky = luminance(interiors.sky.horizon) + 2.0 * interiors.sky.view_scale, lamps = EVEN_SKY * luminance(room_lamps(room));
    return path.bounces > 1u ? 0.0 : 0.4 * lobe_chances(bsdf)[LOBE_DIFFUSE] * (1.0 - min(room.glazed_share, 1.0)) * sky / (sky + lamps + 1e-9);
}

// Picks the next direction. The two ways of doing so are weighed by the balance heuristic.
void leave_room_surface(inout Path path, GpuRoom room, RoomSurface surface) {
    float portal = portal_chance(path, room, surface.bsdf), roughness = 1.0, choice = next_1d(path.points);
    vec2 u = next_2d(path.points);
    if (takes_place(portal, choice)) {
        GpuWindow window = window_at(window_of(room, uint(choice * float(room.window_count))));
        path.direction = normalize(point_on_window(window, u) - ray_origin(surface) + 1e-7);
        if (dot(path.direction, window.normal) < 1e-3) path.throughput = vec3(0.0);
    } else {
        path.direction = sample_bsdf(surface.bsdf, surface.to_eye, choice, u, roughness);
    }
    path.origin = origin_towards(surface, path.direction);
    vec4 value = bsdf_value(surface.bsdf, surface.face_normal, surface.to_eye, path.direction);
    float density = portal > 0.0 ? mix(value.w, portal_density(room, path.origin, path.direction), portal) : value.w;
    path.throughput *= value.rgb / max(density, 1e-12);
    path.density = value.w;
    path.unsampled = smooth_share(surface.bsdf, surface.face_normal, surface.to_eye, path.direction, value.rgb);
    path.travelled = 0.0;
    path.has_changed_bay = false;
    if (mirror_share(roughness) < 0.5) path.bounces++;
    else path.is_mirrored = true;
}

RoomSurface surface_of_person(GpuRoom room, PersonHit hit, vec3 point) {
    PersonSurface person = person_surface(room, hit.index, point);
    RoomSurface surface = plain_surface(point, person.face_normal, person.albedo);
    surface.bsdf.normal = person.normal;
    surface.lift = FIGURE_LIFT;
    surface.tag = 0u;
    return surface;
}

// The last vertex sampled the emitters of its own bay and the next, so the ray takes all the light of those that it finds further on.
void go_to_bay(inout Path path, GpuRoom room, BayAhead ahead) {
    move_to_bay(ahead.room, room, path.origin, path.direction);
    path.room = ahead.room;
    path.origin = within_walls(size_of(room), path.origin + path.direction * ahead.distance);
    path.travelled += ahead.distance;
    if (path.has_changed_bay || path.density == THROUGH_BALL) path.density = 0.0;
    path.has_changed_bay = true;
}

// Returns one of the WINDOW_ outcomes. Unless the window stops the path, at `surface`, it moves the path on.
uint reach_window(inout Path path, GpuRoom room, Exit exit, inout RoomSurface surface) {
    GpuWindow window = window_at(exit.window);
    vec3 point = path.origin + path.direction * exit.distance, albedo = vec3(0.0);
    if (path.first.distance < 0.0) path.first.distance = path.travelled + exit.clear_distance;
    // The tint stands for the room's paint, which a ray that passes straight through has not met.
    vec3 gain = path.bounces > 0u ? vec3(daylight_gain(room)) : path.is_mirrored ? vec3(1.0) : 1.0 / room.tint;
    uint outcome = leave_by_window(path, room, window, point, albedo);
    if (outcome == WINDOW_PASSED) {
        path.throughput *= gain;
        go_outdoors(path, room, window, point);
        return outcome;
    }
    // The lamps AOV has nothing of a second window.
    path.has_left = path.has_left || path.bounces == 0u;
    point -= window.normal * (exit.distance - exit.clear_distance) * dot(path.direction, window.normal);
    surface = plain_surface(point, -window.normal, albedo);
    if (outcome == WINDOW_MIRRORED) {
        path.origin = point;
        path.direction = reflect(path.direction, window.normal);
        path.density = 0.0;
        path.is_mirrored = true;
    }
    return outcome;
}

// Finds the path's next surface in its room, which has no triangle if it is a person's. False if it has gone on without meeting one.
bool next_room_surface(inout Path path, GpuRoom room, PosedKind posed, float width, out Hit hit, out RoomSurface surface) {
    GpuRoomKind kind = posed.kind;
    bool is_seen_inside = path.bounces == 0u && is_with_eye(path.room), has_met = true;
    Exit exit = is_seen_inside ? exit_or_wall(room, path.origin, path.direction) : find_exit(room, path.origin, path.direction);
    if (path.bounces == 0u && !path.is_mirrored && !is_seen_inside && !has_feature(FEATURE_SEE_THROUGH)) exit = NO_EXIT;
    BayAhead ahead = bay_ahead(room, path.origin, path.direction);
    if (ahead.room != NONE) exit = Exit(NONE, ahead.distance, ahead.distance);
    hit = Hit(0.0, 0u, 0u, 0u, vec2(0.0));
    if (!path.starts_on_sheet) hit = trace_room(posed, path.origin, path.direction, min(exit.clear_distance, ENDLESS), false);
    PersonHit person = trace_people(room, people_in(room), path.origin, path.direction, hit.distance >= 0.0 ? hit.distance : exit.clear_distance);
    surface = plain_surface(path.origin, path.direction, vec3(1.0));
    if (path.starts_on_sheet) {
        path.starts_on_sheet = false;
    } else if (person.distance >= 0.0) {
        hit = Hit(person.distance, 0u, 0u, NONE, vec2(0.0));
        surface = surface_of_person(room, person, path.origin + path.direction * person.distance);
    } else if (hit.distance < 0.0 && ahead.room != NONE) {
        go_to_bay(path, room, ahead);
        has_met = false;
    } else if (hit.distance < 0.0 && is_glass(exit)) {
        has_met = reach_window(path, room, exit, surface) == WINDOW_STOPPED;
        hit.distance = exit.clear_distance;
    } else if (hit.distance >= 0.0) {
        surface = room_surface(posed, hit, path.direction, width, least_roughness(path), false);
        surface.bsdf.diffuse *= variation_of_material(room, variation_of(kind, surface.tag));
        if (!has_feature(FEATURE_GLOSS)) surface.bsdf = made_matt(surface.bsdf);
    } else {
        hit.distance = min(exit.distance, far_box_exit(kind.size, path.origin, path.direction).distance);
        vec3 point = path.origin + path.direction * hit.distance;
        surface = plain_surface(point, vec3(0.0, 0.0, -1.0), vec3(FRONT_WALL_ALBEDO));
        if (is_seen_inside) surface = front_surface(room, exit, point);
    }
    return has_met;
}

void step_in_room(inout Path path, float width) {
    GpuRoom room = room_at(path.room);
    PosedKind posed = posed_kind(room, 1.0);
    GpuRoomKind kind = posed.kind;
    Hit hit;
    RoomSurface surface;
    if (!next_room_surface(path, room, posed, width, hit, surface)) return;
    float distance = path.travelled + hit.distance;
    vec3 through = surface.bsdf.through;
    if ((surface.tag & TAG_EMITS) != 0u) {
        float density = emitter_density(kind, surface.tag, distance, abs(dot(path.direction, surface.face_normal)));
        float own_density = path.density == THROUGH_BALL ? 1.0 / ball_solid_angle(distance) : path.density;
        float share = own_density > 0.0 && !is_moving(posed, hit.mesh) ? mis_weight(own_density, density) : 1.0;
        add_room_light(path, room, surface.emission * share, (surface.tag & TAG_SCREEN) != 0u);
    }
    float passing = luminance(through), scattering = luminance(reflectance_of(surface.bsdf) + surface.bsdf.back);
    float chance = passing > 0.0 ? min(passing / (passing + scattering), 0.9) : 0.0;
    if (next_1d(path.points) < chance) {
        path.throughput *= through / chance;
        path.origin = surface.position + path.direction * LAYER_STEP;
        path.travelled = distance;
        return;
    }
    if (path.first.distance < 0.0) path.first = SeenPoint(distance, hit.triangle == NONE ? SEEN_PERSON : thing_at(posed, hit, surface));
    path.throughput /= 1.0 - chance;
    path.takes_lamplight = path.takes_lamplight && takes_lamplight(surface);
    light_room_vertex(path, room, surface, width);
    leave_room_surface(path, room, surface);
}

void leave_outdoor_surface(inout Path path, Bsdf bsdf, vec3 face) {
    vec3 to_eye = -path.direction;
    light_outdoor_vertex(path, bsdf, path.origin, face);
    float roughness, choice = next_1d(path.points);
    path.direction = sample_bsdf(bsdf, to_eye, choice, next_2d(path.points), roughness);
    vec4 value = bsdf_value(bsdf, face, to_eye, path.direction);
    path.throughput *= value.rgb / max(value.w, 1e-12);
    path.unsampled = smooth_share(bsdf, face, to_eye, path.direction, value.rgb);
    if (mirror_share(roughness) == 0.0) path.bounces++;
}

// A miss ends the path in the sky.
Hit next_outdoor_hit(inout Path path) {
    Hit hit = nearest_outdoors(path.origin, path.direction, ENDLESS, WITH_VEHICLES, next_1d(path.points));
    if (hit.distance < 0.0) {
        // The sun's disc, found by way of a glossy floor, would be all noise.
        path.radiance += path.throughput * (path.bounces == 0u && !path.is_mirrored ? visible_sky(interiors.sky, path.direction) : clear_sky(interiors.sky, path.direction));
        path.throughput = vec3(0.0);
    } else if (path.bounces == 0u) {
        path.radiance += path.throughput * through_haze(interiors.sky, vec3(0.0), path.direction, hit.distance);
        path.throughput *= haze_transmittance(hit.distance);
    }
    return hit;
}

// `given` is a hit that the rasterizer has found, if its distance is not negative. The path's origin is then
// already there, and on a window it is on a bar. `face` is the geometric normal of a sheet that it starts on.
void step_outdoors(inout Path path, Hit given, vec3 face, float width) {
    Hit hit = given;
    if (given.distance < 0.0 && !path.starts_on_sheet) hit = next_outdoor_hit(path);
    if (path.throughput == vec3(0.0)) return;
    OutdoorSurface surface = OutdoorSurface(NONE, face, Material(vec3(1.0), 1.0, 0.0, path.direction), 1.0, vec3(0.0));
    if (!path.starts_on_sheet) surface = outdoor_surface(hit, path.direction, width);
    vec3 position = path.origin + path.direction * hit.distance;
    if (surface.window != NONE && given.distance >= 0.0) {
        vec3 start = from_eye(path.origin) - path.direction * hit.distance;
        surface.material = bar_material(meet_window(surface.window, start, path.direction, hit.distance, surface.face_normal));
        surface.window = NONE;
    }
    if (surface.window == NONE) {
        float under_gloss, specular = float(!path.starts_on_sheet);
        if (path.starts_on_sheet) path.direction = -path.direction;
        else if (given.distance < 0.0) path.origin = lifted(position, surface.face_normal, 0.0);
        // The HLOD proxy's emission is not sampled.
        float sampled = !path.starts_on_sheet && (tag_of(hit) & TAG_EMITS) != 0u ? sampled_share(hit.distance) : 0.0;
        path.radiance += path.throughput * surface.emission * mix(vec3(1.0), path.unsampled, sampled);
        path.starts_on_sheet = false;
        surface.material.roughness = max(surface.material.roughness, least_roughness(path));
        leave_outdoor_surface(path, base_layer(surface.material, vec3(0.04), specular, 1.0, -path.direction, under_gloss), surface.face_normal);
        return;
    }
    RoomRay ray = enter_window(surface.window, from_eye(position), path.direction);
    // From inside a building's walls there is nothing to see.
    if (dot(ray.direction, ray.window.normal) >= 0.0) path.throughput = vec3(0.0);
    path.direction = ray.direction;
    if (!enter_by_window(path, ray.room, ray.window, ray.on_pane)) {
        go_outdoors(path, ray.room, ray.window, ray.on_pane);
    } else if (path.bounces > 0u && frame.has_spill == 0u) {
        path.throughput = vec3(0.0);
    } else {
        path.room = ray.window.room;
        path.origin = ray.origin;
        path.throughput *= ray.room.tint;
        path.density = 0.0;
        path.travelled = 0.0;
        if (path.bounces > 0u && !path.starts_on_sheet) meet_lamps(path, ray.room, 1.0 - path.pooled * pooled_from(surface.window, hit.distance));
    }
}

// `width` is the footprint in metres until the first bounce; after it textures are read coarsely. Every vertex
// goes through this one loop, since each call site of `trace` is slow to compile.
void follow(inout Path path, Hit given, vec3 face, float width) {
    for (uint step = 0u; step < MAX_PATH_STEPS && path.throughput != vec3(0.0); step++) {
        if (path.bounces > 0u) width = 0.03;
        // Each step starts at a dimension of its own, however many the last one used.
        path.points.dimension = (path.points.dimension | 31u) + 1u;
        if (path.room == NONE) step_outdoors(path, given, face, width);
        else step_in_room(path, width);
        given = Hit(-1.0, 0u, 0u, 0u, vec2(0.0));
        face = path.direction;
        if (path.bounces >= SURE_BOUNCES) {
            float survival = min(2.0 * greatest(path.throughput), 1.0);
            path.throughput = next_1d(path.points) < survival ? path.throughput / survival : vec3(0.0);
        }
    }
}

#endif
