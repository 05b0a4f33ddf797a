// Follows a ray through a room's real triangles and shades all that it shows: clear layers, the solid surface
// behind them, and sharp reflections. The traced tier and the baker both use it, so they agree by construction.
//
// They weigh light differently, so each first defines LightSum as a matrix of LIGHT_COLUMNS colours, and then
// the functions that are only declared here.

#ifndef INTERIORS_ROOM_TRACING
#define INTERIORS_ROOM_TRACING

#include "interiors/gloss.glsl"
#include "interiors/room_surface.glsl"
#include "interiors/surface_cache.glsl"

GpuBake traced_bake();
// A bit for each light term that is wanted.
uint traced_terms();
// Metres that the ray covers, at this distance along it.
float traced_width(float distance);
// These turn radiance or irradiance into a sum.
LightSum as_daylight(CachedLight cached, vec3 position, vec3 normal);
LightSum as_lamplight(vec3 lamps, vec3 screens);
LightSum as_sunlight(vec3 radiance);
float lamplight_in(LightSum sum);
float traced_bounce_gain();
// The factor on the albedo of a class of varied material.
vec3 traced_variation(uint variation);
Sunbeam traced_sunbeam(RoomSurface surface, float width);
Exit traced_exit(vec3 origin, vec3 direction);
// What a ray finds where it meets no triangle. `share` of that will reach the eye.
LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share);
// The share of light that a shadow ray carries. `light` is a lamp's index or SUN_RAY.
vec3 light_passed(PosedKind posed, uint light, vec3 origin, vec3 normal, vec3 direction, float reach);
// Called after rays, around which a ray-tracing pipeline saves all live state. Loading it again is cheaper.
void reload_after_rays();

// How surfaces are found. A pass that defines RASTERIZED_ROOMS sends no rays, and has these of its own.
// `layers` counts the clear surfaces that the ray has passed.
Hit next_surface(PosedKind posed, vec3 origin, vec3 direction, float reach, uint layers);
uint chart_at(GpuRoomKind kind, Hit hit);

const uint SUN_RAY = TRACED_LAMPS;

#ifndef RASTERIZED_ROOMS
#include "interiors/room_rays.glsl"

Hit next_surface(PosedKind posed, vec3 origin, vec3 direction, float reach, uint layers) {
    return trace_room(posed, origin, direction, reach, false);
}

uint chart_at(GpuRoomKind kind, Hit hit) {
    return chart_word(kind, traced_bake().cache, hit);
}
#endif

// A pass defines EYE_IS_INSIDE if the eye's own ray may leave by a window.
#ifdef EYE_IS_INSIDE
const bool EVERY_RAY_MAY_EXIT = true;
#else
const bool EVERY_RAY_MAY_EXIT = false;
#endif

const uint GLOSS_NONE = 0;   // surfaces are matt
const uint GLOSS_PROBE = 1;  // no ray is reflected
const uint GLOSS_TRACED = 2;

struct Tracing {
    uint gloss;
    bool defers_gloss;  // whether the smooth lobes of a flat first surface are left to the caller
    bool stops_at_clear; // whether nothing behind the first surface is wanted
};

// The first surface that hides most of what is behind it.
struct SurfaceSeen {
    float distance;
    bool is_furniture;
    vec3 albedo; // as `matt_albedo`
    vec3 normal;
    vec3 bounced;        // the cd/m² that it has from bounced lamplight
    GlossyLobe deferred;
};

// A lobe up to this roughness changes with the view by enough to be worth deferring. On the shell, which is mostly
// seen at a slant, any lobe does.
const float ROUGHEST_DEFERRED = 0.5;

// Thresholds on a lamp's unshadowed light, as a share of the lamplight that the pixel already has. Under the
// first, the lamp gets no shadow ray and counts as half visible. Its shadow fades in up to the second. Most
// of what a floor reflects is this faint.
const vec2 FAINT_LAMP = vec2(0.03, 0.06);

LightSum tinted(LightSum sum, vec3 tint) {
    for (int column = 0; column < LIGHT_COLUMNS; column++) sum[column] *= tint;
    return sum;
}

