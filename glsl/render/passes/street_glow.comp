#version 460
// Adds what makes a city's streets show from above at night: each street lamp's lantern, which is by then far
// smaller than a pixel, and the haze that it lights. Like all haze, it is the same in every mode.
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "common/lights.glsl"
#include "interiors/interiors.glsl"
#include "render/frame.glsl"

// Metres from the eye over which it fades in, as the lanterns' own triangles are lost.
const vec2 FADE = vec2(90.0, 260.0);
// The shares of a lamp's intensity that go upwards from its lantern, and from the haze round it.
const float LANTERN_SHARE = 0.22;
const float HAZE_SHARE = 0.9;
// Metres: the haze's standard deviation, and where it is cut off.
const float HAZE_RADIUS = 5.0;
const float HAZE_REACH = 14.0;

// A Gaussian of unit integral over a plane, in 1/m².
float spread_over(float radius, float squared_distance) {
    return exp(-0.5 * squared_distance / (radius * radius)) / (2.0 * PI * radius * radius);
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    StreetLamps lamps = frame.world.street_lamps;
    vec3 direction = pixel_ray(pixel);
    float solid = geometry_at(pixel).distance, to_lamps = (lamps.height - frame.eye.y - pixel_start(pixel).y) / min(direction.y, -1e-4), distance = min(solid, to_lamps);
    vec3 point = frame.eye + pixel_point(pixel, distance);
    if (distance < FADE.x || point.y > lamps.height + HAZE_REACH) return;

    float lantern = max(0.45 * pixel_metres(distance), 0.15), sum = 0.0;
    ivec2 first = max(ivec2(floor((point.xz - HAZE_REACH - lamps.corner) / lamps.pitch)), 0);
    ivec2 last = min(ivec2(floor((point.xz + HAZE_REACH - lamps.corner) / lamps.pitch)), ivec2(lamps.cells) - 1);
    for (int row = first.y; row <= last.y && first.x <= last.x; row++) {
        uvec2 cells = uint(row) * lamps.cells.x + uvec2(first.x, last.x + 1);
        for (uint lamp = Uints(lamps.starts).at[cells.x]; lamp < Uints(lamps.starts).at[cells.y]; lamp++) {
            vec3 offset = MutableVec3s(lamps.positions).at[lamp] - point;
            if (dot(offset, offset) > HAZE_REACH * HAZE_REACH) continue;
            sum += HAZE_SHARE * max(spread_over(HAZE_RADIUS, dot(offset, offset)) - spread_over(HAZE_RADIUS, HAZE_REACH * HAZE_REACH), 0.0);
            // A lantern shows unless something lies over a metre before it.
            float ahead = dot(offset, direction);
            if (distance + ahead < solid + 1.0) sum += LANTERN_SHARE * spread_over(lantern, dot(offset, offset) - ahead * ahead);
        }
    }
    float level = lamp_level(record(GpuInstance, frame.world.instances, frame.world.proxy_instance).hours, frame.hour);
    vec3 shown = level * smoothstep(FADE.x, FADE.y, distance) * smoothstep(LOWEST_GLOW, 3.0 * LOWEST_GLOW, frame.eye.y - lamps.height) * haze_transmittance(distance);
    vec4 exposed = imageLoad(half_images[frame.radiance_image], pixel);
    imageStore(half_images[frame.radiance_image], pixel, vec4(min(exposed.rgb + lamps.candela * (sum * shown * frame.exposure), BRIGHTEST), exposed.a));
}
