// A human figure, as a signed distance field round a skeleton. It stands at the origin of its own space and faces +Z.
// Lengths are in metres.

#ifndef INTERIORS_FIGURE
#define INTERIORS_FIGURE

#include "common/sampling.glsl"
#include "interiors/layout/room.glsl"

struct Figure {
    GpuPerson pose;
    uint seed;
    float girth;     // added to the radius of the trunk
    float slimness;  // 0 for broad shoulders, and 1 for narrow ones
    float hair_drop; // below the middle of the head; 0 for short hair
    bool has_sleeves;
    mat3 to_head;    // from the figure's axes to those of its head
    float detail;    // beyond this many metres, a ball stands for the head and one for each hand
};

// The least and the greatest factor on a figure's size.
const vec2 STATURES = vec2(0.95, 1.04);

float stature_of(uint seed) {
    return mix(STATURES.x, STATURES.y, unit_float(hash(seed, 1u)));
}

// The sign of a figure's X. Half of all are mirrored, so that they do not all lean on one leg.
float mirror_of(uint seed) {
    return (seed & 1u) == 0u ? 1.0 : -1.0;
}

// Those of less stature are slimmer, and have longer hair. A `seconds` of 0 is the pose at rest.
Figure figure_of(GpuPerson pose, uint seed, float seconds) {
    uint state = seed;
    float slimness = float(unit_float(hash(seed, 1u)) < 0.5), girth = 0.022 * random(state) * random(state) - 0.008 * slimness;
    float hair_drop = slimness * mix(0.05, 0.19, random(state)), phase = 100.0 * random(state);
    bool has_sleeves = random(state) < 0.7;
    // The head rests for some seconds between glances.
    float glance = smoothstep(0.3, 0.7, value_noise(vec2(phase + 0.22 * seconds, 0.0), seed)) - 0.5;
    // One who is idle and side on to the window looks away from it, since no face bears a close look.
    float turn = pose.hand_travel > 0.0 ? 0.4 * glance : 0.7 * glance + 0.75 * mirror_of(seed) * pose.front.x;
    float nod = pose.nod + 0.04 * sin(phase + 0.9 * seconds);
    mat3 to_head = mat3(1.0, 0.0, 0.0, 0.0, cos(nod), -sin(nod), 0.0, sin(nod), cos(nod)) * mat3(cos(turn), 0.0, sin(turn), 0.0, 1.0, 0.0, -sin(turn), 0.0, cos(turn));
    pose.wrists[0] += pose.hand_travel * sin(phase + vec3(1.3, 3.1, 0.7) * seconds);
    pose.wrists[1] += pose.hand_travel * sin(phase + vec3(0.9, 3.7, 1.1) * seconds + 2.0);
    return Figure(pose, seed, girth, slimness, hair_drop, has_sleeves, to_head, 0.04);
}

// A capsule whose radius changes along it.
float limb(vec3 point, vec3 from, vec3 to, float first, float last) {
    float along = clamp(dot(point - from, to - from) / dot(to - from, to - from), 0.0, 1.0);
    return distance(point, mix(from, to, along)) - mix(first, last, along);
}

// A lower bound on the distance.
float ellipsoid(vec3 offset, vec3 radii) {
    return (length(offset / radii) - 1.0) * min(radii.x, min(radii.y, radii.z));
}

// A union with a fillet of about this width (Quilez 2013, "Smooth Minimum").
float filleted(float a, float b, float width) {
    float overlap = max(width - abs(a - b), 0.0) / width;
    return min(a, b) - 0.25 * width * overlap * overlap;
}

// A point as seen from the trunk, which is a capsule drawn out sideways by `half_width`.
vec3 beside_trunk(GpuPerson pose, vec3 point, float half_width) {
    return vec3(point.x - clamp(point.x - pose.pelvis.x, -half_width, half_width), point.yz);
}

struct FigureParts {
    float top;
    float trousers;
    float shoes;
    float skin;
    float hair;
};