// The BSDF times the cosine, for a light on either side. `size` is its angular radius, and `sharp` gets the part that is a
// distinct glint.
vec3 response_to(RoomSurface surface, vec3 to_light, float size, out vec3 sharp) {
    const vec2 DISTINCT = vec2(0.55, 0.7); // roughnesses
    Bsdf bsdf = surface.bsdf;
    sharp = vec3(0.0);
    float cosine = dot(bsdf.normal, to_light);
    if (dot(surface.face_normal, to_light) <= 0.0 && dot(surface.smooth_normal, to_light) <= 0.0) return bsdf.back * max(-cosine, 0.0) / PI;
    cosine = max(cosine, 0.0);
    vec3 of_base = glint(bsdf.base, surface.to_eye, to_light, size), of_coat = bsdf.coat.albedo.g > 0.0 ? glint(bsdf.coat, surface.to_eye, to_light, size) : vec3(0.0);
    vec3 sum = bsdf.diffuse * cosine / PI + of_base + of_coat;
    sharp = of_base * (1.0 - smoothstep(DISTINCT.x, DISTINCT.y, bsdf.base.roughness)) + of_coat;
    if (bsdf.sheen != vec3(0.0)) {
        float eye_cosine = max(dot(bsdf.normal, surface.to_eye), 0.02), power = 0.5 / (bsdf.sheen_roughness * bsdf.sheen_roughness);
        float half_cosine = dot(bsdf.normal, normalize(surface.to_eye + to_light + 1e-5));
        sum += bsdf.sheen * (1.0 + power) * pow(max(1.0 - half_cosine * half_cosine, 1e-6), power) * cosine / (4.0 * PI * mix(cosine, 1.0, eye_cosine));
    }
    return sum;
}

// Lamps without rays of their own share one baked visibility. That is right for diffuse light, but would let a hidden lamp
// glint where another shines. So where there are several, their glints get rays.
bool tests_glints(GpuRoomKind kind, uint lamp) {
#ifdef RASTERIZED_ROOMS
    return false;
#else
    return lamp < TRACED_LAMPS && kind.lamp_count > kind.traced_lamp_count + 1u;
#endif
}

// The light of the lamps and the sun, times `share`. `visibilities` are the baked ones of the front and the
// back. `lamplight` is the luminance that the pixel has so far, which decides which lamps are too faint for a ray.
LightSum direct_light(PosedKind posed, RoomSurface surface, float width, vec3 share, mat2x3 visibilities, float lamplight) {
    uint lamp_count = has_term(traced_terms(), TERM_LAMPS) && takes_lamplight(surface) ? min(posed.kind.lamp_count, SHADED_LAMPS) : 0u;
    uint rays = 0u, at_stake[TRACED_LAMPS];
    vec3 lamps = vec3(0.0), sun = vec3(0.0);
    for (uint lamp = 0u; lamp < lamp_count; lamp++) {
        GpuLight source = Lights(posed.kind.lamps).at[lamp];
        Incoming light = light_at(source, surface.position);
        if (source.radius > 0.0 && surface.bsdf.back == vec3(0.0)) light = above_horizon(source, light, surface.smooth_normal);
        vec3 sharp, radiance = share * light.lux * response_to(surface, light.direction, source.radius / light.distance, sharp), doubtful = radiance, guess = vec3(0.5);
        if (lamp >= posed.kind.traced_lamp_count) {
            guess = dot(surface.smooth_normal, light.direction) < 0.0 ? visibilities[1] : visibilities[0];
            doubtful = share * light.lux * sharp * float(tests_glints(posed.kind, lamp));
        }
        float tested = smoothstep(FAINT_LAMP.x, FAINT_LAMP.y, luminance(doubtful) / (lamplight + 1e-12));
        lamps += (radiance - doubtful * tested) * guess;
        if (tested == 0.0) continue;
        at_stake[lamp] = pack_colour(doubtful * tested);
        rays |= 1u << lamp;
    }
    Sunbeam beam = traced_sunbeam(surface, width);
    vec3 unused;
    if (beam.lux != vec3(0.0)) sun = share * beam.lux * response_to(surface, beam.to_sun, 0.0, unused);
    if (sun != vec3(0.0)) rays |= 1u << SUN_RAY;

    // Every thread goes straight to its next ray, whichever light that is for, so a subgroup waits for no more
    // rays than its busiest thread has.
    vec3 front = ray_origin(surface), behind = surface.bsdf.back == vec3(0.0) ? front : surface.position - surface.face_normal * ROOM_RAY_OFFSET;
    for (; rays != 0u; rays &= rays - 1u) {
        uint ray = uint(findLSB(rays));
        vec3 direction = beam.to_sun;
        float reach = beam.reach;
        if (ray != SUN_RAY) {
            Incoming light = light_at(Lights(posed.kind.lamps).at[ray], front);
            direction = light.direction;
            reach = reach_to_lamp(Lights(posed.kind.lamps).at[ray], light.distance);
        }
        bool is_in_front = IS_PLAIN || dot(direction, front - behind) >= 0.0;
        vec3 passed = light_passed(posed, ray, is_in_front ? front : behind, is_in_front ? surface.face_normal : -surface.face_normal, direction, reach);
        if (ray == SUN_RAY) sun *= passed;
        else lamps += passed * unpack_colour(at_stake[ray]);
    }
    reload_after_rays();
    return as_lamplight(lamps, vec3(0.0)) + as_sunlight(sun);
}

