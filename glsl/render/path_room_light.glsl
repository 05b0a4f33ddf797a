// Next-event estimation in a room: its lamps, its emissive surfaces, the sun and the outdoor lamps.

#ifndef RENDER_PATH_ROOM_LIGHT
#define RENDER_PATH_ROOM_LIGHT

#include "render/path_outdoor_light.glsl"

TABLE(Emitters, GpuEmitter);

// The first vertex tries every lamp of a room that has no more than this.
const uint SURE_LAMPS = 16;

void add_room_light(inout Path path, GpuRoom room, vec3 radiance, bool is_screen) {
    if (!path.takes_lamplight) return;
    vec3 lamps = room_lamps(room);
    radiance *= path.throughput;
    path.radiance += radiance * (is_screen ? screen_light(room, lamps) : lamps);
    if (!path.has_left) path.lamps += radiance;
}

// The PDF, per steradian, with which `emitter_connection` picks a direction that ends on a triangle with this tag.
float emitter_density(GpuRoomKind kind, uint tag, float distance, float cosine) {
    float per_area = luminance(material_of(room_mesh(kind, 0u), tag).emissive) / kind.emitter_weight;
    return per_area * distance * distance / max(cosine, 1e-4);
}

// Veach's power heuristic.
float mis_weight(float own_density, float other_density) {
    float ratio = other_density / max(own_density, 1e-12);
    return 1.0 / (1.0 + min(ratio * ratio, 1e20));
}

// A shadow ray in a room, and the cd/m² that the vertex gets if nothing is in its way.
struct Connection {
    vec3 direction;
    float reach;
    vec3 radiance;
    bool is_screen;
};

Connection lamp_connection(GpuRoomKind kind, uint index, RoomSurface surface, vec2 u) {
    GpuLight lamp = Lights(kind.lamps).at[index];
    Incoming light = light_at(lamp, surface.position);
    vec3 direction = towards_lamp(lamp, light, u);
    vec3 radiance = light.lux * glint_value(surface.bsdf, surface.face_normal, surface.to_eye, direction) / dot(direction, light.direction);
    return Connection(direction, reach_to_lamp(lamp, light.distance), radiance, false);
}

// One lamp stands for all, by its share of the unshadowed light.
Connection picked_lamp(GpuRoomKind kind, RoomSurface surface, float choice, vec2 u) {
    Connection picked = Connection(surface.face_normal, 0.0, vec3(0.0), false);
    float total = 0.0;
    for (uint lamp = 0u; lamp < kind.lamp_count; lamp++) {
        Connection each = lamp_connection(kind, lamp, surface, u);
        float weight = luminance(each.radiance);
        total += weight;
        if (weight > 0.0 && takes_place(weight / total, choice)) picked = each;
    }
    picked.radiance *= total / max(luminance(picked.radiance), 1e-20);
    return picked;
}

// Samples a point on the room's emissive triangles, in proportion to power, and returns its cd/m². A moving
// emitter gives no light here, and is left for bounce rays to hit.
vec3 sample_emitter(PosedKind posed, float choice, vec2 u, out MeshPoint point) {
    Emitters emitters = Emitters(posed.kind.emitters);
    uint low = 0u, high = posed.kind.emitter_count - 1u;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (emitters.at[middle].cumulative_share > choice) high = middle;
        else low = middle + 1u;
    }
    GpuMesh mesh = room_mesh(posed.kind, emitters.at[low].mesh);
    point = mesh_point(mesh, emitters.at[low].triangle, u.x + u.y > 1.0 ? 1.0 - u : u);
    GpuMaterial source = material_of(mesh, point.tag);
    float alpha = base_colour_at(source, point, 0.0).a;
    if (is_moving(posed, emitters.at[low].mesh)) return vec3(0.0);
    return emission_at(source, point, 0.0) * (source.is_blended != 0u ? alpha : float(alpha >= source.alpha_cutoff));
}

// To an emitter of the room `source`, from a vertex in the room `own`. They may be two bays of one floor.
Connection emitter_connection(uint source, uint own, RoomSurface surface, float choice, vec2 u) {
    GpuRoom room = room_at(source);
    PosedKind posed = posed_kind(room, 1.0);
    MeshPoint point;
    vec3 emission = sample_emitter(posed, choice, u, point);
    if (is_in_next_bay(room, point.position)) emission = vec3(0.0);
    if (source != own) move_to_bay(own, room, point.position, point.face_normal);
    vec3 offset = point.position - origin_towards(surface, point.position - surface.position);
    float distance = max(length(offset), 1e-5);
    vec3 direction = offset / distance;
    float density = emitter_density(posed.kind, point.tag, distance, abs(dot(direction, point.face_normal)));
    vec4 value = bsdf_value(surface.bsdf, surface.face_normal, surface.to_eye, direction);
    return Connection(direction, distance - ROOM_RAY_OFFSET, emission * value.rgb * mis_weight(density, value.w) / density, (point.tag & TAG_SCREEN) != 0u);
}

