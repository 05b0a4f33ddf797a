#version 460
// Puts a room's people over what its tiers have found, and into its mirrors, with their shadows on the room and on its
// curtains. Only a pixel that shows a mirror, a person or such a shadow sends rays.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // whether this is the room that the eye is in
#include "common/launch.glsl"
#include "interiors/animation.glsl"
#include "interiors/inside.glsl"
#include "interiors/mirror_rays.glsl"
#include "interiors/people.glsl"
#include "interiors/room_rays.glsl"
#include "interiors/tier.glsl"
#include "interiors/window_shading.glsl"

// People are lit by this many lamps, and by the sun.
const uint LAMPS = 12;

RoomRay ray;
GpuRoomLight light;
uint present;

// The lux at a point, as `TierResult.light`: without the people, and the part of that which they take away.
struct Irradiance {
    mat2x3 all;
    mat2x3 lost;
};

// A lamp, or after the last one the sun as a lamp at its window. `weights` turn its lux into a `TierResult.light`.
Incoming source_at(uint source, vec3 point, vec3 normal, out GpuLight lamp, out mat2x3 weights) {
    if (source < min(kind_of(ray.room).lamp_count, LAMPS)) {
        lamp = Lights(kind_of(ray.room).lamps).at[source];
        weights = has_term(light.terms, TERM_LAMPS) ? weigh_lamplight(light, vec3(1.0), vec3(0.0)) : mat2x3(0.0);
        return above_horizon(lamp, light_at(lamp, point), normal);
    }
    Sunbeam beam = sunbeam_at(ray, light, point, vec3(0.0), footprint_in_room(ray, distance(ray.origin, point)));
    lamp.radius = 0.0;
    weights = mat2x3(vec3(1.0), vec3(0.0));
    return Incoming(beam.to_sun, beam.reach, beam.lux);
}

// All but the direct light of the lamps and the sun.
mat2x3 ambient_lux(vec3 point, vec3 normal) {
    RoomSample white = white_in_volume(bake_of(ray.room), point, normal, light.terms);
    // A radiosity solution holds on the room's own surfaces, and not in the open air where people stand.
    Daylight daylight = estimated_daylight(ray, light, point, normal);
    return weigh_sample(ray, light, white, daylight, other_daylight(ray, light, daylight, white)) * PI;
}

// `own` is the person that the point lies on. If it is NONE, all is zero where people take no light away.
Irradiance irradiance_among_people(vec3 point, vec3 normal, uint own) {
    // Metres: a sample that is wider gets rays only to the rim of a lamp's disc.
    const float WIDEST_FOR_PENUMBRA = 0.008;
    bool is_wanted = own != NONE;
    uint sources = min(kind_of(ray.room).lamp_count, LAMPS) + 1u;
    float passed[LAMPS + 1u], openness = openness_among_people(ray.room, present, point, normal), least = openness;
    GpuLight lamp;
    mat2x3 weights;
    for (uint source = 0u; source < sources; source++) {
        Incoming incoming = source_at(source, point, normal, lamp, weights);
        passed[source] = -1.0;
        if (incoming.lux == vec3(0.0) || weights == mat2x3(0.0) || dot(normal, incoming.direction) <= 0.0) continue;
        float spread = max(lamp.radius / incoming.distance, 0.02);
        passed[source] = past_people(ray.room, present, own, point + normal * 0.015, incoming.direction, incoming.distance, spread);
        least = min(least, passed[source]);
    }
    if (!is_wanted && least > 0.99) return Irradiance(mat2x3(0.0), mat2x3(0.0));
    mat2x3 ambient = ambient_lux(point, normal);
    Irradiance lux = Irradiance(ambient, ambient * (1.0 - openness));
    for (uint source = 0u; source < sources; source++) {
        if (passed[source] < 0.0) continue;
        Incoming incoming = source_at(source, point, normal, lamp, weights);
        // A lamp that people do not hide only thins their shadow, so one ray serves for its whole disc.
        uint rays = !is_wanted && passed[source] > 0.99 ? 1u : footprint_in_room(ray, 0.0) > WIDEST_FOR_PENUMBRA ? DISC_RIM_POINTS : DISC_POINTS;
        vec3 arriving = incoming.lux * dot(normal, incoming.direction) * disc_visibility(at_rest(kind_of(ray.room)), lamp, incoming, point + normal * FIGURE_LIFT, rays, 0.0);
        lux.all += filtered(weights, arriving);
        lux.lost += filtered(weights, arriving * (1.0 - passed[source]));
    }
    return lux;
}

