#version 460
// Temporal anti-aliasing (after Karis 2014, "High Quality Temporal Supersampling"), which also upscales. History follows the
// motion vectors, and is dropped where it shows another room or something nearer. Its alpha is the room's label, or off
// panes minus the distance of the nearest sample round it.
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS TaaArgs
#include "common/launch.glsl"
#include "interiors/interiors.glsl"
#include "render/frame.glsl"

// The share of each new sample, at rest and in fast motion.
const vec2 NEW_SHARE = vec2(0.07, 0.33);
// The share of each new sample at rest, where windows are so small that a sample either hits or misses them.
const float FAR_NEW_SHARE = 0.04;

// The pixel's room, reduced to a whole number that half precision holds exactly; 0 off panes.
float room_label(ivec2 pixel) {
    uint room = room_at_pixel(pixel);
    return room == NONE ? 0.0 : float(room % 2047u + 1u);
}

ivec2 neighbour(ivec2 pixel, int member) {
    return clamp(pixel + ivec2(member % 3, member / 3) - 1, ivec2(0), ivec2(frame.size) - 1);
}

// At a window's edge the jitter alone swaps wall and room, so history is kept if any neighbour shows its room.
bool shows_same_room(ivec2 pixel, float label, float old_label) {
    bool is_same = old_label <= 0.0 || label == 0.0 || label == old_label;
    for (int member = 0; member < 9 && !is_same; member++) is_same = room_label(neighbour(pixel, member)) == old_label;
    return is_same;
}

// A cubic of Keys' family from five bilinear fetches. It is sharper than Catmull-Rom, whose blur would add up from frame to frame.
vec3 read_history(vec2 point) {
    const float SHARPNESS = 0.7;
    vec2 centre = floor(point - 0.5) + 0.5, f = point - centre;
    vec2 before = -SHARPNESS * f * (1.0 - f) * (1.0 - f), after = -SHARPNESS * f * f * (1.0 - f);
    vec2 inner = 1.0 - before - after;
    vec2 middle = centre + f * (SHARPNESS + f * (3.0 - 2.0 * SHARPNESS + f * (SHARPNESS - 2.0))) / inner;
#define TAP(at, weight) vec4(textureLod(textures[args.history_texture], (at) / vec2(args.size), 0.0).rgb, 1.0) * (weight)
    vec4 sum = TAP(middle, inner.x * inner.y)
        + TAP(vec2(centre.x - 1.0, middle.y), before.x * inner.y) + TAP(vec2(centre.x + 2.0, middle.y), after.x * inner.y)
        + TAP(vec2(middle.x, centre.y - 1.0), inner.x * before.y) + TAP(vec2(middle.x, centre.y + 2.0), inner.x * after.y);
#undef TAP
    return max(sum.rgb / sum.a, 0.0);
}

// What this frame's samples say about a pixel of the target.
struct Samples {
    vec3 colour;
    float weight; // 1 on average
    vec3 blurred; // the best guess from them alone
    vec3 low;
    vec3 high;
    ivec2 nearest; // the sample that is nearest to the eye
    float least;   // its distance
};

// `centre` is that of the target's pixel, in the frame's pixels. `scale` is the target's pixels for each of those.
Samples samples_round(ivec2 pixel, vec2 centre, vec2 scale) {
    // Pixels of the target: the deviation of a Gaussian that is about as wide as one of them.
    const float DEVIATION = 0.4;
    vec3 own = imageLoad(half_images[args.source_image], pixel).rgb;
    Samples found = Samples(own, 1.0, own, own, own, pixel, BRIGHTEST);
    vec4 narrow = vec4(0.0), wide = vec4(0.0);
    for (int member = 0; member < 9; member++) {
        ivec2 other = neighbour(pixel, member);
        vec3 colour = imageLoad(half_images[args.source_image], other).rgb;
        float distance = imageLoad(half_images[frame.radiance_image], other).a;
        found.low = min(found.low, colour);
        found.high = max(found.high, colour);
        if (distance > 0.0 && distance < found.least) {
            found.least = distance;
            found.nearest = other;
        }
        if (args.size == frame.size) continue;
        vec2 offset = vec2(other) + 0.5 + frame.jitter - centre;
        narrow += vec4(colour, 1.0) * (exp(-0.5 * dot(offset * scale, offset * scale) / (DEVIATION * DEVIATION)) + 1e-9);
        wide += vec4(colour, 1.0) * exp(-3.0 * dot(offset, offset));
    }
    if (args.size == frame.size) return found;
    return Samples(narrow.rgb / narrow.a, narrow.a * scale.x * scale.y / (2.0 * PI * DEVIATION * DEVIATION), wide.rgb / wide.a, found.low, found.high, found.nearest, found.least);
}

void run(uint thread) {
    ivec2 target;
    if (!pixel_of(thread, args.size, target)) return;
    vec2 scale = vec2(args.size) / vec2(frame.size), centre = (vec2(target) + 0.5) / scale;
    ivec2 pixel = args.size == frame.size ? target : clamp(ivec2(floor(centre - frame.jitter)), ivec2(0), ivec2(frame.size) - 1);
    Samples samples = samples_round(pixel, centre, scale);
    // The nearest neighbour's motion keeps thin things whole, whose pixels the jitter often gives to what is behind them.
    vec2 motion = unpackHalf2x16(imageLoad(id_images[frame.g_buffer.normal_image], samples.nearest).x) * scale, point = vec2(target) + 0.5 + motion;
    float label = room_label(pixel);
    vec3 colour = samples.blurred;
    if (args.has_history != 0u && point == clamp(point, vec2(0.0), vec2(args.size))) {
        // The thresholds are metres per pixel. The second is where the flat tier begins by default.
        float far = smoothstep(0.1, 0.22, pixel_metres(imageLoad(half_images[frame.radiance_image], pixel).a));
        float speed = smoothstep(0.3, 4.0, length(motion)), old = texelFetch(textures[args.history_texture], min(ivec2(point), ivec2(args.size) - 1), 0).a;
        bool was_hidden = old < 0.0 && -old < 0.8 * samples.least && speed > 0.0;
        if (far == 1.0 || (shows_same_room(pixel, label, old) && !was_hidden)) {
            vec3 history = read_history(point);
            // Samples that are sparser than the pixels miss the extremes between them, so at rest their range is widened.
            vec3 margin = (samples.high - samples.low) * (scale.x - 1.0) * (1.0 - speed);
            // A far window smaller than a pixel misses some samples altogether, so the neighbourhood clamp is
            // relaxed there.
            history = mix(clamp(history, samples.low - margin, samples.high + margin), history, 0.75 * (1.0 - speed) * far);
            // The first frames after a cut are averaged evenly.
            float share = max(mix(mix(NEW_SHARE.x, FAR_NEW_SHARE, far), NEW_SHARE.y, speed), 1.0 / (floor(float(frame.sample_index) * frame.sample_weight) + 1.0));
            colour = mix(history, samples.colour, share * samples.weight / (share * samples.weight + 1.0 - share));
        }
    }
    imageStore(half_images[args.target_image], target, vec4(colour, label > 0.0 ? label : -samples.least));
}
