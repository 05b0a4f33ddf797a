// Follows a ray through a room's real triangles and shades all that it shows: clear layers, the solid surface
// behind them, and sharp reflections. The traced tier and the baker both use it, so they agree by construction.
// `tracing_hooks.glsl` says what they must define.

#ifndef INTERIORS_ROOM_TRACING
#define INTERIORS_ROOM_TRACING

#include "interiors/surface_light.glsl"

// A pass defines EYE_IS_INSIDE if the eye's own ray may leave by a window.
#if defined(EYE_IS_INSIDE) || defined(GATHERS_LIGHT)
const bool EVERY_RAY_MAY_EXIT = true;
#else
const bool EVERY_RAY_MAY_EXIT = false;
#endif

// Rays that gather light would find a sharp glint too seldom.
#ifdef GATHERS_LIGHT
const float LEAST_TRACED_ROUGHNESS = 0.5;
#else
const float LEAST_TRACED_ROUGHNESS = 0.0;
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
    uint thing; // one of the SEEN_ values
    vec3 albedo; // as `matt_albedo`
    vec3 normal;
    vec3 bounced;        // the cd/m² that it has from bounced lamplight
    GlossyLobe deferred;
};

// A lobe up to this roughness changes with the view by enough to be worth deferring. On the shell, which is mostly
// seen at a slant, any lobe does.
const float ROUGHEST_DEFERRED = 0.5;

// The albedo of a matt surface that looks most like this one from outside. Light comes in with the view, and a
// smooth lobe sends it back that way from few points, where a rough one is nearly matt.
vec3 matt_albedo(Bsdf bsdf) {
    return bsdf.diffuse + bsdf.sheen_albedo + bsdf.base.albedo * mix(0.3, 0.8, smoothstep(0.2, 0.8, bsdf.base.roughness)) + 0.3 * bsdf.coat.albedo;
}

// One straight part of the eye's path. Colours are RGB9E5.
struct Leg {
    vec3 origin;
    vec3 direction;
    uint share;      // of the light found along it that reaches the eye
    float travelled; // metres from the first origin
    float roughness; // of the surface that mirrored it; negative for the eye's own ray
    uint blurred[LIGHT_COLUMNS]; // what the probe gives in its place
};

Leg straight_leg(vec3 origin, vec3 direction, uint share, float travelled, float roughness) {
    uint blurred[LIGHT_COLUMNS];
    for (int column = 0; column < LIGHT_COLUMNS; column++) blurred[column] = 0u;
    return Leg(origin, direction, share, travelled, roughness, blurred);
}

LightSum blurred_light(Leg leg) {
    LightSum light;
    for (int column = 0; column < LIGHT_COLUMNS; column++) light[column] = unpack_colour(leg.blurred[column]);
    return light;
}

// A leg before its start is known: that is at a `LitPoint`.
struct Turn {
    uint direction; // octahedral
    uint share;
    float roughness;
};

// `mirrored` gets the surface's sharp reflection, if it has one.
LitPoint lit_point(RoomSurface surface, uint chart, vec3 share, bool may_mirror, out Turn mirrored) {
    Bsdf bsdf = surface.bsdf;
    vec3 sharp_base = bsdf.base.albedo * float(may_mirror) * traced_gloss_share(bsdf.base.roughness, bsdf.base.head_on, bsdf.base.albedo);
    vec3 sharp_coat = bsdf.coat.albedo * float(may_mirror) * traced_gloss_share(bsdf.coat.roughness, bsdf.coat.head_on, bsdf.coat.albedo);
    GlossyLobe sharp = bsdf.base, strongest = strongest_lobe(bsdf);
    if (sharp_coat.g > luminance(sharp_base)) sharp = bsdf.coat;
    // A path ends on these two whatever the colours are, even if they are not numbers.
    mirrored = Turn(pack_direction(above_face(surface.face_normal, reflect(-surface.to_eye, sharp.normal))), may_mirror ? pack_colour(share * (sharp_base + sharp_coat)) : 0u,
                    uintBitsToFloat(min(floatBitsToUint(sharp.roughness), floatBitsToUint(1.0))));
    LitPoint point = LitPoint(surface.position, surface.rest_position, pack_direction(surface.smooth_normal), pack_direction(bsdf.normal), pack_direction(surface.face_normal),
                              surface.lift, chart, surface.is_back, takes_lamplight(surface), pack_colour(share * (bsdf.diffuse + bsdf.sheen_albedo)),
                              pack_colour(share * (bsdf.base.albedo + bsdf.coat.albedo - sharp_base - sharp_coat)), IS_PLAIN ? 0u : pack_colour(share * bsdf.back), uint[](0u, 0u));
    mat2x3 gains = probe_gains(traced_bake(), surface.position, strongest.normal, strongest.roughness, surface.to_eye, traced_terms());
    point.probe_gains = uint[](pack_colour(gains[BY_DAY]), pack_colour(gains[BY_LAMPS]));
    return point;
}

// The reflection that waits takes the stash after the lamps' words, which is enough for two columns of light. The baker has
// registers for the others.
uint waiting_light[LIGHT_COLUMNS];