// The distances to the skin and the hair of a head, from a point in its own space.
vec2 head_parts(Figure figure, vec3 point) {
    float near = length(point - vec3(0.0, -0.04, -0.01)) - 0.25;
    if (near > figure.detail) return vec2(near);
    point.x = abs(point.x);
    float skin = filleted(ellipsoid(point - vec3(0.0, 0.02, -0.004), vec3(0.073, 0.086, 0.093)),
                          ellipsoid(point - vec3(0.0, -0.042, 0.027), vec3(0.057 - 0.004 * figure.slimness, 0.068, 0.061)), 0.025);
    // The eye's socket is carved out, and then the nose and the ear are added.
    skin = -filleted(-skin, distance(point, vec3(0.034, 0.008, 0.108)) - 0.024, 0.02);
    skin = filleted(skin, limb(point, vec3(0.0, 0.008, 0.082), vec3(0.0, -0.026, 0.097), 0.006, 0.011), 0.014);
    skin = min(skin, ellipsoid(point - vec3(0.072, -0.005, -0.005), vec3(0.009, 0.027, 0.017)));
    // The hairline slopes from the forehead to the nape.
    float hair = -filleted(-ellipsoid(point - vec3(0.0, 0.018, -0.009), vec3(0.081, 0.101, 0.103)), -dot(point - vec3(0.0, 0.064, 0.07), vec3(0.0, -0.67, 0.74)), 0.025);
    if (figure.hair_drop > 0.0) {
        float fall = limb(point, vec3(0.0, 0.02, -0.022), vec3(0.0, 0.04 - figure.hair_drop, -0.048), 0.086, 0.074);
        hair = filleted(hair, -filleted(-fall, 0.03 + 0.2 * point.y - point.z, 0.03), 0.015);
    }
    // Locks break up the outline. The slope that they add is under a half.
    float locks = sin(70.0 * point.x + 31.0 * point.z + float(figure.seed & 7u)) * sin(47.0 * point.z - 23.0 * point.y);
    return vec2(skin, hair + 0.0035 * locks);
}

