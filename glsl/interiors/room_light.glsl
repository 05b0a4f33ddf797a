// A placed room's light at this hour: the weights of its light terms and of its tiers, and its beam.

#ifndef INTERIORS_ROOM_LIGHT
#define INTERIORS_ROOM_LIGHT

#include "interiors/aperture.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/screens.glsl"
#include "interiors/variation.glsl"
#include "interiors/window_glow.glsl"

// Terms that add less than this to the exposed picture are not fetched.
const float NEGLIGIBLE = 2e-4;
// The sun's disc, in radians.
const float SUN_WIDTH = 0.009;
// A street lamp's light on the windows over that of the room's own lamps. Under the first it would throw no patch
// that could be seen, and is taken as diffuse. It is wholly a beam from the second.
const vec2 VISIBLE_BEAM = vec2(0.08, 0.16);

// The mean lux that a beam gives the glass of a window, less what the glass reflects.
vec3 lux_let_in(GpuBeam beam, vec3 size, uint index) {
    GpuWindow window = window_at(index);
    uvec2 bits = window_shadows(index, sunlit);
    Incoming light = beam_at(beam, size, window.centre);
    float cosine = max(dot(light.direction, window.normal), 0.0);
    return light.lux * cosine * (1.0 - pane_reflectance(cosine)) * float(bitCount(bits.x) + bitCount(bits.y)) / 64.0;
}

// The sun, or else the lamp that is strongest at any of the room's windows. `share` is how much of its light is
// drawn as a beam.
GpuBeam beam_of(GpuRoom room, vec3 size, out float share) {
    share = float(has_feature(FEATURE_SUN_IN_ROOMS));
    if (sun_is_up(interiors.sky)) {
        return GpuBeam(pack_direction(room_direction(room, interiors.sky.to_sun)), packHalf2x16(vec2(0.0, SUN_WIDTH)), pack_colour(interiors.sky.sun_lux * interiors.exposure));
    }
    GpuBeam strongest = GpuBeam(0u, 0u, 0u);
    float most = 0.0;
    for (uint entry = 0u; entry < room.window_count; entry++) {
        GpuBeam lamp = window_shadows(window_of(room, entry), lamp);
        float lux = luminance(lux_let_in(lamp, size, window_of(room, entry)));
        if (lux > most) strongest = lamp;
        most = max(most, lux);
    }
    float own_lux = PI * luminance(room_lamps(room) * mean_on_front(bake_of(room), TERM_LAMPS, front_middle(size)));
    share *= smoothstep(VISIBLE_BEAM.x, VISIBLE_BEAM.y, most / (own_lux + 1e-9));
    return strongest;
}

// What a window's own lamp gives beyond the lux `of_beam` is diffuse. This is its cd/m² above the horizon and below it.
mat2x3 beamless_lamplight(GpuRoom room, uint index, GpuWindowLight seen, vec3 of_beam) {
    vec3 rest = max(lux_let_in(seen.lamp, size_of(room), index) - of_beam, 0.0) * radiance_per_lux(room) / GLASS_DIFFUSE_TRANSMISSION;
    float is_above = float(unpack_direction(seen.lamp.direction).y > 0.0);
    return mat2x3(rest * is_above, rest * (1.0 - is_above));
}

// The same for moving lamps.
mat2x3 passing_lamplight(GpuRoom room, GpuWindowLight seen) {
    return mat2x3(unpack_colour(seen.passing.x), unpack_colour(seen.passing.y)) * radiance_per_lux(room) / interiors.exposure;
}

// Daylight spreads along an open-plan floor, so a bay takes this share of its own from each neighbour's windows.
const float NEIGHBOURS_SHARE = 0.3;

// A window that lights a room, and the weight of its area. Those of the room itself come first.
bool lighting_window(GpuRoom room, uint entry, out uint index, out float weight) {
    weight = 1.0 - NEIGHBOURS_SHARE * dot(vec2(notEqual(room.neighbours, uvec2(NONE))), vec2(1.0));
    GpuRoom owner = room;
    for (uint side = 0u; side < 2u && entry >= owner.window_count; side++) {
        uint bay = side == 0u ? room.neighbours.x : room.neighbours.y;
        if (bay == NONE) continue;
        entry -= owner.window_count;
        owner = room_at(bay);
        weight = NEIGHBOURS_SHARE * size_of(room).x / size_of(owner).x;
    }
    if (entry >= owner.window_count) return false;
    index = window_of(owner, entry);
    return true;
}

// Adds a part of a window to the aperture of its wall. `part` has the low and then the high corner, as `window_uv` gives them.
void add_part(inout Moments moments, float weight, GpuWindow window, vec4 part, vec3 size) {
    vec3 centre = point_on_window(window, 0.5 * (part.xy + part.zw));
    add_rectangle(moments, weight, vec2(is_in_side_wall(window) ? centre.z + 0.5 * size.z : centre.x, centre.y), (part.zw - part.xy) * window.size);
}

