// Daylight is baked with the whole front open, and a placed room gets it through its windows alone. These are the
// factors between the two: each is the light that an empty box would get through the windows, over what it would get
// through the whole front for the same flux. Everything is in room space.
//
// An aperture is a rectangle of the front. It is packed as unorm8 shares of the front: the low X and Y, then the high.

#ifndef INTERIORS_APERTURE
#define INTERIORS_APERTURE

#include "common/sampling.glsl"
#include "interiors/brick_map.glsl"

const uint WHOLE_FRONT = 0xFFFF0000u;

// The empty box has no shadows, so the factors are held within this range.
const vec2 APERTURE_GAINS = vec2(0.25, 4.0);

// Sums over weighted rectangles.
struct Moments {
    float weight;
    vec2 first;
    vec2 second;
};

const Moments NO_MOMENTS = Moments(0.0, vec2(0.0), vec2(0.0));

// `weights` are for the sums across and up. Over all rectangles they must come to the same.
void add_rectangle(inout Moments moments, vec2 weights, vec2 centre, vec2 size) {
    moments = Moments(moments.weight + weights.x, moments.first + weights * centre, moments.second + weights * (centre * centre + size * size / 12.0));
}

void add_rectangle(inout Moments moments, float weight, vec2 centre, vec2 size) {
    add_rectangle(moments, vec2(weight), centre, size);
}

// The low and the high corner of the one rectangle with the same mean and variance.
vec4 corners_of(Moments moments) {
    vec2 centre = moments.first / moments.weight, reach = sqrt(3.0 * max(moments.second / moments.weight - centre * centre, 1e-3));
    return vec4(centre - reach, centre + reach);
}

uint pack_aperture(Moments moments, vec3 size) {
    return moments.weight <= 0.0 ? WHOLE_FRONT : packUnorm4x8(corners_of(moments) / size.xyxy + vec2(0.5, 0.0).xyxy);
}

vec4 unpack_aperture(uint aperture, vec3 size) {
    return (unpackUnorm4x8(aperture) - vec2(0.5, 0.0).xyxy) * size.xyxy;
}

float aperture_area(vec4 corners) {
    return max((corners.z - corners.x) * (corners.w - corners.y), 1e-3);
}

// The irradiance that further bounces spread over the box, for a unit of flux that lands in it.
float evenly_bounced(vec3 size, float albedo) {
    return albedo / ((1.0 - albedo) * 2.0 * dot(size, size.yzx));
}

// The form factors of an aperture's parts above and below the horizon, over its area. The integral is taken as the
// product of one across and one up.
vec2 aperture_form_factors(vec4 corners, vec3 position, vec3 normal) {
    float depth = max(-position.z, 0.05);
    vec4 offsets = corners - position.xyxy, reciprocals = inversesqrt(offsets * offsets + depth * depth);
    vec4 sines = offsets * reciprocals, cosines = depth * reciprocals;
    vec2 across = vec2(sines.z - sines.x, cosines.x - cosines.z);
    // The low and the high edge of the sky's part, and then of the ground's.
    bvec4 counts = bvec4(greaterThan(offsets.yw, vec2(0.0)), lessThan(offsets.yw, vec2(0.0)));
    sines = mix(vec4(0.0), sines.ywyw, counts);
    cosines = mix(vec4(1.0), cosines.ywyw, counts);
    vec2 facing = dot(normal.zx, across) * (sines.yw - sines.xz) + normal.y * across.x * (cosines.xz - cosines.yw);
    return max(facing, 0.0) / (PI * aperture_area(corners));
}

// The bright sky round the sun shines in as a soft beam.
struct Aureole {
    float share; // of the sky's light
    uint aperture;
    vec3 to_sun;
};