// The tiers keep no normal. That of the shell is known, and furniture mostly faces up or towards the eye.
vec3 likely_normal(vec3 point, bool is_on_furniture) {
    if (is_on_furniture) return normalize(vec3(0.0, 1.5, 0.0) - ray.direction);
    vec3 offset = point - vec3(0.0, 0.5 * ray.size.y, -0.5 * ray.size.z), gaps = 0.5 * ray.size - abs(offset);
    return normalize(-sign(offset) * step(gaps, vec3(far_least(gaps))));
}

// Turns a ray at the mirror that it meets `depth` metres on, and returns what that reflects. Zero if there is none.
vec3 turn_at_mirror(inout vec3 origin, inout vec3 direction, float depth) {
    // Metres by which a tier's depth may be off.
    const float MARGIN = 0.08;
    PosedKind posed = at_rest(kind_of(ray.room));
    Hit hit = trace_room(posed, origin + direction * max(depth - MARGIN, 0.0), direction, 2.0 * MARGIN, false);
    if (hit.distance < 0.0) return vec3(0.0);
    RoomSurface surface = room_surface(posed, hit, direction, footprint_in_room(ray, depth), 0.0, false);
    GlossyLobe lobe = surface.bsdf.base;
    if (lobe.roughness >= ROUGHEST_MIRROR || luminance(lobe.head_on) < 0.2) return vec3(0.0);
    origin = ray_origin(surface);
    direction = above_face(surface.face_normal, reflect(direction, lobe.normal));
    return lobe.albedo;
}

struct PersonSeen {
    uint index; // or NONE
    vec3 point;
    vec3 share; // of their light that comes along the eye's ray
    bool is_mirrored;
};

// `depth` is that of what the tiers have found. Where it is not above 0, as in the flat tier, a ray tells whether
// furniture hides a person.
PersonSeen person_along_ray(float depth, uint thing) {
    vec3 origin = ray.origin, direction = ray.direction, share = vec3(1.0);
    bool may_mirror = depth > 0.0 && thing >= SEEN_MIRROR && kind_of(ray.room).has_mirrors != 0u && has_feature(FEATURE_GLOSS);
    for (uint leg = 0u; leg <= uint(may_mirror); leg++) {
        if (leg == 1u) share = turn_at_mirror(origin, direction, depth);
        if (share == vec3(0.0)) break;
        bool has_depth = leg == 0u && depth > 0.0;
        PersonHit hit = trace_people(ray.room, present, origin, direction, has_depth ? depth : far_box_exit(ray.size, origin, direction).distance);
        if (hit.distance < 0.0) continue;
        if (!has_depth && trace_room(at_rest(kind_of(ray.room)), origin, direction, hit.distance, true).distance >= 0.0) break;
        return PersonSeen(hit.index, origin + direction * hit.distance, share, leg == 1u);
    }
    return PersonSeen(NONE, ray.origin + ray.direction * depth, vec3(1.0), false);
}

// What is left of a surface's cd/m². Any that it has beyond what white paint would is its own glow, and stays.
vec3 shadowed(vec3 radiance, vec3 all, vec3 lost) {
    return radiance - min(radiance, all / PI) * lost / (all + 1e-9);
}