// In place of a path's density: it has sampled the room's emitters by `meet_lamps`.
const float THROUGH_BALL = -1.0;

// The steradians of a ball of 0.5 m in radius, from this many metres away.
float ball_solid_angle(float distance) {
    return 2.0 * PI * max(1.0 - distance * inversesqrt(distance * distance + 0.25), 1e-6);
}

// No ray can hit a point light, and few hit a bulb. So a path that enters a room from a diffuse surface treats each
// lamp, and a point on its emitters, as a ball of the same power. `share` of the lamps' light is found so, and the
// rest by their pools.
void meet_lamps(inout Path path, GpuRoom room, float share) {
    PosedKind posed = posed_kind(room, 1.0);
    GpuRoomKind kind = posed.kind;
    if (room_lamps(room) == vec3(0.0)) return;
    path.density = THROUGH_BALL;
    for (uint source = share > 0.0 ? 0u : kind.lamp_count; source < kind.lamp_count + min(kind.emitter_count, 1u); source++) {
        Connection light;
        float distance;
        if (source < kind.lamp_count) {
            GpuLight lamp = Lights(kind.lamps).at[source];
            Incoming incoming = light_at(lamp, path.origin);
            distance = incoming.distance;
            light = Connection(incoming.direction, reach_to_lamp(lamp, distance), share * incoming.lux, false);
        } else {
            MeshPoint point;
            float choice = next_1d(path.points);
            vec3 emission = sample_emitter(posed, choice, next_2d(path.points), point);
            distance = max(length(point.position - path.origin), 1e-5);
            vec3 direction = (point.position - path.origin) / distance;
            float density = emitter_density(kind, point.tag, distance, abs(dot(direction, point.face_normal)));
            vec3 lux = emission * mis_weight(density, 1.0 / ball_solid_angle(distance)) / density;
            light = Connection(direction, distance - ROOM_RAY_OFFSET, lux, (point.tag & TAG_SCREEN) != 0u);
        }
        float solid_angle = ball_solid_angle(distance);
        if (2.0 * PI * (1.0 - dot(light.direction, path.direction)) > solid_angle) continue;
        add_room_light(path, room, light.radiance * transmittance(posed, path.origin, light.direction, light.reach) / solid_angle, light.is_screen);
    }
}

// An outdoor light through one of the room's windows. `outdoors` has the light's direction in world space, and its
// reach from the vertex. It is moved on to start at the glass.
Connection through_window(GpuRoom room, RoomSurface surface, vec3 lux, float width, inout ShadowRay outdoors) {
    vec3 direction = room_direction(room, outdoors.direction), origin = origin_towards(surface, direction);
    vec3 to_light = direction;
    Exit exit = exit_from_floor(room, origin, direction);
    if (exit.window == NONE) return Connection(to_light, 0.0, vec3(0.0), false);
    outdoors.origin = past_glass(world_position(room, origin + direction * exit.distance), world_direction(room, window_at(exit.window).normal), outdoors.direction);
    if (outdoors.reach != ENDLESS) outdoors.reach -= exit.distance * room.scale + 3.0 * GLASS_CLEARANCE;
    lux *= beam_transparency(room, exit, origin, direction, width);
    // Smooth lobes find the outdoor emitters by themselves.
    if (!outdoors.is_to_lamp && outdoors.reach != ENDLESS) surface.bsdf = without_smooth_lobes(surface.bsdf);
    return Connection(to_light, exit.clear_distance, lux * glint_value(surface.bsdf, surface.face_normal, surface.to_eye, to_light), false);
}