FigureParts figure_parts(Figure figure, vec3 point) {
    GpuPerson pose = figure.pose;
    float girth = figure.girth, slim = figure.slimness, thin = 1.0 - 0.12 * slim;
    vec3 spine = pose.chest - pose.pelvis, waist = pose.pelvis + 0.4 * spine, ribs = pose.pelvis + 0.76 * spine;
    vec3 folded = vec3(pose.chest.x + abs(point.x - pose.chest.x), point.yz);

    FigureParts parts;
    parts.top = min(limb(beside_trunk(pose, point, 0.058 - 0.01 * slim), pose.pelvis + 0.17 * spine, waist, 0.112 + girth, 0.098 + girth),
                    limb(beside_trunk(pose, point, 0.056 - 0.014 * slim), waist, ribs + vec3(0.0, 0.0, 0.008), 0.098 + girth, 0.108 + 0.4 * girth));
    float shoulders = limb(folded, pose.chest + vec3(0.02, 0.022, -0.024), pose.chest + vec3(0.145 * thin, -0.04, -0.008), 0.056, 0.047);
    parts.top = filleted(parts.top, shoulders, 0.06);
    parts.trousers = limb(beside_trunk(pose, point, 0.062), pose.pelvis - vec3(0.0, 0.0, 0.012), pose.pelvis + 0.15 * spine, 0.105, 0.098 + girth);
    vec2 head = head_parts(figure, figure.to_head * (point - pose.head));
    parts.skin = filleted(head.x, limb(point, pose.chest - vec3(0.0, 0.0, 0.012), pose.head - vec3(0.0, 0.04, 0.022), 0.054 * thin, 0.047 * thin), 0.015);
    parts.hair = head.y;
    parts.shoes = 1.0;
    float trunk = parts.top, seat = parts.trousers;
    [[dont_unroll]] for (int side = 0; side < 2; side++) {
        float outwards = float(2 * side - 1);
        vec3 elbow = side == 0 ? pose.elbows[0] : pose.elbows[1], wrist = side == 0 ? pose.wrists[0] : pose.wrists[1];
        vec3 knee = side == 0 ? pose.knees[0] : pose.knees[1], ankle = side == 0 ? pose.ankles[0] : pose.ankles[1];
        vec3 shoulder = pose.chest + vec3(0.168 * thin * outwards, -0.048, 0.0), reach = normalize(wrist - elbow);
        float sleeve = limb(point, shoulder, elbow, 0.051 * thin, 0.044 * thin);
        float forearm = limb(point, elbow, wrist, 0.039 * thin, 0.024 * thin);
        if (figure.has_sleeves) sleeve = min(sleeve, limb(point, elbow, wrist - 0.035 * reach, 0.045 * thin, 0.032 * thin));
        parts.top = min(parts.top, filleted(trunk, sleeve, 0.018));
        // A hand is flat across X when it hangs, and level when it reaches out.
        vec3 palm = normalize(mix(vec3(0.0, 1.0, 0.0), vec3(outwards, 0.0, 0.0), 0.2 + 0.8 * abs(reach.y)));
        vec3 offset = point - wrist;
        float hand = length(offset) - 0.16;
        if (hand < figure.detail) {
            // The thumb, and then the palm and the curled fingers, which are flattened.
            const vec3 KNUCKLES = vec3(0.075, -0.012, 0.0);
            vec3 local = vec3(dot(offset, reach), dot(offset, palm), outwards * dot(offset, cross(reach, palm)));
            hand = limb(local, vec3(0.03, 0.0, 0.016), vec3(0.095, -0.026, 0.042), 0.013, 0.008);
            local.y *= 1.9;
            hand = min(hand, min(limb(local, vec3(0.035, 0.0, 0.0), KNUCKLES, 0.028, 0.032), limb(local, KNUCKLES, vec3(0.13, -0.077, 0.0), 0.032, 0.019)) / 1.9);
        }
        parts.skin = min(parts.skin, filleted(forearm, hand, 0.012));
        float thigh = limb(point, pose.pelvis + vec3(0.085 * outwards, -0.005, 0.0), knee, 0.088, 0.06 * thin);
        parts.trousers = min(parts.trousers, min(filleted(seat, thigh, 0.03), limb(point, knee, ankle + vec3(0.0, 0.03, 0.0), 0.06 * thin, 0.046 * thin)));
        parts.shoes = min(parts.shoes, limb(point, ankle + vec3(0.0, -0.032, -0.015), ankle + vec3(0.03 * outwards, -0.046, 0.145), 0.044, 0.031));
    }
    return parts;
}

float nearest_part(FigureParts parts) {
    return min(min(parts.top, parts.trousers), min(parts.shoes, min(parts.skin, parts.hair)));
}

float figure_distance(Figure figure, vec3 point) {
    return nearest_part(figure_parts(figure, point));
}

// From -1 for a ray that is blocked to 1 for one that is free, at a point this far from a figure where the ray has this width.
// No figure is more than a few centimetres deep by its field, so a penumbra's dark half is narrowed.
float clearance_at(float distance, float width) {
    return distance / min(width, distance > 0.0 ? 0.3 : 0.06);
}

// A shadow ray, which widens by `spread` metres for each metre.
struct WideningRay {
    vec3 origin;
    vec3 direction;
    vec2 span;
    float spread;
};

// Where the ray comes nearest to a `limb`.
float past_limb(WideningRay ray, vec3 from, vec3 to, float first, float last) {
    vec3 bone = to - from, offset = ray.origin - from;
    float slant = dot(bone, ray.direction), along = (dot(offset, bone) - dot(offset, ray.direction) * slant) / (dot(bone, bone) - slant * slant + 1e-6);
    float ahead = clamp(dot(bone * clamp(along, 0.0, 1.0) - offset, ray.direction), ray.span.x, ray.span.y);
    return clearance_at(limb(ray.origin + ray.direction * ahead, from, to, first, last), ray.spread * ahead);
}