// Narrows such a part to where the beam falls, as under an awning.
vec4 sunlit_part(uint window, vec4 part) {
    uvec2 bits = window_shadows(window, sunlit);
    Moments lit = NO_MOMENTS;
    // The sums across and up are apart, so each line serves as a column and as a row.
    for (uint line = 0u; line < 8u; line++) {
        uvec2 column = bits >> line & 0x01010101u;
        vec2 counts = vec2(bitCount(column.x | column.y << 1), bitCount((line < 4u ? bits.x : bits.y) >> line % 4u * 8u & 0xFFu));
        add_rectangle(lit, counts, vec2(float(line) + 0.5) / 8.0, vec2(1.0 / 8.0));
    }
    return clamp(corners_of(lit), part.xyxy, part.zwzw);
}

// The middle of a quarter of a rectangle of the front.
vec3 quarter_of(vec4 corners, uint quarter) {
    return vec3(mix(corners.xy, corners.zw, 0.25 + 0.5 * vec2(quarter & 1u, quarter >> 1)), 0.0);
}

// The shares of the classes of varied material where a beam from this point of the front lands. A wall is taken to have the
// mean of all that daylight falls on, less the floor, which takes about half.
vec3 varied_under_beam(GpuBake bake, vec3 on_front, vec3 to_sun) {
    FarHit hit = far_box_exit(bake.far.size, on_front, -to_sun);
    vec3 shares = bake.bounces[BY_DAY].varied[0];
    return vec3(hit.face / 2u == 1u ? 0.0 : min(2.0 * shares.x, 1.0 - shares.y - shares.z), shares.yz);
}

// Bounced sunlight is baked for a patch from the whole front, in the modelled colours. This is the albedo under the windows' own
// patch, over that.
vec3 patch_albedo_gain(GpuRoom room, uint aperture, vec3 to_sun) {
    GpuBake bake = bake_of(room);
    mat2x3 sums = mat2x3(vec3(0.02), vec3(0.02));
    for (uint each = 0u; each < 8u; each++) {
        vec3 on_front = quarter_of(unpack_aperture(each < 4u ? aperture : WHOLE_FRONT, bake.far.size), each % 4u);
        vec3 albedo = read_flat(bake, CHANNEL_ALBEDO, on_front, -to_sun);
        if (each < 4u) sums[0] += albedo * variation_of_shares(room, varied_under_beam(bake, on_front, to_sun));
        else sums[1] += albedo;
    }
    return sums[0] / sums[1];
}

// `sun` is the lumens let in, and `sky` is the sky's cd/m² times the open area.
float aureole_share(vec3 sun, vec3 sky) {
    // Overhead, haze scatters this share of the sun's light by less than about 25°. A host's own sky has no aureole.
    const float SCATTERED = 0.03;
    if (!sun_is_up(interiors.sky) || interiors.sky.view_scale == 0.0 || interiors.sky.panorama != NONE) return 0.0;
    return min(SCATTERED / max(interiors.sky.to_sun.y, 0.1) * luminance(sun) / (0.5 * PI * GLASS_DIFFUSE_TRANSMISSION * luminance(sky) + 1e-6), 0.65);
}

// The mean of `lit_front` over an aperture, for the sky, the ground and the lamps.
mat3 lit_aperture(GpuBake bake, uint aperture) {
    // On the whole front each read falls between four entries, so all are counted.
    const uint ACROSS = FLAT_COLUMNS / 2u, READS = ACROSS * FLAT_ROWS / 2u;
    vec4 corners = unpack_aperture(aperture, bake.far.size);
    mat3 lit = mat3(0.0);
    for (uint read = 0u; read < READS; read++) {
        vec3 point = vec3(mix(corners.xy, corners.zw, (vec2(read % ACROSS, read / ACROSS) + 0.5) / vec2(ACROSS, READS / ACROSS)), 0.0);
        lit += mat3(mean_on_front(bake, TERM_SKY, point), mean_on_front(bake, TERM_GROUND, point), mean_on_front(bake, TERM_LAMPS, point)) / float(READS);
    }
    return lit;
}

