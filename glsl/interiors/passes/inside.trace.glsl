#version 460
// Traces the room that the eye is in, whose windows let the host's picture through. A second launch adds what they mirror.
#define BY_REFERENCE
#include "common/bindings.glsl"
#define ARGS uint // whether this is the second
#include "common/launch.glsl"
#define EYE_IS_INSIDE
#include "interiors/placed_light.glsl"
#include "interiors/debug_colours.glsl"
#include "interiors/inside_rays.glsl"
#include "interiors/wall_light.glsl"
#include "interiors/window_glow.glsl"

// What the eye's own ray finds at a window, as shares of the pixel.
struct ThroughWindow {
    vec3 transparency;
    vec3 mirrored;
    float bare; // of bars and cloth
};

// The first point of the front wall that the ray shows. Its lamps get their rays once the ray has ended.
struct WallSeen {
    vec3 point;
    vec3 origin;
    vec3 normal;
    vec3 share; // times its albedo
};

ThroughWindow through;
WallSeen wall;

// The cd/m² of white in the place of a window or of the wall round it, which have no texels in the surface cache. `window` is NONE
// for the front wall. The strongest lamps are left to `lamps_on_wall`, for a surface that has this `share` of the pixel.
LightSum lit_white(uint window, vec3 point, vec3 origin, vec3 normal, vec3 share) {
    GpuBake bake = traced_bake();
    vec3 of_lamps = vec3(0.0), direct = vec3(0.0);
    RoomSample seen = lit_front(bake, point, eye_light.terms);
    if (has_term(eye_light.terms, TERM_LAMPS)) direct = min(read_front(bake, FRONT_DIRECT_LAMPS, point), seen.terms[TERM_LAMPS]);
    if (has_term(eye_light.terms, TERM_LAMPS) && kind_of(eye_ray.room).lamp_count <= TRACED_LAMPS && wall.share == vec3(0.0)) {
        of_lamps = direct;
        seen.terms[TERM_LAMPS] -= of_lamps;
        seen.bounced_share = 1.0;
        wall = WallSeen(point, origin, normal, share);
    }
    // All daylight reaches this wall by way of the whole room, so the place of the windows does not matter.
    vec3 daylight = eye_light.weights[TERM_SKY] * seen.terms[TERM_SKY] + eye_light.weights[TERM_GROUND] * seen.terms[TERM_GROUND]
        + side_light_returned(eye_light) + eye_light.sun_bounce * SUNLIGHT_RETURNED / PI;
    vec3 lamps = seen.terms[TERM_LAMPS] * lamps_gain(eye_light, seen.bounced_share);
    LightSum sum = as_sunlight(daylight) + as_lamplight(lamps, seen.terms[TERM_SCREENS]) + weigh_front(eye_light, seen.terms[TERM_SKY] + seen.terms[TERM_GROUND]);
    // The solution's factor is on all the light, but it changes only what is bounced.
    sum[0] += (solved_front_gain(bake, eye_light.solution, point) - 1.0) * (sum[0] + of_lamps * eye_light.weights[TERM_LAMPS]);
    uint map = wall_map_of(eye_ray.room, window);
    if (map != NONE) sum[0] = read_wall_map(eye_ray.room, map, point) + (direct - of_lamps) * eye_light.weights[TERM_LAMPS];
    return sum;
}

LightSum lamps_on_wall(PosedKind posed) {
    vec3 sum = vec3(0.0);
    for (uint index = 0u; index < posed.kind.lamp_count && wall.share != vec3(0.0); index++) {
        GpuLight lamp = Lights(posed.kind.lamps).at[index];
        Incoming light = above_horizon(lamp, light_at(lamp, wall.point), wall.normal);
        vec3 lux = light.lux * max(dot(wall.normal, light.direction), 0.0);
        if (lux != vec3(0.0)) sum += lux * disc_visibility(posed, lamp, light, wall.origin, DISC_POINTS, grain_at(wall.point).x);
    }
    return as_lamplight(sum * wall.share / PI, vec3(0.0));
}

// The cd/m² of a window's bars and curtains. What lies beyond them, and what the glass mirrors, is left to `through`.
vec3 window_ahead(Exit exit, vec3 point, vec3 direction, float width, vec3 share) {
    GpuRoom room = eye_ray.room;
    GpuWindow window = window_at(exit.window);
    float presence = interiors.debug_view == DEBUG_OFF ? window_presence(room, window) : 0.0, cosine = dot(direction, window.normal);
    WindowLayers layers = faded(window_layers(window, room.scale, point, direction, width * room.scale), presence);
    float reflectance = presence * glass_reflectance(cosine, layers.frame.coating, 0.0), bare = (1.0 - layers.frame.coverage) * (1.0 - layers.curtain.coverage);
    through = ThroughWindow(share * window_transparency(layers, reflectance), share * bare * reflectance, bare);
    vec3 albedo = inner_albedo(layers);
    vec3 origin = point - window.normal * (exit.distance - exit.clear_distance) * cosine;
    vec3 inside = lit_white(exit.window, point, origin, -window.normal, share * albedo)[0] * room.tint, outside = mean_daylight(exit.window);
    if (is_sunlit(eye_light)) {
        Incoming beam = beam_at(eye_light.beam, eye_ray.size, point);
        outside += beam.lux * max(dot(beam.direction, window.normal), 0.0) * window_sunlit(exit.window, window_uv(window, point)) / PI;
    }
    return compose_from_within(layers, WindowLight(vec3(0.0), inside, outside, vec3(0.0), layers.frame.albedo * inside), reflectance);
}