// The least clearance along a ray, with no march: capsules stand for the figure, and leave out its face and its hands.
float past_figure(Figure figure, WideningRay ray) {
    GpuPerson pose = figure.pose;
    float thin = 1.0 - 0.12 * figure.slimness;
    float least = min(past_limb(ray, pose.head + vec3(0.0, 0.025, 0.0), pose.head - vec3(0.0, max(figure.hair_drop - 0.04, 0.04), 0.0), 0.09, 0.07),
                      past_limb(ray, pose.chest, pose.head, 0.054, 0.047));
    [[dont_unroll]] for (int side = 0; side < 2; side++) {
        vec3 across = vec3(float(2 * side - 1), 0.0, 0.0), shoulder = pose.chest + 0.168 * thin * across - vec3(0.0, 0.048, 0.0);
        vec3 elbow = side == 0 ? pose.elbows[0] : pose.elbows[1], wrist = side == 0 ? pose.wrists[0] : pose.wrists[1];
        vec3 knee = side == 0 ? pose.knees[0] : pose.knees[1], ankle = side == 0 ? pose.ankles[0] : pose.ankles[1];
        least = min(least, past_limb(ray, pose.pelvis + 0.06 * across, mix(pose.pelvis, pose.chest, 0.84) + 0.058 * thin * across, 0.105 + figure.girth, 0.108));
        least = min(least, min(past_limb(ray, pose.chest, shoulder, 0.06, 0.05), past_limb(ray, shoulder, elbow, 0.051 * thin, 0.044 * thin)));
        least = min(least, past_limb(ray, elbow, mix(elbow, wrist, 1.45), 0.043 * thin, 0.024));
        least = min(least, min(past_limb(ray, pose.pelvis + 0.085 * across, knee, 0.088, 0.06 * thin), past_limb(ray, knee, ankle, 0.06 * thin, 0.046)));
    }
    return least;
}

// From the four corners of a tetrahedron round the point. `parts` are those at the point itself.
vec3 figure_normal(Figure figure, vec3 point, out FigureParts parts) {
    vec3 sum = vec3(0.0);
    parts = FigureParts(0.0, 0.0, 0.0, 0.0, 0.0);
    [[dont_unroll]] for (uint corner = 0u; corner <= 4u; corner++) {
        vec3 offset = corner == 4u ? vec3(0.0) : vec3(uvec3(corner, corner >> 1, corner ^ corner >> 1 ^ 1u) & 1u) * 2.0 - 1.0;
        parts = figure_parts(figure, point + 0.002 * offset);
        sum += offset * nearest_part(parts);
    }
    return normalize(sum + vec3(0.0, 1e-9, 0.0));
}

// How much of a spot of these radii covers a point.
float spot(vec2 offset, vec2 radii) {
    return 1.0 - smoothstep(0.5, 1.3, length(offset / radii));
}

// With lips, eyes and brows.
vec3 skin_albedo(float darkness, vec3 hair, vec3 on_head) {
    vec3 skin = mix(vec3(0.56, 0.37, 0.29), vec3(0.13, 0.07, 0.045), darkness);
    if (on_head.z < 0.05) return skin;
    vec2 on_face = vec2(abs(on_head.x), on_head.y);
    skin *= mix(vec3(1.0), vec3(0.78, 0.55, 0.55), spot(on_face - vec2(0.0, -0.059), vec2(0.024, 0.008)));
    return mix(skin * (1.0 - 0.75 * spot(on_face - vec2(0.031, 0.006), vec2(0.013, 0.005))), hair, 0.7 * spot(on_face - vec2(0.034, 0.027), vec2(0.021, 0.005)));
}