// Lights the front from within. `albedo` is its mean, with the glass as black.
void light_front(inout GpuRoomLight light, GpuRoom room, vec3 albedo) {
    GpuBake bake = bake_of(room);
    mat3 lit = lit_aperture(bake, WHOLE_FRONT), on_glass = lit_aperture(bake, light.aperture);
    // More light falls where the windows are than on the wall round them, so they lose more than their area's share.
    vec3 weights = vec3(luminance(light.weights[TERM_SKY]), luminance(light.weights[TERM_GROUND]), luminance(light.weights[TERM_LAMPS]));
    float on_windows = (luminance(on_glass * weights) + 1e-9) / (luminance(lit * weights) + 1e-9);
    albedo = max(FRONT_WALL_ALBEDO + (albedo - FRONT_WALL_ALBEDO) * on_windows, 0.5 * albedo);
    lit[TERM_LAMPS] *= lamps_gain(light, bake.bounces[BY_LAMPS].share);
    // What the front sends out comes back to it again and again.
    vec3 gain = albedo / max(1.0 - albedo * (lit[TERM_SKY] + lit[TERM_GROUND]) * lamps_gain(light, 1.0), 0.1);
    vec3 by_day = lit[TERM_SKY] * light.weights[TERM_SKY] + lit[TERM_GROUND] * light.weights[TERM_GROUND] + side_light_returned(light);
    // The sun falls on the floor as the sky's light does, and as much of it comes back.
    by_day += light.sun_bounce * 2.0 * lit[TERM_SKY] / PI;
    // However pale the curtains are, a point that faces bare glass alone gets nothing back.
    light.front_contrast = max(FRONT_WALL_ALBEDO / max(luminance(albedo), 0.05), 1.0 / max(1.0 - unpackUnorm4x8(room.open_shares).x, 0.1)) - 1.0;
    light.front_by_day = pack_colour(gain * by_day * interiors.exposure);
    light.front_by_lamps = kind_of(room).is_prelit != 0u ? 0u : pack_colour(gain * lit[TERM_LAMPS]);
}

// For the debug view of one light term, or of the sun.
void keep_only(inout GpuRoomLight light, uint shown) {
    for (uint term = 0u; term < TERMS; term++) light.weights[term] *= float(term == shown);
    // The side terms are sky and ground by turns.
    for (uint term = 0u; term < SIDE_TERMS; term++) light.sides[term] *= uint(term % 2u == shown);
    light.low_weights *= uvec2(shown == DEBUG_SKY, shown == DEBUG_GROUND);
    light.sun_bounce *= float(shown == DEBUG_SUN);
    light.beam.lux *= uint(shown == DEBUG_SUN);
}

