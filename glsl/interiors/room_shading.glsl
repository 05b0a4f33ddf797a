// Shades rays for the baker, which keeps the light terms apart and has no sun and no windows. A pass first
// declares `job`, which has the room's `kind` and its `bake`.

#ifndef INTERIORS_ROOM_SHADING
#define INTERIORS_ROOM_SHADING

#define LightSum mat4x3
const int LIGHT_COLUMNS = 4;
#include "interiors/light_volume.glsl"
#include "interiors/room_tracing.glsl"
#include "interiors/bake_bays.glsl"

uint shaded_terms;
float shaded_width;

GpuBake traced_bake() {
    return job.bake;
}

uint traced_terms() {
    return shaded_terms;
}

float traced_width(float distance) {
    return shaded_width;
}

Daylight traced_daylight(vec3 position, vec3 normal) {
    return AS_BAKED;
}

LightSum as_daylight(CachedLight cached, Daylight daylight) {
    return LightSum(cached.terms[TERM_SKY], cached.terms[TERM_GROUND], vec3(0.0), vec3(0.0));
}

LightSum as_lamplight(vec3 lamps, vec3 screens) {
    return LightSum(vec3(0.0), vec3(0.0), lamps, screens);
}

LightSum as_sunlight(vec3 radiance) {
    return LightSum(0.0);
}

float lamplight_in(LightSum sum) {
    return luminance(sum[TERM_LAMPS]);
}

vec3 traced_bounce_gain() {
    return vec3(1.0);
}

vec3 traced_variation(uint variation) {
    return vec3(1.0);
}

vec3 light_passed(PosedKind posed, uint light, vec3 origin, vec3 normal, vec3 direction, float reach) {
    return transmittance(posed, origin, direction, reach);
}

vec3 traced_to_sun(vec3 position) {
    return vec3(0.0);
}

Sunbeam traced_sunbeam(vec3 position, vec3 normal, float width) {
    return Sunbeam(vec3(0.0), 0.0, vec3(0.0));
}

Exit traced_exit(vec3 origin, vec3 direction) {
    return NO_EXIT;
}

LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share, float depth) {
    return direction.z > 0.0 ? LightSum(vec3(direction.y > 0.0), vec3(direction.y <= 0.0), vec3(0.0), vec3(0.0)) : LightSum(0.0);
}

void begin_stage(inout PosedKind posed) {}

uint afresh(uint word) {
    return word;
}

// For tables that are too coarse to show a sharp reflection.
const Tracing BLURRED = Tracing(GLOSS_PROBE, false, false);
const Tracing SHARP = Tracing(GLOSS_TRACED, false, false);

// What a ray shows of the room at rest, in the light terms whose bits are set in `terms`. `width` is its footprint
// in metres.
RoomSample shade_ray(vec3 origin, vec3 direction, float width, uint terms, Tracing how) {
    shaded_terms = terms;
    shaded_width = width;
    SurfaceSeen first;
    LightSum sum = follow_ray(at_rest(job.kind), origin, direction, how, first);
    float bounced_share = min(luminance(first.bounced) / max(luminance(sum[TERM_LAMPS]), 1e-12), 1.0);
    return RoomSample(vec3[](sum[0], sum[1], sum[2], sum[3]), bounced_share, first.albedo, vec2(1.0), first.normal, origin + direction * first.distance, vec3(0.0),
                      is_furniture(first.thing), first.deferred.head_on, first.deferred.roughness, 0u, vec4(0.0));
}

// As `shade_ray`, for a surface that another ray has found.
RoomSample shade_point(vec3 position, vec3 direction, float width, uint terms, Tracing how) {
    return shade_ray(position - direction * 4e-4, direction, width, terms, how);
}

// The albedo with which the far tiers' coarse irradiance gives a sample its true daylight. It holds the contact
// shadows, normal maps and reflections that they would otherwise lose.
vec3 daylit_albedo(RoomSample seen, vec3 position, vec3 normal) {
    const float MOST_GAIN = 2.5;
    LightPlace place = light_place(job.bake, position, normal);
    vec3 lux = irradiance_at(job.bake, place, TERM_SKY) + GROUND_SHARE * irradiance_at(job.bake, place, TERM_GROUND);
    // Where no daylight arrives, this leaves the true albedo.
    const float FAINT = 1e-5;
    float exact = PI * luminance(seen.terms[TERM_SKY] + GROUND_SHARE * seen.terms[TERM_GROUND]);
    return seen.albedo * min((exact + FAINT) / (luminance(seen.albedo * lux) + FAINT), MOST_GAIN);
}

// The direction in which a surface is most often seen: from an eye in front of the room, or if it faces away from
// there, from as near to that as shows it at `least_cosine`.
vec3 usual_view(vec3 position, vec3 face, float least_cosine) {
    const float EYE_DISTANCE = 6.0; // metres from the front
    vec3 direction = normalize(position - vec3(0.0, 0.5 * job.kind.size.y, EYE_DISTANCE));
    return normalize(direction - face * max(least_cosine + dot(direction, face), 0.0));
}

// The lux from one lamp: in the first column as it is, and in the second as it would be without shadows.
mat2x3 lamp_irradiance(uint index, vec3 origin, vec3 normal) {
    GpuLight lamp = Lights(job.kind.lamps).at[index];
    Incoming light = above_horizon(lamp, light_at(lamp, origin), normal);
    vec3 lux = light.lux * max(dot(normal, light.direction), 0.0);
    return mat2x3(lux == vec3(0.0) ? lux : lux * transmittance(at_rest(job.kind), origin, light.direction, reach_to_lamp(lamp, light.distance)), lux);
}

#endif