// Picks the sun or one outdoor lamp or patch, by the light that it would give a vertex through bare windows.
// Returns its lux over its chance. The lamps that are out of range are estimated from a few, which `subset` chooses.
vec3 pick_outdoor_light(GpuRoom room, RoomSurface surface, vec2 choices, float subset, vec2 u, out ShadowRay ray) {
    const uint TRIES = 8;
    vec3 position = world_position(room, surface.position), sun = has_feature(FEATURE_SUN_IN_ROOMS) ? interiors.sky.sun_lux : vec3(0.0);
    ray = ray_to_sun(position, u);
    float total = luminance(sun), picked_weight = total;
    uvec2 picked = uvec2(NONE);
    for (uint which = 0u; which < LAMP_GRIDS; which++) {
        LightGrid grid = frame.lights[which];
        LampRun run = lamp_run(grid, position, TRIES, subset);
        for (uint entry = run.listed.x; entry < run.end; entry++) {
            uint lamp;
            float count = lamp_in_run(grid, run, entry, position, lamp), weight = count > 0.0 ? luminance(lamp_at(grid, lamp, position).lux) : 0.0;
            if (weight == 0.0) continue;
            GpuLight source = Lamps(grid.lamps).at[lamp].light;
            vec3 direction = ray_to_lamp(position, source.position, source.radius, u).direction;
            direction = room_direction(room, direction);
            bool is_before_window = (room.floor != NONE && direction.z > 0.0) || find_exit(room, surface.position, direction).window != NONE;
            // Some of a patch may show where the point that was tried does not.
            if (!is_before_window) weight *= Lamps(grid.lamps).at[lamp].glowing_patch != NONE ? 0.1 : 0.0;
            total += weight * count;
            if (weight == 0.0 || !takes_place(weight * count / total, choices.x)) continue;
            picked = uvec2(which, lamp);
            picked_weight = weight;
        }
    }
    vec3 lux = picked.x == NONE ? sun : sample_lamp(frame.lights[picked.x], picked.y, position, choices.y, u, ray);
    return lux * (total / max(picked_weight, 1e-20));
}

// The lamps AOV wants the lamps of the first room even while they are off.
bool wants_lamps(Path path, GpuRoom room) {
    return room_lamps(room) != vec3(0.0) || (!path.has_left && has_feature(FEATURE_LAMPS_AOV));
}

// All sources share one call of `transmittance`, since each call site is expensive in a ray-tracing pipeline.
void light_room_vertex(inout Path path, GpuRoom room, RoomSurface surface, float width) {
    PosedKind posed = posed_kind(room, 1.0);
    bool picks_lamp = path.bounces > 0u || posed.kind.lamp_count > SURE_LAMPS;
    uint lamps = !wants_lamps(path, room) ? 0u : picks_lamp ? min(posed.kind.lamp_count, 1u) : posed.kind.lamp_count;
    // The emitters of its own room, and on an open-plan floor those of the bay on either side.
    uint emitters = room.floor == NONE ? 1u : 3u, present = people_in(room);
    vec2 choices = next_2d(path.points), on_lamp = next_2d(path.points), on_source = next_2d(path.points);
    for (uint source = 0u; source <= lamps + emitters; source++) {
        bool is_outdoors = source == lamps + emitters;
        uint lit_by = source <= lamps || is_outdoors ? path.room : room.neighbours[source - lamps - 1u];
        ShadowRay outdoors = {};
        Connection light;
        if (is_outdoors) {
            // The street adds little to a lit room's bounces, and is slow to sample. Threads skip it together.
            uint turns = path.bounces > 0u && room_lamps(room) != vec3(0.0) && !sun_is_up(interiors.sky) ? 4u : 1u;
            if ((frame.sample_index + path.bounces + path.room) % turns != 0u) break;
            vec3 lux = float(turns) * pick_outdoor_light(room, surface, choices, next_1d(path.points), on_source, outdoors);
            if (lux == vec3(0.0)) break;
            light = through_window(room, surface, lux, width, outdoors);
        } else if (source >= lamps) {
            if (lit_by == NONE || kind_of(room_at(lit_by)).emitter_count == 0u || !wants_lamps(path, room_at(lit_by))) continue;
            light = emitter_connection(lit_by, path.room, surface, choices.y, on_source);
        } else {
            light = picks_lamp ? picked_lamp(posed.kind, surface, choices.x, on_lamp) : lamp_connection(posed.kind, source, surface, on_lamp);
        }
        if (light.radiance == vec3(0.0)) continue;
        vec3 origin = origin_towards(surface, light.direction);
        if (trace_people(room, present, origin, light.direction, light.reach).distance >= 0.0) continue;
        vec3 radiance = light.radiance * floor_transmittance(path.room, posed, origin, light.direction, light.reach);
        if (!is_outdoors) add_room_light(path, room_at(lit_by), radiance, light.is_screen);
        else if (radiance != vec3(0.0)) {
            path.radiance += path.throughput * radiance * outdoor_visibility(outdoors, WITH_VEHICLES) * (path.bounces > 0u ? daylight_gain(room) : 1.0);
        }
    }
}

#endif
