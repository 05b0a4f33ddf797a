// The parallax tier: the light that a march through the bake finds.

#ifndef INTERIORS_PARALLAX_TIER
#define INTERIORS_PARALLAX_TIER

#include "interiors/gloss.glsl"
#include "interiors/panels.glsl"
#include "interiors/tier.glsl"

// `width` is the ray's footprint in metres at the hit.
RoomSample far_sample(RoomRay ray, GpuRoomLight light, vec3 origin, vec3 direction, FarHit hit, float width) {
    GpuBake bake = bake_of(ray.room);
    vec3 position = origin + direction * hit.distance;
    if (!hit.is_brick && hit.face == FAR_FRONT_WALL) return front_wall(bake, position, light.terms);
    float squareness = hit.face < 2u ? direction.x : hit.face < 4u ? direction.y : direction.z;
    width *= inversesqrt(max(abs(squareness), 0.25));
    RoomSample seen = read_tile(bake, hit, position, width, light.terms, is_sunlit(light) || has_side_light(light));
    vary_sample(seen, variation_of_tile(ray.room, bake, hit, width));
    if (seen.head_on == vec3(0.0)) return seen;
    // The coarse normal of a mirror is mixed with its frame's, which would bend the reflection.
    if (dot(seen.normal, far_normal(hit.face)) > 0.98) seen.normal = far_normal(hit.face);
    if (!has_feature(FEATURE_GLOSS)) {
        seen.roughness = 1.0;
        // A dielectric's diffuse part was baked with the light that its gloss would take. A metal has no such part.
        if (luminance(seen.head_on) < 0.15) {
            seen.albedo += seen.head_on;
            seen.head_on = vec3(0.0);
            return seen;
        }
    }
    float diffuse = share_under_gloss(seen.head_on, seen.roughness, -dot(seen.normal, direction));
    for (uint term = 0u; term < TERMS; term++) seen.terms[term] *= diffuse;
    seen.albedo *= diffuse;
    return seen;
}

// The light of the gloss that a sample leaves out, as the probe and the lamps give it.
struct FarGloss {
    mat2x3 glints;
    mat2x3 blurred; // the reflection of the room
    vec3 albedo;
};

FarGloss far_gloss(RoomRay ray, GpuRoomLight light, RoomSample seen, vec3 to_eye) {
    GpuBake bake = bake_of(ray.room);
    GpuRoomKind kind = kind_of(ray.room);
    // Where gloss and matt texels are mixed, the gloss is weaker at all angles.
    float weight = min(luminance(seen.head_on) / 0.04, 1.0);
    GlossyLobe lobe = glossy_lobe(seen.normal, seen.roughness, seen.head_on / weight, 1.0, weight, to_eye);
    vec3 lux[TERMS], lamps = vec3(0.0);
    LightPlace place = light_place(bake, seen.position, seen.normal);
    for (uint term = 0u; term < TERMS; term++) lux[term] = has_term(light.terms, term) ? irradiance_at(bake, place, term) : vec3(0.0);
    for (uint index = 0u; index < min(kind.lamp_count, FAR_GLINTS) && has_term(light.terms, TERM_LAMPS); index++) {
        float visibility = float(seen.lamp_visibilities >> 4u * index & 15u) / 15.0;
        if (visibility == 0.0) continue;
        GpuLight lamp = lamp_of(kind, index);
        Incoming incoming = above_horizon(lamp, light_at(lamp, seen.position), seen.normal);
        lamps += incoming.lux * visibility * glint(lobe, to_eye, incoming.direction, lamp.radius / incoming.distance);
    }
    FarGloss gloss = FarGloss(weigh_lamplight(light, lamps, vec3(0.0)), mat2x3(0.0), lobe.albedo);
    if (is_sunlit(light)) gloss.glints[0] += seen.sun_lux * glint(lobe, to_eye, beam_at(light.beam, ray.size, seen.position).direction, 0.0);
    mat2x3 gains = scaled_gains(probe_gains(bake, seen.position, lobe, to_eye, light.terms), seen.probe_scale);
    gloss.blurred = weigh_lamplight(light, lux[TERM_LAMPS] * gains[BY_LAMPS] * light.bounce_gain, lux[TERM_SCREENS] * gains[BY_LAMPS]);
    gloss.blurred += filtered(weigh_daylight(ray, light, seen.position, seen.normal, lux[TERM_SKY], lux[TERM_GROUND]), gains[BY_DAY] * seen.openness.x);
    gloss.blurred[0] += gains[BY_DAY] * other_daylight(ray, light, seen);
    gloss.blurred = filtered(gloss.blurred, lobe.albedo / PI);
    return gloss;
}

