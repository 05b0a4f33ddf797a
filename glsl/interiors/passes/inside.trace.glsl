#version 460
// Traces the room that the eye is in. Its windows mirror the room, and let the host's picture through.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#define EYE_IS_INSIDE
#include "interiors/placed_light.glsl"
#include "interiors/debug_colours.glsl"
#include "interiors/inside_rays.glsl"
#include "interiors/window_glow.glsl"

// What the eye's own ray finds at a window.
struct ThroughWindow {
    vec3 transparency;
    vec3 mirrored_share;
    vec3 origin; // of the mirrored ray, as is the next
    vec3 direction;
    bool shows_outdoors; // more than it does bars or cloth
};

ThroughWindow through;
bool is_reflection;

// The front has no texels in the surface cache, so the strongest lamps are traced and the rest comes from the flat table.
LightSum lit_front_wall(Exit exit, vec3 point) {
    GpuBake bake = traced_bake();
    PosedKind posed = posed_kind(eye_ray.room, 1.0);
    RoomSurface surface = front_surface(eye_ray.room, exit, point);
    RoomSample seen = lit_front(bake, point, eye_light.terms);
    vec3 direct = vec3(0.0);
    if (has_term(eye_light.terms, TERM_LAMPS) && posed.kind.lamp_count <= TRACED_LAMPS) {
        seen.terms[TERM_LAMPS] = max(seen.terms[TERM_LAMPS] - read_flat_table(bake, TERM_LAMPS, flat_place(bake, point), vec2(FLAT_DIRECT_LAMPS, FLAT_IRRADIANCE)), 0.0);
        seen.bounced_share = 1.0;
        for (uint index = 0u; index < posed.kind.lamp_count; index++) {
            GpuLight lamp = Lights(posed.kind.lamps).at[index];
            Incoming light = light_at(lamp, point);
            vec3 lux = light.lux * max(dot(surface.bsdf.normal, light.direction), 0.0);
            if (lux != vec3(0.0)) direct += lux * disc_visibility(posed, lamp, light, ray_origin(surface));
        }
    }
    // All daylight reaches this wall by way of the whole room, so the place of the windows does not matter.
    vec3 daylight = eye_light.weights[TERM_SKY] * seen.terms[TERM_SKY] + eye_light.weights[TERM_GROUND] * seen.terms[TERM_GROUND]
        + side_light_returned(eye_light) + eye_light.sun_bounce * SUNLIGHT_RETURNED / PI;
    vec3 lamps = seen.terms[TERM_LAMPS] * partial_gain(eye_light.bounce_gain, seen.bounced_share) + direct / PI;
    return tinted(as_sunlight(daylight) + as_lamplight(lamps, seen.terms[TERM_SCREENS]), surface.bsdf.diffuse);
}

// The cd/m² of a window's bars and curtains. What lies beyond them, and what the glass mirrors, is left to `through`.
vec3 window_ahead(Exit exit, vec3 point, vec3 direction, float width, vec3 share) {
    GpuRoom room = eye_ray.room;
    GpuWindow window = window_at(exit.window);
    float presence = interiors.debug_view == DEBUG_OFF ? window_presence(room, window) : 0.0, cosine = dot(direction, window.normal);
    WindowLayers layers = faded(window_layers(window, room.scale, point, direction, width * room.scale), presence);
    float reflectance = presence * glass_reflectance(cosine, layers.frame.coating, 0.0), bare = (1.0 - layers.frame.coverage) * (1.0 - layers.curtain.coverage);
    through = ThroughWindow(share * window_transparency(layers, reflectance), share * bare * reflectance,
                            point - window.normal * (exit.distance - exit.clear_distance) * cosine, reflect(direction, window.normal), bare > 0.5);
    vec3 inside = light_from_within(room, eye_light, point), outside = window_daylight(exit.window) * vec2(0.5);
    if (is_sunlit(eye_light)) {
        Incoming beam = beam_at(eye_light.beam, eye_ray.size, point);
        outside += beam.lux * max(dot(beam.direction, window.normal), 0.0) * window_sunlit(exit.window, window_uv(window, point)) / PI;
    }
    return compose_from_within(layers, WindowLight(vec3(0.0), inside, outside, vec3(0.0), layers.frame.albedo * inside), reflectance);
}

Exit traced_exit(vec3 origin, vec3 direction) {
    return exit_or_wall(eye_ray.room, origin, direction);
}

LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share) {
    if (!is_glass(exit)) return lit_front_wall(exit, point);
    bool is_direct = !is_reflection && direction == eye_ray.direction;
    vec3 radiance = is_direct ? window_ahead(exit, point, direction, width, share) / eye_ray.room.tint
                              : window_from_within(eye_ray, eye_light.glow, exit.window, point, direction, width, share);
    return LightSum(radiance, vec3(0.0));
}

void run(uint thread) {
    if (!pixel_of(thread, interiors.size, eye_pixel)) return;
    through = ThroughWindow(vec3(1.0), vec3(0.0), vec3(0.0), vec3(0.0), true);
    vec3 exposed = vec3(0.0);
    GpuSeen seen = GpuSeen(-1.0, 0u);
    if (ray_from_inside(interior_eye_ray(eye_pixel), eye_ray)) {
        eye_light = room_light_at(eye_ray.window.room);
        through.transparency = vec3(0.0);
        through.shows_outdoors = false;
        // The host has traced its mirror rays already, so none may be left for it.
        mirror_ray.share = 1u;
        vec3 radiance = vec3(0.0);
        SurfaceSeen first;
        for (uint leg = 0u; leg == 0u || (leg == 1u && through.mirrored_share != vec3(0.0)); leg++) {
            is_reflection = leg == 1u;
            uint gloss = !has_feature(FEATURE_GLOSS) ? GLOSS_NONE : is_reflection ? GLOSS_PROBE : GLOSS_TRACED;
            SurfaceSeen found;
            LightSum light = follow_ray(posed_kind(eye_ray.room, 1.0), is_reflection ? through.origin : eye_ray.origin,
                                        is_reflection ? through.direction : eye_ray.direction, Tracing(gloss, false, false), found);
            radiance += light[0] * eye_ray.room.tint * (is_reflection ? through.mirrored_share : vec3(1.0));
            if (is_reflection) break;
            first = found;
            add_to_lamps_aov(eye_pixel, light[1]);
        }
        if (!through.shows_outdoors) {
            seen = GpuSeen(eye_ray.distance + first.distance * eye_ray.room.scale, uint(first.is_furniture));
            radiance = with_tier_colours(radiance, vec3(1.0, 0.0, 0.0));
        }
        exposed = min(radiance * interiors.exposure, BRIGHTEST);
        if (interiors.debug_view > DEBUG_OFF) {
            exposed = through.shows_outdoors ? vec3(0.0) : debug_colour(seen.distance, world_direction(eye_ray.room, first.normal), first.albedo, -1.0);
        }
    }
    uint index = interior_pixel_index(eye_pixel);
    imageStore(half_images[interiors.view.tiers_image], eye_pixel, vec4(exposed, 0.0));
    Beyonds(interiors.view.beyond).at[index].transparency = pack_colour(through.transparency);
    SeenPoints(interiors.view.seen).at[index] = seen;
}
