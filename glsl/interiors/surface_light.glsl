// The light on a point of a room's real triangles. A BSDF takes 45 registers, and a ray or a read of the surface cache as
// many again. So all that needs the BSDF comes first, and leaves only a few packed colours.

#ifndef INTERIORS_SURFACE_LIGHT
#define INTERIORS_SURFACE_LIGHT

#include "common/stash.glsl"
#include "interiors/gloss.glsl"
#include "interiors/tracing_hooks.glsl"

// Thresholds on a lamp's unshadowed light, as a share of the lamplight that the pixel already has. Under the
// first, the lamp gets no shadow ray and counts as half visible. Its shadow fades in up to the second. Most
// of what a floor reflects is this faint.
const vec2 FAINT_LAMP = vec2(0.03, 0.06);

// A glint of the sun is too bright for RGB9E5, and is packed times this.
const float SUN_STEP = 1.0 / 256.0;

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

// A lamp with a radius shares its glint among so many shadow rays, so that a shade cuts it off softly.
const uint GLINT_RAYS = 3;

// One of their points on the lamp's disc, for `towards_lamp`.
vec2 glint_point(vec3 position, uint index) {
    return fract(grain_at(position) + float(index) / float(GLINT_RAYS));
}

// What the lamps and the sun would give a pixel, before their shadows are known. Colours are RGB9E5. The light that
// depends on a lamp's own shadow ray is `stashed` at its index.
struct Unshadowed {
    uint lamps;      // a bit for each that has such light
    uint behind;     // a bit for each of those that shines on the back
    uint rest[2];    // on the front and the back: the light that takes the baked visibility
    uint sun;        // for each lux
};

Unshadowed unshadowed_light(PosedKind posed, RoomSurface surface, vec3 share) {
    uint lamp_count = has_term(traced_terms(), TERM_LAMPS) && takes_lamplight(surface) ? min(posed.kind.lamp_count, SHADED_LAMPS) : 0u;
    Unshadowed found = Unshadowed(0u, 0u, uint[](0u, 0u), 0u);
    uint count = lamp_count + uint(traced_to_sun(surface.position) != vec3(0.0));
    // The sun comes after the lamps, to share their call of `response_to`.
    for (uint lamp = 0u; lamp < count; lamp++) {
        Incoming light = Incoming(vec3(0.0), 1.0, vec3(1.0));
        float radius = 0.0;
        if (lamp < lamp_count) {
            GpuLight source = Lights(posed.kind.lamps).at[lamp];
            light = light_at(source, surface.position);
            radius = source.radius;
            if (radius > 0.0 && surface.bsdf.back == vec3(0.0)) light = above_horizon(source, light, surface.smooth_normal);
        } else {
            light.direction = traced_to_sun(afresh(surface.position));
        }
        vec3 sharp, radiance = share * light.lux * response_to(surface, light.direction, radius / light.distance, sharp), doubtful = radiance;
        if (lamp == lamp_count) {
            found.sun = pack_colour(radiance);
            break;
        }
        bool is_behind = dot(surface.smooth_normal, light.direction) < 0.0;
        if (lamp >= posed.kind.traced_lamp_count) {
            doubtful = share * light.lux * sharp * float(tests_glints(posed.kind, lamp));
            uint rest = pack_colour(unpack_colour(is_behind ? found.rest[1] : found.rest[0]) + radiance - doubtful);
            if (is_behind) found.rest[1] = rest;
            else found.rest[0] = rest;
        }
        if (doubtful == vec3(0.0)) continue;
        stashed(lamp) = pack_colour(doubtful);
        found.lamps |= 1u << lamp;
        found.behind |= uint(is_behind) << lamp;
    }
    return found;
}

// What is kept of a `RoomSurface`. Normals are octahedral. Colours are RGB9E5, and times the share that reaches the eye.
struct LitPoint {
    vec3 position;
    vec3 rest_position;
    uint smooth_normal;
    uint mapped_normal;
    uint face_normal;
    float lift;
    uint chart;
    bool is_back;
    bool takes_lamplight;
    uint diffuse;
    uint rough; // the gloss that no ray is sent for
    uint back;
    uint probe_gains[2];
};

// In half precision, but for the last two words.
struct PackedDaylight {
    uint words[7];
};

PackedDaylight pack_daylight(Daylight it) {
    return PackedDaylight(uint[](packHalf2x16(it.gains), packHalf2x16(vec2(it.lowness)), packHalf2x16(it.of_wall), packHalf2x16(it.side_gains.xy),
                                 packHalf2x16(it.side_gains.zw), pack_colour(it.bounced_sun), it.solved));
}

Daylight unpack_daylight(PackedDaylight it) {
    return Daylight(unpackHalf2x16(it.words[0]), unpackHalf2x16(it.words[1]).x, unpackHalf2x16(it.words[2]),
                    vec4(unpackHalf2x16(it.words[3]), unpackHalf2x16(it.words[4])), unpack_colour(it.words[5]), it.words[6]);
}

// What the light that needs no ray leaves for later. Colours are RGB9E5.
struct Ambient {
    uint reflected[LIGHT_COLUMNS]; // what gloss with an albedo of 1 would show of it
    vec3 bounced;         // the lux of bounced lamplight
    uint visibilities[2]; // the baked ones of the front and the back
};

