// The parallax tier: the light that a march through the bake finds.

#ifndef INTERIORS_PARALLAX_TIER
#define INTERIORS_PARALLAX_TIER

#include "interiors/gloss.glsl"
#include "interiors/panels.glsl"
#include "interiors/tier.glsl"

// The coarse normal of a mirror is mixed with its frame's, which would bend the reflection.
vec3 squared_normal(vec3 normal, bool is_glossy, FarHit hit) {
    return is_glossy && dot(normal, far_normal(hit.face)) > 0.98 ? far_normal(hit.face) : normal;
}

// The footprint of a ray of this width on the face that it has hit.
float width_on_face(FarHit hit, vec3 direction, float width) {
    float squareness = hit.face < 2u ? direction.x : hit.face < 4u ? direction.y : direction.z;
    return width * inversesqrt(max(abs(squareness), 0.25));
}

// The normal that `far_sample` will give.
vec3 far_sample_normal(GpuBake bake, vec3 direction, FarHit hit, float width) {
    if (is_front_wall(hit)) return far_normal(FAR_FRONT_WALL);
    vec2 uv = far_texel(hit, bake.atlas_tiles, width_on_face(hit, direction, width)).coarse;
    return squared_normal(tile_normal(sample_plane(bake.normal_texture, uv)), sample_plane(bake.gloss_texture, uv).x > 0.0, hit);
}

// `width` is the ray's footprint in metres at the hit.
RoomSample far_sample(RoomRay ray, GpuRoomLight light, vec3 origin, vec3 direction, FarHit hit, float width) {
    GpuBake bake = bake_of(ray.room);
    vec3 position = origin + direction * hit.distance;
    if (is_front_wall(hit)) return front_wall(bake, position, light.terms);
    width = width_on_face(hit, direction, width);
    vec3 factor = variation_of_tile(ray.room, bake, hit, width), regained = vec3(0.0);
    RoomSample seen = read_tile(bake, hit, position, width, light.terms, is_sunlit(light) || has_side_light(light));
    seen.normal = squared_normal(seen.normal, seen.head_on != vec3(0.0), hit);
    if (!has_feature(FEATURE_GLOSS)) {
        seen.roughness = 1.0;
        // A dielectric's diffuse part was baked with the light that its gloss would take. A metal has no such part.
        if (luminance(seen.head_on) < 0.15) regained = seen.head_on;
        seen.head_on -= regained;
    }
    if (seen.head_on != vec3(0.0)) factor *= share_under_gloss(seen.head_on, seen.roughness, -dot(seen.normal, direction));
    vary_sample(seen, factor);
    seen.albedo += regained;
    return seen;
}

// The light of the gloss that a sample leaves out, as the probe and the lamps give it.
struct FarGloss {
    mat2x3 glints;
    mat2x3 blurred; // the reflection of the room
    vec3 albedo;
};

// `other` is the sample's `other_daylight`.
FarGloss far_gloss(RoomRay ray, GpuRoomLight light, RoomSample seen, Daylight daylight, vec3 other, vec3 to_eye) {
    GpuBake bake = bake_of(ray.room);
    LightPlace place = light_place(bake, seen.position, seen.normal);
    vec3 lux[TERMS], lamps = vec3(0.0);
    for (uint term = 0u; term < TERM_LAMPS; term++) lux[term] = has_term(light.terms, term) ? irradiance_at(bake, place, term) : vec3(0.0);
    mat2x3 by_day = weigh_daylight(light, daylight, lux[TERM_SKY], lux[TERM_GROUND]) * seen.openness.x;
    by_day[0] += other;
    for (uint term = TERM_LAMPS; term < TERMS; term++) lux[term] = has_term(light.terms, term) ? irradiance_at(bake, place, term) : vec3(0.0);
    // The volume does not tell bounced lamplight from that of emissive surfaces, so neither changes.
    by_day[0] += solved_change(light, daylight, by_day[0], vec3(0.0));
    mat2x3 gains = scaled_gains(probe_gains(bake, seen.position, seen.normal, seen.roughness, to_eye, light.terms), seen.probe_scale);
    mat2x3 blurred = filtered(by_day, gains[BY_DAY]) + filtered(weigh_lamplight(light, lux[TERM_LAMPS] * lamps_gain(light, 1.0), lux[TERM_SCREENS]), gains[BY_LAMPS]);

    // Where gloss and matt texels are mixed, the gloss is weaker at all angles.
    float weight = min(luminance(seen.head_on) / 0.04, 1.0);
    GlossyLobe lobe = glossy_lobe(seen.normal, seen.roughness, seen.head_on / weight, 1.0, weight, to_eye);
    GpuRoomKind kind = kind_of(ray.room);
    for (uint index = 0u; index < min(kind.lamp_count, FAR_GLINTS) && has_term(light.terms, TERM_LAMPS); index++) {
        float visibility = float(seen.lamp_visibilities >> 4u * index & 15u) / 15.0;
        if (visibility == 0.0) continue;
        GpuLight lamp = lamp_of(kind, index);
        Incoming incoming = above_horizon(lamp, light_at(lamp, seen.position), seen.normal);
        lamps += incoming.lux * visibility * glint(lobe, to_eye, incoming.direction, lamp.radius / incoming.distance);
    }
    FarGloss gloss = FarGloss(weigh_lamplight(light, lamps, vec3(0.0)), filtered(blurred, lobe.albedo / PI), lobe.albedo);
    if (is_sunlit(light)) gloss.glints[0] += seen.sun_lux * glint(lobe, to_eye, beam_at(light.beam, ray.size, seen.position).direction, 0.0);
    return gloss;
}