// The albedo of a matt surface that looks most like this one from outside. Light comes in with the view, and a
// smooth lobe sends it back that way from few points, where a rough one is nearly matt.
vec3 matt_albedo(Bsdf bsdf) {
    return bsdf.diffuse + bsdf.sheen_albedo + bsdf.base.albedo * mix(0.3, 0.8, smoothstep(0.2, 0.8, bsdf.base.roughness)) + 0.3 * bsdf.coat.albedo;
}

// The lobe for which the probe is read.
GlossyLobe strongest_lobe(Bsdf bsdf) {
    if (bsdf.coat.albedo.g > luminance(bsdf.base.albedo)) return bsdf.coat;
    return bsdf.base;
}

// One straight part of the eye's path.
struct Leg {
    vec3 origin;
    vec3 direction;
    vec3 share;      // of the light found along it that reaches the eye
    float travelled; // metres from the first origin
    float roughness; // of the surface that mirrored it; negative for the eye's own ray
    LightSum blurred; // what the probe gives in its place, already times `share`
};

// What a surface shows without any ray, times the leg's share. `mirrored` gets its sharp reflection, if it has one.
LightSum ambient_light(RoomSurface surface, uint chart, Leg leg, bool may_mirror, out Leg mirrored, out mat2x3 visibilities, out vec3 bounced) {
    Bsdf bsdf = surface.bsdf;
    uint terms = traced_terms() & (takes_lamplight(surface) ? NONE : 1u << TERM_SKY | 1u << TERM_GROUND);
    vec3 sharp_base = bsdf.base.albedo * float(may_mirror) * mirror_share(bsdf.base.roughness);
    vec3 sharp_coat = bsdf.coat.albedo * float(may_mirror) * mirror_share(bsdf.coat.roughness);
    GlossyLobe sharp = bsdf.base, strongest = strongest_lobe(bsdf);
    if (sharp_coat.g > luminance(sharp_base)) sharp = bsdf.coat;
    vec3 rough = bsdf.base.albedo + bsdf.coat.albedo - sharp_base - sharp_coat;
    mirrored = Leg(ray_origin(surface), above_face(surface.face_normal, reflect(-surface.to_eye, sharp.normal)), leg.share * (sharp_base + sharp_coat),
                   leg.travelled, sharp.roughness, LightSum(0.0));

    bool is_screen = (surface.tag & TAG_SCREEN) != 0u;
    LightSum sum = as_lamplight(surface.emission * float(!is_screen), surface.emission * float(is_screen));
    visibilities = mat2x3(0.0);
    for (uint side = 0u; side < (IS_PLAIN || bsdf.back == vec3(0.0) ? 1u : 2u); side++) {
        vec3 tilt = side == 0u ? bsdf.normal - surface.smooth_normal : vec3(0.0);
        CachedLight cached = cached_light(traced_bake().cache, chart, surface.is_back != (side == 1u), surface.rest_position, tilt, terms);
        LightSum day = as_daylight(cached, surface.rest_position, side == 0u ? surface.smooth_normal : -surface.smooth_normal) / PI;
        LightSum night = as_lamplight(cached.terms[TERM_LAMPS] + cached.bounced * (traced_bounce_gain() - 1.0), cached.terms[TERM_SCREENS])
            * (float(terms >= 1u << TERM_LAMPS) / PI);
        if (side == 1u) {
            sum += tinted(day + night, bsdf.back);
            visibilities[1] = cached.lamp_visibility;
            break;
        }
        mat2x3 gains = scaled_gains(probe_gains(traced_bake(), surface.position, strongest, surface.to_eye, terms), cached.probe_scale);
        LightSum reflected = tinted(day, gains[BY_DAY]) + tinted(night, gains[BY_LAMPS]);
        sum += tinted(day + night, bsdf.diffuse + bsdf.sheen_albedo) + tinted(reflected, rough);
        mirrored.blurred = tinted(reflected, mirrored.share);
        visibilities[0] = cached.lamp_visibility;
        bounced = cached.bounced * reflectance_of(bsdf) * (float(takes_lamplight(surface)) / PI);
    }
    return tinted(sum, leg.share);
}

// Takes the lobes up to `roughest` out of a BSDF, and returns them as one. The diffuse part gets back the light that they took.
GlossyLobe take_smooth_lobes(inout Bsdf bsdf, vec3 to_eye, float roughest) {
    GlossyLobe taken = no_lobe(bsdf.normal);
    if (bsdf.coat.roughness <= roughest && bsdf.coat.albedo.g > 0.0) {
        taken = bsdf.coat;
        bsdf.coat = no_lobe(bsdf.normal);
    }
    if (bsdf.base.roughness <= roughest) {
        if (luminance(bsdf.base.head_on) > taken.head_on.g) taken.roughness = bsdf.base.roughness;
        taken.head_on += bsdf.base.head_on;
        bsdf.base = no_lobe(bsdf.normal);
    }
    bsdf.diffuse /= share_under_gloss(taken.head_on, taken.roughness, dot(bsdf.normal, to_eye));
    return taken;
}

