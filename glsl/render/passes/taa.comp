#version 460
// Temporal anti-aliasing (after Karis 2014, "High Quality Temporal Supersampling"). History follows
// the point seen inside a room, and is dropped where it shows another room.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS TaaArgs
#include "common/launch.glsl"
#include "render/frame.glsl"

// The share of each new sample, at rest and in fast motion.
const vec2 NEW_SHARE = vec2(0.07, 0.16);
// The share of each new sample at rest, where windows are so small that a sample either hits or misses them.
const float FAR_NEW_SHARE = 0.04;

// The pixel's room id, reduced to a whole number that half precision holds exactly; 0 off panes.
float room_label(ivec2 pixel) {
    GpuAovs aovs = Aovs(frame.aovs).at[pixel_index(pixel)];
    return (aovs.tiers & AOV_PANE) != 0u ? float(aovs.room_id % 2047u + 1u) : 0.0;
}

// Catmull-Rom from five bilinear fetches, so that history stays sharp as it moves.
vec3 read_history(vec2 point) {
    vec2 centre = floor(point - 0.5) + 0.5, f = point - centre;
    vec2 before = f * (f * (1.0 - 0.5 * f) - 0.5), after = f * f * (0.5 * f - 0.5);
    vec2 inner = 1.0 - before - after;
    vec2 middle = centre + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
#define TAP(at, weight) vec4(textureLod(textures[args.history_texture], (at) / vec2(frame.size), 0.0).rgb, 1.0) * (weight)
    vec4 sum = TAP(middle, inner.x * inner.y)
        + TAP(vec2(centre.x - 1.0, middle.y), before.x * inner.y) + TAP(vec2(centre.x + 2.0, middle.y), after.x * inner.y)
        + TAP(vec2(middle.x, centre.y - 1.0), inner.x * before.y) + TAP(vec2(middle.x, centre.y + 2.0), inner.x * after.y);
#undef TAP
    return max(sum.rgb / sum.a, 0.0);
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    vec4 current = imageLoad(half_images[frame.radiance_image], pixel);
    vec3 start = camera_start(vec2(pixel) + 0.5), direction = camera_ray(vec2(pixel) + 0.5);
    vec3 before = start + (current.a > 0.0 ? direction * current.a + args.eye_moved : direction);
    vec2 point = picture_point(args.previous_camera, before);

    vec3 colour = imageLoad(half_images[args.source_image], pixel).rgb;
    if (args.has_history != 0u && point == clamp(point, vec2(0.0), vec2(frame.size))) {
        float old_room = texelFetch(textures[args.history_texture], min(ivec2(point), ivec2(frame.size) - 1), 0).a;
        vec3 low = colour, high = colour;
        // The thresholds are metres per pixel. The second is where the flat tier begins by default.
        float far = smoothstep(0.1, 0.22, pixel_metres(current.a));
        // At a window's edge the jitter alone swaps wall and room, so history is kept if any neighbour shows
        // its room.
        bool is_same_room = far == 1.0 || old_room == 0.0 || room_label(pixel) == 0.0;
        for (int member = 0; member < 9; member++) {
            ivec2 other = clamp(pixel + ivec2(member % 3, member / 3) - 1, ivec2(0), ivec2(frame.size) - 1);
            vec3 near = imageLoad(half_images[args.source_image], other).rgb;
            low = min(low, near);
            high = max(high, near);
            is_same_room = is_same_room || room_label(other) == old_room;
        }
        if (is_same_room) {
            float speed = smoothstep(0.3, 4.0, distance(point, vec2(pixel) + 0.5));
            vec3 history = read_history(point);
            // A far window smaller than a pixel misses some samples altogether, so the neighbourhood clamp is
            // relaxed there.
            float trust = 0.75 * (1.0 - speed) * far;
            // The first frames after a cut are averaged evenly.
            float share = max(mix(mix(NEW_SHARE.x, FAR_NEW_SHARE, far), NEW_SHARE.y, speed), 1.0 / (floor(float(frame.sample_index) * frame.sample_weight) + 1.0));
            colour = mix(mix(clamp(history, low, high), history, trust), colour, share);
        }
    }
    imageStore(half_images[args.target_image], pixel, vec4(colour, room_label(pixel)));
}
