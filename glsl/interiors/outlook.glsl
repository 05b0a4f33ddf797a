// The outdoors as the elements of a room see it through a window, by direction.

#ifndef INTERIORS_OUTLOOK
#define INTERIORS_OUTLOOK

#include "interiors/elements.glsl"
#include "interiors/room_light.glsl"
#include "interiors/window_light.glsl"

// The mean cd/m² of the fixed lamps that shine into a window diffusely, above the horizon and below it.
mat2x3 diffuse_lamps(uint window) {
    GpuWindowLight seen = window_light_at(window);
    return beamless_lamplight(solved.room, window, seen, lux_let_in(solved_light.beam, solved.size, window));
}

// Its radiances are pre-exposed.
struct Outlook {
    mat4x3 bands; // of all but the clear sky: high above the horizon, just above it, just below and far below
    uvec4 skyline;
    float of_sky; // the factor on the clear sky, which is under 1 if a host's own is darker
    vec3 right;   // of the window
    vec2 lean;    // as in `GpuRoomLight`, but along `right`
    vec2 powers;  // of the cosine to the window's normal, with which they go; below 0 where a sunlit reveal gives most
    vec2 lifts;   // the factors on all this light: where it first lands, and where it bounces
};

// A direction that sees the sky has this share of the other light too, since lamps may stand before it.
const float BEFORE_SKY = 0.1;

vec3 sky_towards(vec3 direction) {
    return clear_sky(interiors.sky, world_direction(solved.room, direction)) * interiors.exposure;
}

// A window keeps where it sees the sky, whose shape is known. Of the rest it keeps only sums.
Outlook outlook_of(uint index) {
    GpuWindowLight seen = window_light_at(index);
    GpuWindow window = window_at(index);
    uvec4 skyline = uvec4(seen.skyline[0], seen.skyline[1], seen.skyline[2], seen.skyline[3]);
    // Sums over the upper half. For the high and the low band: the sky, and the share that the rest fills. For the cosines to the
    // window's right and to its normal: the sky's luminance, and that share.
    mat2x3 sky = mat2x3(0.0);
    vec2 filled = vec2(1e-6), sky_moments = vec2(0.0), filled_moments = vec2(0.0);
    for (uint block = 0u; block < SKYLINE_BLOCKS; block++) {
        vec2 place;
        float is_sky = skyline_block(skyline, block, place), weight = mix(1.0, BEFORE_SKY, is_sky) / float(SKYLINE_BLOCKS);
        vec3 direction = skyline_direction(window, place), radiance = sky_towards(direction) * is_sky / float(SKYLINE_BLOCKS);
        vec2 band = direction.y < LOW_SKY_SINE ? vec2(0.0, 1.0) : vec2(1.0, 0.0), cosines = vec2(dot(direction, window_right(window)), dot(direction, window.normal));
        sky += outerProduct(radiance, band);
        sky_moments += luminance(radiance) * cosines;
        filled += weight * band;
        filled_moments += weight * cosines;
    }
    float of_sky = min(luminance(vec3(seen.sky)) / DAYLIGHT_STEPS / (luminance(sky[0] + sky[1]) + 1e-12), 1.0);
    mat4x3 sums = mat4x3(seen.sky - seen.low_sky, seen.low_sky, seen.low_ground, seen.ground - seen.low_ground) / DAYLIGHT_STEPS;
    sums[0] = max(sums[0] - of_sky * sky[0], 0.0);
    sums[1] = max(sums[1] - of_sky * sky[1], 0.0);
    vec2 totals = vec2(luminance(sums[0] + sums[1]), luminance(sums[2] + sums[3]));
    // What is left beside an open sky is mostly rounding, which this much even light steadies.
    float even = 0.03 * luminance(sky[0] + sky[1]) + 1e-12;
    // For each half: how far the mean cosines of that light are from those of even light.
    vec2 upper = (vec2(2 * int(seen.lean.x), seen.squareness.x) / DAYLIGHT_STEPS - of_sky * sky_moments - totals.x * filled_moments / (filled.x + filled.y)) / (totals.x + even);
    vec2 lower = (vec2(2 * int(seen.lean.y), seen.squareness.y) / DAYLIGHT_STEPS - totals.y * vec2(0.0, 2.0 / 3.0)) / (totals.y + even);
    vec2 cosines = clamp(vec2(upper.y, lower.y) + 2.0 / 3.0, 0.4, 0.8);
    float low_share = clamp(float(seen.low_rays) / float(WINDOW_SKY_RAYS / 2u), 0.03, 0.97);
    mat2x3 lamps = diffuse_lamps(index) * interiors.exposure;
    vec3 upper_lamps = lamps[0] / (filled.x + filled.y);
    mat4x3 bands = mat4x3(sums[0] / filled.x + upper_lamps, sums[1] / filled.y + upper_lamps, sums[2] / low_share + lamps[1], sums[3] / (1.0 - low_share) + lamps[1]);
    // Here the two parts of a lamp's light are apart, so each gets its own lift.
    float of_lamps = luminance(lamps[0] + lamps[1]), gain = daylight_gain(solved.room);
    float share = min((float(seen.of_lamps) / DAYLIGHT_STEPS + of_lamps) / (luminance(vec3(seen.sky) + vec3(seen.ground)) / DAYLIGHT_STEPS + of_lamps + 1e-12), 1.0);
    vec2 lifts = mix(vec2(gain), vec2(1.0, gain) / unlifted_share(solved.room), share);
    return Outlook(bands, skyline, of_sky, window_right(window), clamp(4.0 * vec2(upper.x, lower.x), -1.2, 1.2), (3.0 * cosines - 2.0) / (1.0 - cosines), lifts);
}