// All but its people and its radiosity. `of_passing` is a factor on the light of moving lamps.
GpuRoomLight light_room(GpuRoom room, float of_passing) {
    GpuRoomKind kind = kind_of(room);
    float beam_share;
    GpuBeam beam = beam_of(room, kind.size, beam_share);
    // These are weighted by the open area of each window.
    mat2x3 front = mat2x3(0.0), low = front;
    mat4x3 sides = mat4x3(0.0);
    vec3 sun = vec3(0.0), albedo = vec3(FRONT_WALL_ALBEDO);
    Moments open = NO_MOMENTS, sunlit = open, left = open, right = open;
    vec2 lean = vec2(0.0);
    uint window_index;
    float weight;
    for (uint entry = 0u; lighting_window(room, entry, window_index, weight); entry++) {
        GpuWindow window = window_at(window_index);
        GpuWindowLight seen = window_light_at(window_index);
        vec3 opening = unpack_colour(seen.passed) * window.size.x * window.size.y * weight, of_beam = lux_let_in(beam, kind.size, window_index) * beam_share;
        vec3 diffused = min(unpack_colour(seen.diffused) / (unpack_colour(seen.passed) + 1e-9), 1.0);
        sun += opening * (1.0 - diffused) * of_beam;
        // Cloth that a beam falls on shines into the room as an even sky would.
        vec3 of_cloth = diffused * of_beam / (PI * GLASS_DIFFUSE_TRANSMISSION);
        mat2x3 daylight = mat2x3(seen.sky, seen.ground) / (DAYLIGHT_STEPS * interiors.exposure) + mat2x3(of_cloth, of_cloth);
        mat2x3 passing = passing_lamplight(room, seen) * of_passing;
        daylight += beamless_lamplight(room, window_index, seen, of_beam) + passing;
        vec4 open_part = unpackUnorm4x8(seen.opening);
        if (is_in_side_wall(window)) {
            uint term = window.normal.x < 0.0 ? 0u : 2u;
            sides[term] += opening * daylight[0];
            sides[term + 1u] += opening * daylight[1];
            if (term == 0u) add_part(left, luminance(opening), window, open_part, kind.size);
            else add_part(right, luminance(opening), window, open_part, kind.size);
        } else {
            front += mat2x3(opening * daylight[0], opening * daylight[1]);
            // The mean cosine to a window's normal is about two thirds. A neighbour may be mirrored.
            vec2 along_x = 2.0 * vec2(ivec2(seen.lean)) * window.normal.z + vec2(luminance(vec3(seen.sky)), luminance(vec3(seen.ground))) * window.normal.x * 2.0 / 3.0;
            lean += luminance(opening) * along_x / (DAYLIGHT_STEPS * interiors.exposure) * room.mirror * room_at(window.room).mirror;
            add_part(open, luminance(opening), window, open_part, kind.size);
            if (of_beam != vec3(0.0)) add_part(sunlit, luminance(opening * (1.0 - diffused) * of_beam), window, sunlit_part(window_index, open_part), kind.size);
            float per_step = float(WINDOW_SKY_RAYS / 2u) / (float(max(seen.low_rays, 1u)) * DAYLIGHT_STEPS * interiors.exposure);
            // Moving lamps are taken to be near the horizon, which fills a quarter of the view.
            mat2x3 near_level = mat2x3(seen.low_sky, seen.low_ground) * per_step + 4.0 * passing;
            low += mat2x3(opening * (near_level[0] + of_cloth), opening * (near_level[1] + of_cloth));
            albedo += (unpack_colour(seen.albedo) - FRONT_WALL_ALBEDO) * window.size.x * window.size.y * weight / (kind.size.x * kind.size.y);
        }
    }
    GpuBounceModel bounces[2] = bake_of(room).bounces;
    float by_day = sides_gain(bounces[BY_DAY], room), lifted = daylight_gain(room) / (kind.size.x * kind.size.y);
    vec3 daylight = lifted * mix(vec3(1.0), by_day * variation_of_bounces(room, bounces[BY_DAY]), bounces[BY_DAY].share) * GLASS_DIFFUSE_TRANSMISSION;
    vec3 lamps = room_lamps(room);

    GpuRoomLight light;
    light.weights = vec3[](front[0] * daylight, front[1] * daylight, lamps, screen_light(room, lamps));
    light.aperture = pack_aperture(open, kind.size);
    light.sunlit_aperture = pack_aperture(sunlit, kind.size);
    light.side_apertures = uvec2(pack_aperture(left, kind.size.zyx), pack_aperture(right, kind.size.zyx));
    // A floor's glass runs on to either side, as it does in the bake.
    if (room.floor != NONE) {
        light.aperture = light.aperture & 0xFF00FF00u | 0x00FF0000u;
        light.sunlit_aperture = light.sunlit_aperture & 0xFF00FF00u | 0x00FF0000u;
    }
    light.low_weights = uvec2(pack_colour(low[0] * daylight * interiors.exposure), pack_colour(low[1] * daylight * interiors.exposure));
    for (uint term = 0u; term < SIDE_TERMS; term++) {
        vec3 exposed = sides[term] * daylight * kind.size.x / kind.size.z * interiors.exposure;
        light.sides[term] = luminance(exposed) > NEGLIGIBLE ? pack_colour(exposed) : 0u;
    }
    light.aureole_share = aureole_share(sun, front[0]);
    // Over a half of the view, the cosine-weighted mean of X squared is a quarter. The aureole has its own direction.
    lean /= vec2(luminance(front[0]), luminance(front[1])) + 1e-9;
    lean.x = (lean.x - 0.85 * light.aureole_share * unpack_direction(beam.direction).x) / (1.0 - light.aureole_share);
    light.lean = clamp(4.0 * lean, -1.2, 1.2);
    light.bounce_gain = pack_colour(sides_gain(bounces[BY_LAMPS], room) * variation_of_bounces(room, bounces[BY_LAMPS]));
    light.sun_bounce = sun * lifted * by_day * variation_of_later_bounces(room, bounces[BY_DAY]);
    if (sun != vec3(0.0)) light.sun_bounce *= patch_albedo_gain(room, light.sunlit_aperture, unpack_direction(beam.direction));
    light.beam = GpuBeam(beam.direction, beam.size, sun == vec3(0.0) ? 0u : pack_colour(unpack_colour(beam.lux) * beam_share));
    if (interiors.debug_view < DEBUG_OFF) keep_only(light, interiors.debug_view);
    light_front(light, room, max(albedo, 0.0));
    light.tiers = tier_weights(room, kind.size);
    light.terms = has_feature(FEATURE_LAMPS_AOV) ? 1u << TERM_LAMPS | 1u << TERM_SCREENS : 0u;
    for (uint term = 0u; term < TERMS; term++) {
        float least = term < TERM_LAMPS ? NEGLIGIBLE / interiors.exposure : 0.0;
        if (luminance(light.weights[term]) > least) light.terms |= 1u << term;
    }
    if (light.front_by_day != 0u || (light.front_by_lamps != 0u && has_term(light.terms, TERM_LAMPS))) light.terms |= 1u << TERM_SKY | 1u << TERM_GROUND;
    light.terms &= kind.terms;
    light.people = light.solution = 0u;
    light.glow = light_from_within(room, light, front_middle(kind.size));
    return light;
}

#endif