// What is left of a beam's lux after a shadow march through the brick map, which starts off the surface.
vec3 past_bricks(GpuBake bake, Sunbeam beam, vec3 start) {
    if (beam.lux == vec3(0.0)) return beam.lux;
    float reach = min(beam.reach, far_box_exit(bake.far.size, start, beam.to_sun).distance);
    return far_march(bake.far, start, beam.to_sun, reach).distance < 0.0 ? beam.lux * past_panels(bake, start, beam.to_sun, reach) : vec3(0.0);
}

// A march's bias on a brick, in metres. Its surface is exact where it faces along an axis, but slanted
// surfaces are stair-stepped and need more. `slant` is 1 less the normal's greatest component.
float brick_clearance(GpuBake bake, float slant) {
    return bake.far.size.x / float(8u * bake.far.cells.x) * min(0.3 + 20.0 * slant, 1.3);
}

float march_clearance(GpuBake bake, FarHit hit, vec3 normal) {
    return hit.is_brick ? brick_clearance(bake, 1.0 + far_least(-abs(normal))) : 0.0;
}

// A window in a reflection, as the mean of the daylight that it lets in.
vec3 blurred_window(uint window, vec3 direction) {
    return unpack_colour(window_passed(window)) * window_daylight(window)[direction.y > 0.0 ? 0 : 1];
}

// The sun and the daylight at a hit. They take most of the registers, so they are found before its sample is read.
struct FarDaylight {
    vec3 sun_lux;
    Daylight daylight;
};

FarDaylight far_daylight(inout RoomRay ray, vec3 origin, vec3 direction, FarHit hit, float width) {
    FarDaylight found = FarDaylight(vec3(0.0), AS_BAKED);
    if (!has_daylight(room_light_at(ray.bay))) return found;
    vec3 position = origin + direction * hit.distance, normal = far_sample_normal(bake_of(ray.room), direction, hit, width);
    Sunbeam beam = sunbeam_at(ray, room_light_at(ray.bay), position, normal, width);
    // A step towards the sun as well keeps the next stair of a slanted surface from shading this one.
    found.sun_lux = past_bricks(bake_of(ray.room), beam, position + (normal + beam.to_sun) * march_clearance(bake_of(ray.room), hit, normal));
    reload_records(ray);
    found.daylight = daylight_at(ray, room_light_at(ray.bay), position, normal);
    return found;
}

// One loop shades the panels that the eye's ray passes and the surface where it ends, and then does the same for that
// surface's reflection.
TierResult parallax_tier(inout RoomRay ray) {
    TierResult result = TierResult(mat2x3(0.0), 0.0, SEEN_SHELL);
    vec3 origin = ray.origin, direction = ray.direction, share = vec3(1.0);
    mat2x3 blurred = mat2x3(0.0);
    float reach = 0.0; // of the reflection, once there is one
    for (bool is_mirrored = false;; is_mirrored = true) {
        FarHit solid = far_hit(bake_of(ray.room).far, origin, direction);
        reload_records(ray);
        float width = footprint_in_room(ray, result.distance + solid.distance);
        if (is_mirrored) {
            float blur = smoothstep(0.0, reach, solid.distance);
            result.light += blurred * blur;
            share *= 1.0 - blur;
            width += WIDEST_BLUR * solid.distance / reach;
        } else {
            result.distance = solid.distance;
        }

        blurred = mat2x3(0.0);
        float from = 0.0;
        for (uint passed = 0u;; passed++) {
            FarHit hit = next_panel(bake_of(ray.room), origin, direction, from, passed < MOST_PANELS_PASSED ? solid.distance : 0.0);
            bool is_panel = hit.distance > 0.0;
            if (!is_panel) hit = solid;
            uint window = is_mirrored && !hit.is_brick ? find_exit(ray.room, origin, direction).window : NONE;
            if (window != NONE) {
                result.light[0] += share * blurred_window(window, direction);
                share = vec3(0.0);
                break;
            }
            FarDaylight found = far_daylight(ray, origin, direction, hit, width);
            reload_records(ray);
            GpuRoomLight light = room_light_at(ray.bay);
            vec3 through = is_panel ? panel_transmittance(bake_of(ray.room), hit, width) : vec3(0.0);
            RoomSample seen = far_sample(ray, light, origin, direction, hit, width);
            seen.sun_lux = found.sun_lux;
            vec3 other = other_daylight(ray, light, found.daylight, seen);
            result.light += filtered(weigh_sample(ray, light, seen, found.daylight, other), share);
            if (is_panel) {
                share *= through;
                from = hit.distance;
                continue;
            }
            if (!is_mirrored) result.thing = thing_seen(hit.is_furniture, seen.head_on, seen.roughness);
            reload_records(ray);
            FarGloss gloss = FarGloss(mat2x3(0.0), mat2x3(0.0), vec3(0.0));
            if (seen.head_on != vec3(0.0)) gloss = far_gloss(ray, room_light_at(ray.bay), seen, found.daylight, other, -direction);
            float sharp = is_mirrored ? 0.0 : traced_gloss_share(seen.roughness, seen.head_on, gloss.albedo);
            blurred = filtered(gloss.blurred, share * sharp);
            result.light += filtered(gloss.glints + gloss.blurred * (1.0 - sharp), share);
            share *= gloss.albedo * sharp;
            reach = sharp_reach(seen.roughness);
            origin = seen.position + seen.normal * (march_clearance(bake_of(ray.room), hit, seen.normal) + 2e-3);
            direction = mirror_direction(direction, seen.normal, seen.normal);
            break;
        }
        // A share that is not a number would never become zero.
        if (is_mirrored || share == vec3(0.0)) break;
    }
    return result;
}

#endif
