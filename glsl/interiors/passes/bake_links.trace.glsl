#version 460
// Finds each surfel's direct light and its links, which are the surfels that its cosine-weighted rays hit.
// Area lights are sampled both by area and by those rays, and the two are combined by multiple importance
// sampling with the balance heuristic (Veach 1997).
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "interiors/bake_job.glsl"
#include "interiors/room_surface.glsl"

const uint BATCH_FRONT_SAMPLES = 4;
const uint BATCH_EMITTER_SAMPLES = 2;

// The balance heuristic's denominator: the samples per steradian that both strategies together are expected
// to take.
float sample_density(float cosine, float source_density, uint batch_source_samples) {
    return float(SURFEL_LINKS) * cosine / PI + float(BATCHES * batch_source_samples) * source_density;
}

void add_daylight(inout DirectLight direct, vec3 origin, vec3 normal, vec3 direction) {
    if (direction.z < 1e-4) return;
    float distance = -origin.z / direction.z, cosine = dot(normal, direction);
    float density = distance * distance / (direction.z * job.kind.size.x * job.kind.size.y);
    float lux = cosine / sample_density(cosine, density, BATCH_FRONT_SAMPLES);
    if (direction.y > 0.0) direct.sky += lux;
    else direct.ground += lux;
}

void add_emission(inout DirectLight direct, vec3 lux, bool is_screen) {
    if (is_screen) direct.screens += lux;
    else direct.baked_lamps += lux;
}

uint trace_link(inout DirectLight direct, vec3 origin, vec3 normal, vec3 direction) {
    Hit hit = nearest_hit(room_space(job.kind), origin, direction, ENDLESS);
    if (hit.distance < 0.0) {
        add_daylight(direct, origin, normal, direction);
        return LINK_OUTSIDE;
    }
    GpuTriangle triangle = room_triangle(job.kind, hit);
    vec3 face = unpack_direction(triangle.normal);
    if ((triangle.tag & TAG_EMITS) != 0u) {
        float cosine = dot(normal, direction);
        float density = emitter_density(job.kind, triangle.tag, hit.distance, abs(dot(face, direction)));
        vec3 lux = room_surface(at_rest(job.kind), hit, direction, 0.0).emission * cosine / sample_density(cosine, density, BATCH_EMITTER_SAMPLES);
        add_emission(direct, lux, (triangle.tag & TAG_SCREEN) != 0u);
    }
    return Uints(job.slot_surfels).at[slot_of(origin + direction * hit.distance, faceforward(face, direction, face))];
}

// Direct sunlight in lux for each lux on the front, averaged over the surfel and over directions near
// `sun_term`'s.
float direct_sun(Surfel surfel, uint sun_term) {
    float sum = 0.0;
    for (uint index = 0u; index < SURFEL_POINTS; index++) {
        SurfacePoint point = SurfacePoints(job.points).at[surfel.points[index]];
        vec2 place = vec2(sun_term % SUN_AZIMUTHS, sun_term / SUN_AZIMUTHS) + 0.3 * (sobol(index, surfel.slot) - 0.5);
        vec2 angles = FIRST_SUN_ANGLES + place * SUN_ANGLE_STEPS;
        vec3 to_sun = vec3(sin(angles.x) * cos(angles.y), sin(angles.y), cos(angles.x) * cos(angles.y));
        vec3 on_front = point.position - to_sun * (point.position.z / to_sun.z);
        float cosine = dot(unpack_direction(point.normal), to_sun);
        if (cosine <= 0.0 || abs(on_front.x) > 0.5 * job.kind.size.x || on_front.y > job.kind.size.y) continue;
        if (!is_blocked(room_space(job.kind), point.position, to_sun, ENDLESS)) sum += cosine / to_sun.z;
    }
    return sum / float(SURFEL_POINTS);
}

void run(uint thread) {
    // Neighbouring threads take the same batch of neighbouring surfels, so their rays stay together.
    uint index = thread % job.surfel_count, batch = thread / job.surfel_count;
    Surfel surfel = Surfels(job.surfels).at[index];
    SurfacePoint point = SurfacePoints(job.points).at[Surfels(job.surfels).at[index].points[batch % SURFEL_POINTS]];
    vec3 origin = point.position, normal = unpack_direction(point.normal);
    uint scramble = hash(surfel.slot);
    DirectLight direct = DirectLight(0.0, 0.0, vec3(0.0), vec3(0.0), vec3(0.0), 0.0);

    for (uint link = batch * BATCH_LINKS; link < (batch + 1u) * BATCH_LINKS; link++) {
        vec3 direction = cosine_direction(normal, sobol(link, scramble));
        MutableUints(job.links).at[link * job.surfel_count + index] = trace_link(direct, origin, normal, direction);
    }
    for (uint each = batch * BATCH_FRONT_SAMPLES; each < (batch + 1u) * BATCH_FRONT_SAMPLES; each++) {
        vec3 direction = normalize(point_on_front(sobol(each, scramble + 2u)) - origin + vec3(0.0, 0.0, 1e-6));
        if (dot(direction, normal) > 0.0 && !is_blocked(room_space(job.kind), origin, direction, ENDLESS)) {
            add_daylight(direct, origin, normal, direction);
        }
    }
    uint state = hash(scramble, batch);
    for (uint each = 0u; each < BATCH_EMITTER_SAMPLES && job.kind.emitter_count > 0u; each++) {
        float choice = (float(batch * BATCH_EMITTER_SAMPLES + each) + random(state)) / float(BATCHES * BATCH_EMITTER_SAMPLES);
        EmitterSample found = sample_emitters(at_rest(job.kind), origin, normal, choice, random2(state));
        add_emission(direct, found.lux_per_steradian / sample_density(found.cosine, found.density, BATCH_EMITTER_SAMPLES), found.is_screen);
    }
    // Several batches start from the same point, and they divide the lamps between them.
    for (uint lamp = batch / SURFEL_POINTS; lamp < job.kind.lamp_count; lamp += BATCHES / SURFEL_POINTS) {
        vec3 lux = lamp_irradiance(at_rest(job.kind), lamp, origin, normal) / float(SURFEL_POINTS);
        if (lamp < TRACED_LAMPS) direct.traced_lamps += lux;
        else direct.baked_lamps += lux;
    }
    if (batch < SUN_TERMS) direct.sun = direct_sun(surfel, batch);
    DirectLights(job.direct).at[thread] = direct;
}