// Keeps the share of each image in `tiers_radiance`. `curtain_shadow` is for `shade_window`.
void replace_radiance(ivec2 pixel, vec3 radiance, float flat_weight, float curtain_shadow) {
    vec3 exposed = min(radiance * interiors.exposure, BRIGHTEST);
    if (flat_weight > 0.0) imageStore(half_images[interiors.host.radiance_image], pixel, vec4(exposed * flat_weight, 0.0));
    imageStore(half_images[interiors.view.tiers_image], pixel, vec4(exposed * (1.0 - flat_weight), curtain_shadow));
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, interiors.size, pixel)) return;
    bool is_inside = args != 0u;
    uint room = is_inside ? eye_room() : room_at_pixel(pixel), index = interior_pixel_index(pixel);
    if (room == NONE || (room_light_at(room).people == 0u && room_at(room).floor == NONE)) return;
    if (!is_inside) ray = pixel_room_ray(pixel);
    else if (!ray_from_inside(interior_eye_ray(pixel), ray)) return;
    ray = ray_in_last_bay(ray, pixel);
    light = room_light_at(ray.bay);
    present = light.people;
    if (present == 0u) return;
    vec3 tiers = is_inside || interiors.debug_view > DEBUG_OFF ? vec3(1.0, 0.0, 0.0) : tiers_at(pixel);

    // The flat tier has no depth, and so gets no shadows.
    SeenPoint seen = seen_at(pixel);
    float depth = heaviest_tier(tiers) == TIER_FLAT ? 0.0 : (seen.distance - ray.distance) / ray.room.scale;
    bool has_depth = depth > 0.0;
    PersonSeen person = person_along_ray(depth, seen.thing);
    bool shows_person = person.index != NONE;
    vec3 point = person.point;
    PersonSurface surface;
    if (shows_person) {
        surface = person_surface(ray.room, person.index, point);
        surface.albedo *= person.share;
        if (!person.is_mirrored) seen = SeenPoint(ray.distance + distance(ray.origin, point) * ray.room.scale, SEEN_PERSON);
        if (has_depth || is_inside) store_seen(pixel, seen);
        // Nothing behind the person shows any more: neither the street, nor what a mirror there would find.
        if (is_inside) Beyonds(interiors.view.beyond).at[index].transparency = 0u;
        else drop_mirror_ray(pixel);
    } else {
        surface.normal = likely_normal(point, is_furniture(seen.thing));
        // The parallax tier's depth may lie this many metres under the true surface.
        point -= ray.direction * 0.03;
    }
    if (interiors.debug_view > DEBUG_OFF) {
        if (shows_person && !person.is_mirrored) replace_radiance(pixel, debug_colour(seen.distance, world_direction(ray.room, surface.normal), surface.albedo, -1.0) / interiors.exposure, 0.0, 0.0);
        return;
    }

    // The point seen comes first, and then the curtain. Both share one call, which is large.
    bool has_curtain = !is_inside && has_depth && ray.bay == room
        && window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, interior_footprint(ray.pane_distance)).curtain.coverage > 0.0;
    Irradiance lux = Irradiance(mat2x3(0.0), mat2x3(0.0));
    float curtain_shadow = 0.0;
    for (uint place = uint(!shows_person && !has_depth); place <= uint(has_curtain); place++) {
        Irradiance found = irradiance_among_people(place == 0u ? point : ray.origin - ray.window.normal * 0.02, place == 0u ? surface.normal : -ray.window.normal,
                                                   place == 0u ? person.index : NONE);
        if (place == 0u) lux = found;
        else curtain_shadow = min(luminance(found.lost[0] * ray.room.tint) / (PI * luminance(light_from_within(ray.room, light, ray.origin)) + 1e-9), 0.85);
    }
    if (!shows_person && lux.all == mat2x3(0.0) && curtain_shadow == 0.0) return;

    vec3 lamps_before = lamps_aov_of_frame(pixel);
    mat2x3 result = filtered(lux.all - lux.lost, surface.albedo / PI);
    if (!shows_person) result = mat2x3(shadowed(tiers_radiance(pixel, tiers) / ray.room.tint, lux.all[0], lux.lost[0]), shadowed(lamps_before, lux.all[1], lux.lost[1]));
    vec3 radiance = result[0] * ray.room.tint;
    replace_radiance(pixel, is_inside && shows_person ? with_tier_colours(radiance, tiers) : radiance, tiers[TIER_FLAT], curtain_shadow);
    add_to_lamps_aov(pixel, result[1] - lamps_before);
}