Ambient add_ambient_light(inout LightSum sum, inout PosedKind posed, LitPoint point) {
    Ambient ambient;
    ambient.visibilities[1] = 0u;
    // The front comes last, so that its reflection is not held while the back is read.
    for (bool is_behind = !IS_PLAIN && point.back != 0u;; is_behind = false) {
        begin_stage(posed);
        vec3 position = afresh(point.rest_position);
        PackedDaylight daylight = pack_daylight(traced_daylight(position, unpack_direction(afresh(point.smooth_normal)) * (is_behind ? -1.0 : 1.0)));
        begin_stage(posed);
        uint terms = traced_terms() & (point.takes_lamplight ? NONE : 1u << TERM_SKY | 1u << TERM_GROUND);
        vec3 tilt = unpack_direction(afresh(is_behind ? point.smooth_normal : point.mapped_normal)) - unpack_direction(afresh(point.smooth_normal));
        CachedLight cached = cached_light(traced_bake(), afresh(point.chart), point.is_back != is_behind, position, tilt, terms);
        uint visibility = pack_colour(cached.lamp_visibility);
        LightSum day = as_daylight(cached, unpack_daylight(daylight)) / PI;
        LightSum night = as_lamplight(cached.terms[TERM_LAMPS] + cached.bounced * (traced_bounce_gain() - 1.0), cached.terms[TERM_SCREENS]) * (float(terms >= 1u << TERM_LAMPS) / PI);
        sum += tinted(day + night, unpack_colour(afresh(is_behind ? point.back : point.diffuse)));
        if (is_behind) {
            ambient.visibilities[1] = visibility;
            continue;
        }
        mat2x3 gains = scaled_gains(mat2x3(unpack_colour(afresh(point.probe_gains[0])), unpack_colour(afresh(point.probe_gains[1]))), cached.probe_scale);
        LightSum reflected = tinted(day, gains[BY_DAY]) + tinted(night, gains[BY_LAMPS]);
        sum += tinted(reflected, unpack_colour(afresh(point.rough)));
        for (int column = 0; column < LIGHT_COLUMNS; column++) ambient.reflected[column] = pack_colour(reflected[column]);
        ambient.bounced = cached.bounced * float(point.takes_lamplight);
        ambient.visibilities[0] = visibility;
        break;
    }
    return ambient;
}

// Adds the light of the lamps and the sun to `sum`, whose lamplight decides which lamps are too faint for a ray.
void add_direct_light(inout LightSum sum, inout PosedKind posed, LitPoint point, Unshadowed unshadowed, uint visibilities[2], float width) {
    float lamplight = lamplight_in(sum) + 1e-12;
    vec3 lamps = unpack_colour(unshadowed.rest[0]) * unpack_colour(visibilities[0]) + unpack_colour(unshadowed.rest[1]) * unpack_colour(visibilities[1]);
    uint rays = 0u, sun = 0u;
    for (uint waiting = unshadowed.lamps; waiting != 0u; waiting &= waiting - 1u) {
        uint lamp = uint(findLSB(waiting));
        vec3 doubtful = unpack_colour(stashed(lamp));
        vec3 guess = lamp < posed.kind.traced_lamp_count ? vec3(0.5) : unpack_colour((unshadowed.behind >> lamp & 1u) != 0u ? visibilities[1] : visibilities[0]);
        float tested = smoothstep(FAINT_LAMP.x, FAINT_LAMP.y, luminance(doubtful) / lamplight);
        lamps += doubtful * (1.0 - tested) * guess;
        if (tested == 0.0) continue;
        stashed(lamp) = pack_colour(doubtful * tested / float(Lights(posed.kind.lamps).at[lamp].radius > 0.0 ? GLINT_RAYS : 1u));
        rays |= 1u << lamp;
    }
    sum += as_lamplight(lamps, vec3(0.0));
    float sun_reach = 0.0;
    if (unshadowed.sun != 0u) {
        Sunbeam beam = traced_sunbeam(point.position, point.back == 0u ? unpack_direction(afresh(point.smooth_normal)) : vec3(0.0), width);
        sun = pack_colour(unpack_colour(unshadowed.sun) * beam.lux * SUN_STEP);
        sun_reach = beam.reach;
        if (beam.lux != vec3(0.0)) rays |= 1u << SUN_RAY;
    }

    // Every thread goes straight to its next ray, whichever light that is for, so a subgroup waits for no more
    // rays than its busiest thread has. To save a register, the high half of `rays` counts the rays to one lamp.
    const uint ONE_SENT = 1u << 16;
    while (rays != 0u) {
        begin_stage(posed);
        uint ray = uint(findLSB(rays));
        vec3 normal = unpack_direction(afresh(point.face_normal)), origin = point.position + normal * point.lift, direction;
        float reach = sun_reach;
        if (ray == SUN_RAY) {
            direction = traced_to_sun(point.position);
            rays = 0u;
        } else {
            GpuLight lamp = Lights(posed.kind.lamps).at[ray];
            Incoming light = light_at(lamp, origin);
            direction = lamp.radius > 0.0 ? towards_lamp(lamp, light, glint_point(afresh(point.position), rays / ONE_SENT)) : light.direction;
            reach = reach_to_lamp(lamp, light.distance);
            rays = lamp.radius > 0.0 && rays / ONE_SENT < GLINT_RAYS - 1u ? rays + ONE_SENT : rays & (rays - 1u) & (ONE_SENT - 1u);
        }
        if (!IS_PLAIN && point.back != 0u && dot(direction, normal) < 0.0) {
            normal = -normal;
            origin = point.position + normal * ROOM_RAY_OFFSET;
        }
        vec3 passed = light_passed(posed, ray, origin, normal, direction, reach);
        begin_stage(posed);
        sum += ray == SUN_RAY ? as_sunlight(passed * unpack_colour(afresh(sun)) / SUN_STEP) : as_lamplight(passed * unpack_colour(stashed(ray)), vec3(0.0));
    }
}

#endif