// The radiance that an element sees through bare glass, which lies at `offset` from it and is seen at this cosine.
vec3 radiance_through(Outlook outlook, vec3 offset, float cosine) {
    float distance = max(length(offset), 0.05), height = cell_size().y, across = dot(offset, outlook.right) / distance;
    // Both elements have a height, so the glass may lie in several bands.
    vec3 above = smoothstep(-0.9 * height, 0.9 * height, offset.y - length(offset.xz) * LOW_SKY_SINE * vec3(1.0, 0.0, -1.0));
    vec4 shares = vec4(above, 1.0) - vec4(0.0, above);
    vec3 upwards = normalize(vec3(offset.x, max(offset.y, 0.4 * height), offset.z));
    float open = read_skyline(outlook.skyline, place_in_skyline(outlook.right, upwards));
    vec2 gains = max(1.0 + outlook.lean * across, 0.1) * (1.0 + 0.5 * outlook.powers) * pow(vec2(max(cosine, 0.2)), outlook.powers);
    gains.x *= mix(1.0, BEFORE_SKY, open);
    return outlook.bands * (shares * gains.xxyy) + open * outlook.of_sky * above.y * sky_towards(upwards);
}

// The rectangle that stands for a window's bare glass.
struct BareGlass {
    vec3 centre;
    vec3 normal;
    vec3 right;
    vec2 reach; // metres from the centre to its sides
    vec3 clear; // the share of light that it passes, but for what the glass reflects
};

BareGlass bare_glass_of(uint index) {
    GpuWindow window = window_at(index);
    GpuWindowLight seen = window_light_at(index);
    vec4 part = unpackUnorm4x8(seen.opening);
    vec3 clear = max(unpack_colour(seen.passed) - unpack_colour(seen.diffused), 0.0) / aperture_area(part);
    return BareGlass(point_on_window(window, 0.5 * (part.xy + part.zw)), window.normal, window_right(window), 0.5 * (part.zw - part.xy) * window.size, clear);
}

// Whether any of an element may show through the glass. It lies in the same wall, or in the corner that a slanted window cuts off.
bool is_beyond(BareGlass glass, uint element) {
    vec3 offset = element_at(element).centre - glass.centre;
    float behind = dot(offset, glass.normal);
    vec2 beside = abs(vec2(dot(offset, glass.right), offset.y)) - glass.reach;
    return behind > (element < radiosity.wall_count ? -2.0 * SIDE_WALL_CLEARANCE : 0.0) && max(beside.x, beside.y) < length(cell_size()) + 5.0 * max(behind, 0.0);
}

// The radiance that comes through the glass in the place of a sender's, as the mean over that sender.
vec3 light_through(BareGlass glass, Outlook outlook, vec3 receiver, vec3 sender) {
    vec3 offset = sender - receiver;
    float ahead = dot(glass.centre - receiver, glass.normal), outwards = dot(offset, glass.normal);
    if (ahead <= 0.0 || outwards <= 0.0) return vec3(0.0);
    vec3 crossing = receiver + offset * min(ahead / outwards, 1.0) - glass.centre;
    vec2 place = vec2(dot(crossing, glass.right), crossing.y), blur = 0.5 * vec2(length(cell_size() * glass.right), cell_size().y);
    vec2 low = max(place - blur, -glass.reach), overlap = max(min(place + blur, glass.reach) - low, 0.0);
    if (overlap.x * overlap.y == 0.0) return vec3(0.0);
    place = low + 0.5 * overlap;
    offset = glass.centre + glass.right * place.x + vec3(0.0, place.y, 0.0) - receiver;
    // From close by, the middle of the glass is seen more steeply than most of it.
    float cosine = min(max(ahead, 0.8 * blur.y) / max(length(offset), 0.05), 1.0);
    return radiance_through(outlook, offset, cosine) * glass.clear * (1.0 - pane_reflectance(cosine)) * overlap.x * overlap.y / (4.0 * blur.x * blur.y);
}

#endif