// The ambient light on a moulding's slope over that on the flat wall, from the irradiance volume. What lies in the wall gives none.
float slope_gain(vec3 point, vec3 face, vec3 normal) {
    float cosine = dot(normal, face);
    if (cosine > 0.999) return 1.0;
    vec3 along = normalize(normal - face * cosine), lux = vec3(1e-9);
    for (uint way = 0u; way < 3u; way++) {
        GpuBake bake = traced_bake();
        LightPlace place = place_in_volume(bake.light_nodes, bake.light_terms, far_share(bake.far.size, point), way == 0u ? face : way == 1u ? along : -along);
        for (uint term = 0u; term <= TERM_LAMPS; term++) {
            if (has_term(eye_light.terms, term)) lux[way] += luminance(irradiance_at(bake, place, term) * eye_light.weights[term]);
        }
    }
    return max(0.5 + 0.5 * cosine + 0.5 * dot(normal, along) * (lux.y - lux.z) / lux.x, 0.2);
}

Exit traced_exit(vec3 origin, vec3 direction) {
    return exit_or_wall(eye_ray.room, origin, direction);
}

LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share, float depth) {
    if (!is_glass(exit)) {
        RoomSurface surface = front_surface(eye_ray.room, exit, point);
        float open = slope_gain(point, surface.face_normal, surface.bsdf.normal);
        return tinted(lit_white(exit.window, point, ray_origin(surface), surface.bsdf.normal, share * surface.bsdf.diffuse), surface.bsdf.diffuse * open);
    }
    // The host has traced its mirror rays already, so none may be left for it.
    bool is_direct = args == 0u && dot(direction, eye_ray.direction) > 0.99999;
    vec3 radiance = is_direct ? window_ahead(exit, point, direction, width, share) / eye_ray.room.tint
                              : window_from_within(eye_ray, eye_light.glow, exit.window, point, direction, width, vec3(0.0));
    return LightSum(radiance, vec3(0.0));
}

// Turns the eye's ray at the glass.
void mirror_in_window(inout vec3 origin, inout vec3 direction) {
    Exit exit = find_exit(eye_ray.room, origin, direction);
    if (exit.window == NONE) return;
    vec3 normal = window_at(exit.window).normal;
    origin += direction * exit.distance - normal * (exit.distance - exit.clear_distance) * dot(direction, normal);
    direction = reflect(direction, normal);
}

void store_direct(vec3 radiance, SurfaceSeen first) {
    SeenPoint seen = SeenPoint(-1.0, SEEN_SHELL);
    bool shows_room = through.bare <= 0.5;
    if (shows_room) {
        seen = SeenPoint(eye_ray.distance + first.distance * eye_ray.room.scale, first.thing);
        radiance = with_tier_colours(radiance, vec3(1.0, 0.0, 0.0));
    }
    vec3 exposed = min(radiance * interiors.exposure, BRIGHTEST);
    if (interiors.debug_view > DEBUG_OFF) {
        exposed = shows_room ? debug_colour(seen.distance, world_direction(eye_ray.room, first.normal), first.albedo, -1.0) : vec3(0.0);
    }
    uint index = interior_pixel_index(eye_pixel);
    imageStore(half_images[interiors.view.tiers_image], eye_pixel, vec4(exposed, 0.0));
    // The mirrored share waits for the second launch in the place of a radiance.
    Beyonds(interiors.view.beyond).at[index].radiance = pack_colour(through.mirrored);
    Beyonds(interiors.view.beyond).at[index].transparency = pack_colour(through.transparency);
    store_seen(eye_pixel, seen);
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, interiors.size, pixel)) return;
    packed_eye_pixel = pack_pixel(pixel);
    vec3 share = args == 0u ? vec3(1.0) : unpack_colour(Beyonds(interiors.view.beyond).at[interior_pixel_index(eye_pixel)].radiance);
    if (share == vec3(0.0)) return;
    SurfaceSeen first;
    if (!ray_from_inside(interior_eye_ray(eye_pixel), eye_ray) || traced_scale(eye_ray.room) == 0.0) {
        through = ThroughWindow(vec3(1.0), vec3(0.0), 1.0);
        store_direct(vec3(0.0), first);
        return;
    }
    eye_ray = ray_in_last_bay(eye_ray, eye_pixel);
    eye_light = room_light_at(eye_ray.bay);
    through = ThroughWindow(vec3(0.0), vec3(0.0), 0.0);
    wall = WallSeen(vec3(0.0), vec3(0.0), vec3(0.0), vec3(0.0));
    vec3 origin = eye_ray.origin, direction = eye_ray.direction;
    if (args != 0u) mirror_in_window(origin, direction);
    uint gloss = !has_feature(FEATURE_GLOSS) ? GLOSS_NONE : args != 0u ? GLOSS_PROBE : GLOSS_TRACED;
    LightSum light = follow_ray(posed_kind(eye_ray.room, 1.0), origin, direction, Tracing(gloss, false, false), first);
    light += lamps_on_wall(posed_kind(eye_ray.room, 1.0));
    vec3 radiance = light[0] * eye_ray.room.tint;
    if (args == 0u) {
        add_to_lamps_aov(eye_pixel, light[1]);
        store_direct(radiance, first);
    } else {
        vec3 exposed = imageLoad(half_images[interiors.view.tiers_image], eye_pixel).rgb + radiance * share * interiors.exposure;
        imageStore(half_images[interiors.view.tiers_image], eye_pixel, vec4(min(exposed, BRIGHTEST), 0.0));
    }
}
