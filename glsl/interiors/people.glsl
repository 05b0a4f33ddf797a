// Who is in a placed room, and where rays meet them. No bake has people, so every tier gets the same ones from here.
// All is in room space, unless a name says otherwise.

#ifndef INTERIORS_PEOPLE
#define INTERIORS_PEOPLE

#include "interiors/brick_map.glsl"
#include "interiors/constants.glsl"
#include "interiors/figure.glsl"

TABLE(People, GpuPerson);

// A ray ends within this many metres of a figure. One that leaves it must start further out.
const float FIGURE_SKIN = 0.0015;
const float FIGURE_LIFT = 0.006;
const uint MOST_FIGURE_STEPS = 64;

// A bit for each of the kind's people who is there now. Nobody is in a vacant room, or sits in the dark.
uint people_in(GpuRoom room) {
    bool is_dark = !sun_is_up(interiors.sky) && lamp_level(room.hours, interiors.hour) == 0.0;
    if (!has_feature(FEATURE_PEOPLE) || room.hours.y == 0.0 || is_dark) return 0u;
    uint present = 0u;
    People people = People(kind_of(room).people);
    for (uint index = 0u; index < kind_of(room).person_count; index++) {
        uint state = hash(room.id, index + 100u);
        vec2 draws = room.id == 0u ? vec2(0.999, 0.5) : random2(state);
        if (draws.x < people.at[index].chance && lamp_level(people.at[index].hours, interiors.hour + draws.y - 0.5) > 0.0) present |= 1u << index;
    }
    return present;
}

// One person of a room, with the map to the figure's own space.
struct Occupant {
    uint index;
    uint seed;
    vec3 position;
    mat3 turn; // to the figure's axes
    float stature;
    vec3 low;  // the bounds, in the figure's space
    vec3 high;
};

Occupant occupant_of(GpuRoom room, uint index) {
    People people = People(kind_of(room).people);
    uint seed = hash(room.id, index + 200u);
    vec2 front = people.at[index].front;
    float mirror = mirror_of(seed);
    mat3 turn = mat3(mirror * front.y, 0.0, front.x, 0.0, 1.0, 0.0, -mirror * front.x, 0.0, front.y);
    return Occupant(index, seed, people.at[index].position, turn, stature_of(seed), people.at[index].low, people.at[index].high);
}

Figure figure_of(GpuRoom room, Occupant occupant) {
    return figure_of(People(kind_of(room).people).at[occupant.index], occupant.seed, has_feature(FEATURE_MOTION) ? interiors.seconds : 0.0);
}

vec3 in_figure_space(Occupant occupant, vec3 point) {
    return occupant.turn * (point - occupant.position) / occupant.stature;
}

struct PersonHit {
    float distance; // negative for none
    uint index;
};

// Sphere tracing (Hart 1996).
PersonHit trace_people(GpuRoom room, uint present, vec3 origin, vec3 direction, float reach) {
    PersonHit hit = PersonHit(-1.0, 0u);
    for (; present != 0u; present &= present - 1u) {
        Occupant occupant = occupant_of(room, uint(findLSB(present)));
        vec3 start = in_figure_space(occupant, origin), along = occupant.turn * direction;
        vec2 span = far_clip(occupant.low, occupant.high, start, along);
        span = vec2(max(span.x, 0.0), min(span.y, reach / occupant.stature));
        if (span.x >= span.y) continue;
        Figure figure = figure_of(room, occupant);
        for (uint step = 0u; step < MOST_FIGURE_STEPS && span.x < span.y; step++) {
            float distance = figure_distance(figure, start + along * span.x);
            if (distance < FIGURE_SKIN) {
                reach = span.x * occupant.stature;
                hit = PersonHit(reach, occupant.index);
                break;
            }
            span.x += distance;
        }
    }
    return hit;
}

// The share of a light that people leave a point. `spread` is the light's radius over its distance. A ray from a person
// marches on through that person's own field, since it might start inside the capsules. `own` is their index, or NONE.
float past_people(GpuRoom room, uint present, uint own, vec3 origin, vec3 direction, float reach, float spread) {
    float clearance = 1.0;
    for (; present != 0u; present &= present - 1u) {
        Occupant occupant = occupant_of(room, uint(findLSB(present)));
        vec3 start = in_figure_space(occupant, origin), along = occupant.turn * direction;
        float margin = min(spread * length(start - 0.5 * (occupant.low + occupant.high)), 0.3);
        vec2 span = far_clip(occupant.low - margin, occupant.high + margin, start, along);
        span = vec2(max(span.x, 0.03), min(span.y, reach / occupant.stature));
        if (span.x >= span.y) continue;
        Figure figure = figure_of(room, occupant);
        if (occupant.index != own) clearance = min(clearance, past_figure(figure, WideningRay(start, along, span, spread)));
        for (uint step = 0u; occupant.index == own && step < MOST_FIGURE_STEPS && span.x < span.y && clearance > -1.0; step++) {
            float distance = figure_distance(figure, start + along * span.x);
            clearance = min(clearance, clearance_at(distance, spread * span.x));
            span.x += max(0.4 * distance, 0.025);
        }
    }
    return smoothstep(-1.0, 1.0, clearance);
}

struct PersonSurface {
    vec3 face_normal;
    vec3 normal;
    vec3 albedo;
};

PersonSurface person_surface(GpuRoom room, uint index, vec3 point) {
    Occupant occupant = occupant_of(room, index);
    Figure figure = figure_of(room, occupant);
    point = in_figure_space(occupant, point);
    FigureParts parts;
    vec3 face_normal = figure_normal(figure, point, parts), normal = face_normal, albedo = figure_albedo(figure, parts, point, normal);
    return PersonSurface(face_normal * occupant.turn, normal * occupant.turn, albedo);
}

// The share of a surface's ambient light that people leave it, from the field at three heights above it.
float openness_among_people(GpuRoom room, uint present, vec3 point, vec3 normal) {
    const vec3 HEIGHTS = vec3(0.03, 0.09, 0.2);
    float openness = 1.0;
    for (; present != 0u; present &= present - 1u) {
        Occupant occupant = occupant_of(room, uint(findLSB(present)));
        vec3 start = in_figure_space(occupant, point), up = occupant.turn * normal;
        if (distance(start, clamp(start, occupant.low, occupant.high)) > HEIGHTS.z) continue;
        Figure figure = figure_of(room, occupant);
        // The step in the field where the detail ends would draw rings.
        figure.detail = HEIGHTS.z;
        for (int tap = 0; tap < 3; tap++) openness *= mix(0.7, 1.0, clamp(figure_distance(figure, start + up * HEIGHTS[tap]) / HEIGHTS[tap], 0.0, 1.0));
    }
    return openness;
}

#endif