// As the sky's part of `aperture_form_factors`, if all its light were the aureole's.
float aureole_form_factor(Aureole aureole, vec3 size, vec3 position, vec3 normal) {
    const float WIDTH = 0.45; // radians, from the middle of the penumbra to its edge
    vec4 corners = unpack_aperture(aureole.aperture, size);
    float outwards = max(aureole.to_sun.z, 0.25), distance = max(-position.z, 0.05) / outwards;
    vec2 crossing = position.xy + aureole.to_sun.xy * distance;
    vec2 blur = WIDTH * distance * sqrt(1.0 + aureole.to_sun.xy * aureole.to_sun.xy / (outwards * outwards));
    vec2 within = smoothstep(-blur, blur, corners.zw - crossing) - smoothstep(-blur, blur, corners.xy - crossing);
    return 0.5 * within.x * within.y * max(dot(normal, aureole.to_sun), 0.0) / (aperture_area(corners) * outwards);
}

// For the sky and the ground, and then the same for an even light. `lean` is as in `GpuRoomLight`, and `albedo` is the room's mean.
vec4 daylight_gains(uint aperture, vec2 lean, Aureole aureole, vec3 size, float albedo, vec3 position, vec3 normal) {
    if (aperture == WHOLE_FRONT && aureole.share == 0.0 && lean == vec2(0.0)) return vec4(1.0);
    // Each of the two gives half of a window's flux, and furniture hides about half of what an empty box would bounce.
    float bounced = 0.25 * evenly_bounced(size, albedo);
    vec4 corners = unpack_aperture(aperture, size);
    vec2 even = aperture_form_factors(corners, position, normal);
    // The mean direction to the aperture, which is shorter where that fills much of the view.
    vec3 offset = vec3(0.5 * (corners.xy + corners.zw), 0.0) - position;
    vec2 direct = even * max(1.0 + lean * offset.x * inversesqrt(dot(offset, offset) + 0.25 * aperture_area(corners)), 0.1);
    if (aureole.share > 0.0) direct.x = mix(direct.x, aureole_form_factor(aureole, size, position, normal), aureole.share);
    vec4 gains = (vec4(direct, even) + bounced) / (aperture_form_factors(unpack_aperture(WHOLE_FRONT, size), position, normal).xyxy + bounced);
    return clamp(gains, APERTURE_GAINS.x, APERTURE_GAINS.y);
}

// The irradiance for a unit of flux that leaves the patch of a beam. Each quarter of the patch counts as a disc.
float patch_irradiance(vec4 corners, vec3 size, vec3 to_sun, vec3 position, vec3 normal) {
    float sum = 0.0, spread = 0.25 * aperture_area(corners) * to_sun.z;
    [[dont_unroll]] for (uint quarter = 0u; quarter < 4u; quarter++) {
        vec3 origin = vec3(mix(corners.xy, corners.zw, 0.25 + 0.5 * vec2(quarter & 1u, quarter >> 1)), 0.0);
        FarHit hit = far_box_exit(size, origin, -to_sun);
        vec3 offset = origin - to_sun * hit.distance - position, face = far_normal(hit.face);
        float squared = dot(offset, offset) + 1e-4, area = spread / max(dot(face, to_sun), 0.3);
        sum += max(dot(normal, offset), 0.0) * max(-dot(face, offset), 0.0) / (squared * (PI * squared + area + 1e-3));
    }
    return 0.25 * sum;
}

float bounced_sun_gain(uint aperture, vec3 size, float albedo, vec3 to_sun, vec3 position, vec3 normal) {
    if (aperture == WHOLE_FRONT || to_sun.z <= 0.0) return 1.0;
    float bounced = evenly_bounced(size, albedo);
    float gain = (patch_irradiance(unpack_aperture(aperture, size), size, to_sun, position, normal) + bounced)
        / (patch_irradiance(unpack_aperture(WHOLE_FRONT, size), size, to_sun, position, normal) + bounced);
    return clamp(gain, APERTURE_GAINS.x, APERTURE_GAINS.y);
}

#endif