// All legs share this one loop, and so its calls of `trace`. The first clear layer's reflection waits until the
// ray behind it has ended. Other clear layers, and all that is seen in a reflection, read the probe.
LightSum follow_ray(PosedKind posed, vec3 origin, vec3 direction, Tracing how, out SurfaceSeen first) {
    LightSum sum = LightSum(0.0);
    Leg leg = Leg(origin, direction, vec3(1.0), 0.0, -1.0, sum), waiting = leg;
    waiting.share = vec3(0.0);
    first = SurfaceSeen(-1.0, false, vec3(0.0), -direction, vec3(0.0), no_lobe(-direction));
    // The eye's ray and its two reflections may each pass all their layers.
    for (uint layers = 0u, legs = 0u; legs < 3u * (MOST_LAYERS + 1u); legs++) {
        bool is_mirrored = leg.roughness >= 0.0;
        Exit exit = NO_EXIT;
        if (is_mirrored || EVERY_RAY_MAY_EXIT) exit = traced_exit(leg.origin, leg.direction);
        float reach = is_mirrored ? sharp_reach(leg.roughness) : ENDLESS;
        Hit hit = next_surface(posed, leg.origin, leg.direction, min(exit.clear_distance, reach), layers);
        reload_after_rays();
        float distance = hit.distance >= 0.0 ? hit.distance
            : exit.window != NONE ? exit.distance : far_box_exit(posed.kind.size, leg.origin, leg.direction).distance;
        leg.travelled += distance;
        float width = traced_width(leg.travelled);
        if (is_mirrored) {
            float blur = smoothstep(0.0, reach, distance);
            width += WIDEST_BLUR * distance / reach;
            sum += leg.blurred * blur;
            leg.blurred = LightSum(0.0);
            leg.share *= 1.0 - blur;
        }

        Leg next = waiting;
        if (hit.distance < 0.0) {
            if (first.distance < 0.0) first.distance = leg.travelled;
            if (leg.share != vec3(0.0)) sum += tinted(light_beyond(exit, leg.origin + leg.direction * distance, leg.direction, width, leg.share), leg.share);
            waiting.share = vec3(0.0);
            layers = 0u;
        } else {
            RoomSurface surface = room_surface(posed, hit, leg.direction, width, 0.0, true);
            uint chart = chart_at(posed.kind, hit);
            surface.bsdf.diffuse *= traced_variation(variation_of(posed.kind, surface.tag));
            if (how.gloss == GLOSS_NONE) surface.bsdf = made_matt(surface.bsdf);
            vec3 through = IS_PLAIN || how.stops_at_clear ? vec3(0.0) : surface.bsdf.through;
            bool is_clear = through != vec3(0.0) && layers < MOST_LAYERS, is_first = first.distance < 0.0 && (!is_clear || luminance(through) < 0.5);
            // The last layer stands for all that are behind it.
            if (!is_clear) surface.bsdf.diffuse += 0.5 * through;
            if (is_first) {
                bool may_defer = layers == 0u && !is_clear && (chart & CHART_IS_FLAT) != 0u && (surface.tag & TAG_EMITS) == 0u;
                float roughest = (surface.tag & TAG_SHELL) != 0u ? 1.0 : ROUGHEST_DEFERRED;
                if (how.defers_gloss && may_defer) first.deferred = take_smooth_lobes(surface.bsdf, surface.to_eye, roughest);
                first = SurfaceSeen(leg.travelled, (surface.tag & TAG_SHELL) == 0u, matt_albedo(surface.bsdf), surface.bsdf.normal, vec3(0.0), first.deferred);
            }
            bool may_mirror = how.gloss == GLOSS_TRACED && !is_mirrored && (!is_clear || layers == 0u);
            Leg mirrored;
            mat2x3 visibilities;
            vec3 bounced, share = leg.share;
            sum += ambient_light(surface, chart, leg, may_mirror, mirrored, visibilities, bounced);
            if (is_first) first.bounced = bounced * share;
            if (is_clear) {
                if (may_mirror) waiting = mirrored;
                next = Leg(surface.position + leg.direction * LAYER_STEP, leg.direction, share * through, leg.travelled, is_mirrored ? 0.0 : -1.0, LightSum(0.0));
            } else if (IS_PLAIN || mirrored.share != vec3(0.0)) {
                next = mirrored;
            } else {
                waiting.share = vec3(0.0);
            }
            layers = is_clear ? layers + 1u : 0u;
            sum += direct_light(posed, surface, width, share, visibilities, lamplight_in(sum));
        }
        if (next.share == vec3(0.0)) break;
        leg = next;
    }
    return sum;
}

#endif