// The height of loose cloth from 0 to 1, with round folds between sharp creases.
float fold_at(vec2 point, uint seed) {
    vec2 along = vec2(5.0 * (point.x + point.y), 15.0 * (point.y - 0.8 * point.x));
    return 1.5 * abs(value_noise(along, seed) - 0.5) + 0.25 * value_noise(2.3 * along.yx, seed + 7u);
}

// The linear albedo at a point of the surface. Creases and strands of hair bend `normal`.
vec3 figure_albedo(Figure figure, FigureParts parts, vec3 point, inout vec3 normal) {
    const vec3 TOPS[] = vec3[](vec3(0.025, 0.035, 0.07), vec3(0.04, 0.04, 0.045), vec3(0.68, 0.68, 0.66), vec3(0.22, 0.22, 0.23), vec3(0.1, 0.11, 0.06),
                               vec3(0.14, 0.03, 0.035), vec3(0.45, 0.39, 0.3), vec3(0.3, 0.39, 0.52), vec3(0.36, 0.21, 0.06), vec3(0.03, 0.08, 0.065));
    const vec3 TROUSERS[] = vec3[](vec3(0.03, 0.045, 0.08), vec3(0.018, 0.018, 0.02), vec3(0.06, 0.06, 0.065), vec3(0.07, 0.11, 0.17), vec3(0.24, 0.19, 0.13));
    const vec3 HAIRS[] = vec3[](vec3(0.012, 0.01, 0.009), vec3(0.03, 0.018, 0.012), vec3(0.07, 0.04, 0.022), vec3(0.24, 0.23, 0.22), vec3(0.28, 0.19, 0.09));
    float nearest = nearest_part(parts), darkness = pow(unit_float(hash(figure.seed, 2u)), 2.5);
    vec3 hair = HAIRS[hash(figure.seed, 3u) % (darkness > 0.3 ? 2u : uint(HAIRS.length()))], on_head = figure.to_head * (point - figure.pose.head);
    if (nearest == parts.shoes) return vec3(0.025, 0.02, 0.018);
    if (nearest == parts.skin || nearest == parts.hair) {
        // Hair thins out at its edge, and a collar or a cuff shades the skin beside it.
        vec3 skin = skin_albedo(darkness, hair, on_head) * mix(0.55, 1.0, smoothstep(0.0, 0.02, parts.top));
        float strands = value_noise(vec2(24.0 * atan(on_head.x, abs(on_head.z - 0.03) + 0.02), 14.0 * on_head.y), figure.seed) - 0.5;
        float cover = smoothstep(-0.007, 0.004, parts.skin - parts.hair + 0.008 * strands);
        normal = normalize(normal + cover * strands * vec3(0.5, 0.0, 0.3));
        return mix(skin, hair * (1.0 + 0.9 * strands), cover);
    }
    // Folds run aslant, the other way on each side of the body.
    const float STEP = 0.004;
    vec2 flat_point = vec2(abs(point.x - figure.pose.pelvis.x) + point.z, point.y + 0.5 * point.x);
    vec3 heights = vec3(fold_at(flat_point, figure.seed), fold_at(flat_point + vec2(STEP, 0.0), figure.seed), fold_at(flat_point + vec2(0.0, STEP), figure.seed));
    vec2 slope = 0.009 * (heights.yz - heights.x) / STEP;
    vec3 tilt = vec3(slope.x * sign(point.x - figure.pose.pelvis.x), slope.y, slope.x);
    normal = normalize(normal - tilt + normal * dot(tilt, normal));
    vec3 cloth = nearest == parts.top ? TOPS[hash(figure.seed, 4u) % uint(TOPS.length())]
                                      : TROUSERS[hash(figure.seed, 5u) % uint(TROUSERS.length())] * mix(0.5, 1.0, smoothstep(0.0, 0.03, parts.top));
    return cloth * (0.86 + 0.22 * heights.x);
}

#endif