void put_aside(vec3 origin, Turn turn, float travelled) {
    uvec3 start = floatBitsToUint(origin);
    uint words[6] = uint[](start.x, start.y, start.z, turn.direction, turn.share, packHalf2x16(vec2(travelled, turn.roughness)));
    for (uint word = 0u; word < 6u; word++) stashed(TRACED_LAMPS + word) = words[word];
}

void put_light_aside(uint blurred[LIGHT_COLUMNS]) {
    for (uint column = 0u; column < 2u; column++) stashed(TRACED_LAMPS + 6u + column) = blurred[column];
    waiting_light = blurred;
}

Leg waiting_leg() {
    uint words[8];
    for (uint word = 0u; word < 8u; word++) words[word] = stashed(TRACED_LAMPS + word);
    vec2 halves = unpackHalf2x16(words[5]);
    Leg leg = Leg(uintBitsToFloat(uvec3(words[0], words[1], words[2])), unpack_direction(words[3]), words[4], halves.x, halves.y, waiting_light);
    leg.blurred[0] = words[6];
    leg.blurred[1] = words[7];
    return leg;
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
    Leg leg = straight_leg(origin, direction, pack_colour(vec3(1.0)), 0.0, -1.0);
    bool has_waiting = false;
    waiting_light = leg.blurred;
    first = SurfaceSeen(-1.0, SEEN_SHELL, vec3(0.0), -direction, vec3(0.0), no_lobe(-direction));
    for (uint layers = 0u; leg.share != 0u || has_waiting;) {
        if (leg.share == 0u) {
            leg = waiting_leg();
            has_waiting = false;
        }
        bool is_mirrored = leg.roughness >= 0.0;
        Exit exit = NO_EXIT;
        if (is_mirrored || EVERY_RAY_MAY_EXIT) exit = traced_exit(leg.origin, leg.direction);
        Hit hit = next_surface(posed, leg.origin, leg.direction, min(exit.clear_distance, is_mirrored ? sharp_reach(leg.roughness) : ENDLESS), layers);
        begin_stage(posed);
        float distance = hit.distance >= 0.0 ? hit.distance
            : exit.window != NONE ? exit.distance : far_box_exit(posed.kind.size, leg.origin, leg.direction).distance;
        leg.travelled += distance;
        float width = traced_width(leg.travelled);
        vec3 share = unpack_colour(leg.share);
        if (is_mirrored) {
            float reach = sharp_reach(leg.roughness), blur = smoothstep(0.0, reach, distance);
            width += WIDEST_BLUR * distance / reach;
            sum += tinted(blurred_light(leg), share * blur);
            share *= 1.0 - blur;
        }

        if (hit.distance < 0.0) {
            if (first.distance < 0.0) first.distance = leg.travelled;
            if (share != vec3(0.0)) sum += tinted(light_beyond(exit, leg.origin + leg.direction * distance, leg.direction, width, share, first.distance), share);
            leg = straight_leg(vec3(0.0), vec3(0.0), 0u, 0.0, 0.0);
            layers = 0u;
            continue;
        }
        RoomSurface surface = room_surface(posed, hit, leg.direction, width, LEAST_TRACED_ROUGHNESS, true);
        uint chart = chart_at(posed.kind, hit);
        vec3 emitted = surface.emission * share;
        sum += (surface.tag & TAG_SCREEN) != 0u ? as_lamplight(vec3(0.0), emitted) : as_lamplight(emitted, vec3(0.0));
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
            first = SurfaceSeen(leg.travelled, thing_at(posed, hit, surface), matt_albedo(surface.bsdf), surface.bsdf.normal, share * reflectance_of(surface.bsdf) / PI, first.deferred);
        }
        uint passed_share = is_clear ? pack_colour(share * through) : 0u;
        Unshadowed unshadowed = unshadowed_light(posed, surface, share);
        Turn turn;
        LitPoint point = lit_point(surface, chart, share, how.gloss == GLOSS_TRACED && !is_mirrored && (!is_clear || layers == 0u), turn);
        bool waits = is_clear && turn.share != 0u;
        if (waits) put_aside(ray_origin(surface), turn, leg.travelled);
        if (is_clear) turn = Turn(pack_direction(leg.direction), passed_share, is_mirrored ? 0.0 : -1.0);
        layers = passed_share != 0u ? layers + 1u : 0u;

        Ambient ambient = add_ambient_light(sum, posed, point);
        if (is_first) first.bounced *= ambient.bounced;
        if (waits) put_light_aside(ambient.reflected);
        has_waiting = has_waiting || waits;
        begin_stage(posed);
        add_direct_light(sum, posed, point, unshadowed, ambient.visibilities, width);

        vec3 onwards = unpack_direction(afresh(turn.direction));
        leg = straight_leg(point.position + (is_clear ? onwards * LAYER_STEP : unpack_direction(afresh(point.face_normal)) * point.lift), onwards, turn.share, leg.travelled, turn.roughness);
        if (!is_clear) leg.blurred = ambient.reflected;
    }
    return sum;
}

#endif