// What is left of a beam's lux after a shadow march through the brick map, which starts `clearance` metres off the
// surface.
vec3 past_bricks(GpuBake bake, Sunbeam beam, RoomSample seen, float clearance) {
    if (beam.lux == vec3(0.0)) return beam.lux;
    vec3 start = seen.position + seen.normal * clearance;
    float reach = min(beam.reach, far_box_exit(bake.far.size, start, beam.to_sun).distance);
    return far_march(bake.far, start, beam.to_sun, reach).distance < 0.0 ? beam.lux * past_panels(bake, start, beam.to_sun, reach) : vec3(0.0);
}

// A march's bias, in metres. A brick's surface is exact where it faces along an axis, but slanted
// surfaces are stair-stepped and need more.
float march_clearance(GpuBake bake, FarHit hit, vec3 normal) {
    float slant = 1.0 + far_least(-abs(normal));
    return hit.is_brick ? bake.far.size.x / float(8u * bake.far.cells.x) * min(0.3 + 20.0 * slant, 1.3) : 0.0;
}

// A window in a reflection, as the mean of the daylight that it lets in.
vec3 blurred_window(uint window, vec3 direction) {
    return unpack_colour(window_passed(window)) * window_daylight(window)[direction.y > 0.0 ? 0 : 1];
}

// Where the march along a ray ends: at a brick, or else on the shell.
FarHit far_hit(FarRoom far, vec3 origin, vec3 direction) {
    FarHit hit = far_march(far, origin, direction, far_box_exit(far.size, origin, direction).distance);
    return hit.distance < 0.0 ? far_shell(far, origin, direction) : hit;
}

// One loop shades the panels that the eye's ray passes and the surface where it ends, and then does the same for that
// surface's reflection.
TierResult parallax_tier(inout RoomRay ray) {
    TierResult result = TierResult(mat2x3(0.0), 0.0, false);
    vec3 origin = ray.origin, direction = ray.direction, share = vec3(1.0);
    mat2x3 blurred = mat2x3(0.0);
    float reach = 0.0; // of the reflection, once there is one
    for (bool is_mirrored = false;; is_mirrored = true) {
        FarHit solid = far_hit(bake_of(ray.room).far, origin, direction);
        // The room, bake and light are loaded after the march, to keep them out of its registers.
        ray.room = room_at(ray.bay);
        GpuBake bake = bake_of(ray.room);
        GpuRoomLight light = light_along(ray);
        float width = footprint_in_room(ray, result.distance + solid.distance);
        if (is_mirrored) {
            float blur = smoothstep(0.0, reach, solid.distance);
            result.light += blurred * blur;
            share *= 1.0 - blur;
            width += WIDEST_BLUR * solid.distance / reach;
        } else {
            result.distance = solid.distance;
            result.is_furniture = solid.is_furniture;
        }

        RoomSample seen;
        FarHit hit = solid;
        float from = 0.0;
        for (uint passed = 0u;; passed++) {
            FarHit panel = next_panel(bake, origin, direction, from, passed < MOST_PANELS_PASSED ? solid.distance : 0.0);
            bool is_panel = panel.distance > 0.0;
            hit = is_panel ? panel : solid;
            if (is_mirrored && !hit.is_brick) {
                uint window = find_exit(ray.room, origin, direction).window;
                if (window != NONE) {
                    result.light[0] += share * blurred_window(window, direction);
                    return result;
                }
            }
            seen = far_sample(ray, light, origin, direction, hit, width);
            if (is_sunlit(light)) {
                Sunbeam beam = sunbeam_at(ray, light, seen.position, seen.normal, width);
                seen.sun_lux = past_bricks(bake, beam, seen, march_clearance(bake, hit, seen.normal));
            }
            result.light += filtered(weigh_sample(ray, light, seen), share);
            if (!is_panel) break;
            share *= panel_transmittance(bake, panel, width);
            from = panel.distance;
        }
        if (seen.head_on == vec3(0.0)) break;

        FarGloss gloss = far_gloss(ray, light, seen, -direction);
        float sharp = is_mirrored ? 0.0 : mirror_share(seen.roughness);
        blurred = filtered(gloss.blurred, share * sharp);
        result.light += filtered(gloss.glints + gloss.blurred * (1.0 - sharp), share);
        if (sharp == 0.0) break;
        share *= gloss.albedo * sharp;
        reach = sharp_reach(seen.roughness);
        origin = seen.position + seen.normal * (march_clearance(bake, hit, seen.normal) + 2e-3);
        direction = mirror_direction(direction, seen.normal, seen.normal);
    }
    return result;
}

#endif
