// The traced tier: the eye's ray against the room's triangles.

#ifndef INTERIORS_TRACED
#define INTERIORS_TRACED

#include "interiors/placed_light.glsl"

void run(uint thread) {
    const uint LIST = IS_PLAIN ? LIST_PLAIN : TIER_TRACED;
    if (thread >= interior_list_length(LIST)) return;
    eye_entry = list_entry(LIST, thread);
    eye_ray = pixel_room_ray(eye_pixel);
    if (!IS_PLAIN) eye_ray = ray_in_last_bay(eye_ray, eye_pixel);
    eye_light = light_along(eye_ray);
    // Squared, so that a mover is nearly at rest by the time that the bake, which shows the rest pose, fades
    // in.
    float weight = tiers_at(eye_pixel)[TIER_TRACED];
    PosedKind posed = IS_PLAIN ? at_rest(kind_of(eye_ray.room)) : posed_kind(eye_ray.room, weight * weight);
    SurfaceSeen first;
    LightSum light = follow_ray(posed, eye_ray.origin, eye_ray.direction, Tracing(has_feature(FEATURE_GLOSS) ? GLOSS_TRACED : GLOSS_NONE, false, false), first);
    reload_records(eye_ray);
    bool shows_beyond = !has_listed_mirror_ray && sees_through(eye_pixel, eye_ray, first.distance);
    add_interior(eye_entry, store_tier(TIER_TRACED, eye_pixel, eye_ray, TierResult(light, first.distance, first.is_furniture), shows_beyond));
}

#endif
