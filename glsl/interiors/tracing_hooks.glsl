// What the traced tier and the baker do differently as they shade a room's triangles. Each first defines LightSum as a
// matrix of LIGHT_COLUMNS colours, and then the functions that are only declared here.

#ifndef INTERIORS_TRACING_HOOKS
#define INTERIORS_TRACING_HOOKS

#include "interiors/room_surface.glsl"
#include "interiors/surface_cache.glsl"

GpuBake traced_bake();
// A bit for each light term that is wanted.
uint traced_terms();
// Metres that the ray covers, at this distance along it.
float traced_width(float distance);
Daylight traced_daylight(vec3 position, vec3 normal);
// These turn radiance or irradiance into a sum.
LightSum as_daylight(CachedLight cached, Daylight daylight);
LightSum as_lamplight(vec3 lamps, vec3 screens);
LightSum as_sunlight(vec3 radiance);
float lamplight_in(LightSum sum);
vec3 traced_bounce_gain();
// The factor on the albedo of a class of varied material.
vec3 traced_variation(uint variation);
// The direction to the sun from a point, or zero if there is no sun.
vec3 traced_to_sun(vec3 position);
// A `normal` of zero takes the sun from either side.
Sunbeam traced_sunbeam(vec3 position, vec3 normal, float width);
Exit traced_exit(vec3 origin, vec3 direction);
// What a ray finds where it meets no triangle. `share` of that will reach the eye, which sees its first surface after `depth` metres.
LightSum light_beyond(Exit exit, vec3 point, vec3 direction, float width, vec3 share, float depth);
// The share of light that a shadow ray carries. `light` is a lamp's index or SUN_RAY.
vec3 light_passed(PosedKind posed, uint light, vec3 origin, vec3 normal, vec3 direction, float reach);
// Called between the stages of shading, so that none holds registers for what another has loaded.
void begin_stage(inout PosedKind posed);

// The same word, as a value that no compiler can work on ahead of time, or keep the results of.
uint afresh(uint word);

vec3 afresh(vec3 v) {
    uvec3 words = floatBitsToUint(v);
    return uintBitsToFloat(uvec3(afresh(words.x), afresh(words.y), afresh(words.z)));
}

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

LightSum tinted(LightSum sum, vec3 tint) {
    for (int column = 0; column < LIGHT_COLUMNS; column++) sum[column] *= tint;
    return sum;
}

#endif
