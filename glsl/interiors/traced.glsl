// The traced tier: the eye's ray against the room's triangles.

#ifndef INTERIORS_TRACED
#define INTERIORS_TRACED

#include "interiors/placed_light.glsl"

void run(uint thread) {
    const uint LIST = IS_PLAIN ? LIST_PLAIN : TIER_TRACED;
    if (!interior_pixel(LIST, thread, eye_pixel)) return;
    reload_after_rays();
    // Squared, so that a mover is nearly at rest by the time that the bake, which shows the rest pose, fades
    // in.
    float liveliness = eye_light.tiers[TIER_TRACED] * eye_light.tiers[TIER_TRACED];
    PosedKind posed = IS_PLAIN ? at_rest(kind_of(eye_ray.room)) : posed_kind(eye_ray.room, liveliness);
    SurfaceSeen first;
    mirror_ray.share = 0u;
    LightSum light = follow_ray(posed, eye_ray.origin, eye_ray.direction, Tracing(has_feature(FEATURE_GLOSS) ? GLOSS_TRACED : GLOSS_NONE, false, false), first);
    add_interior(LIST, thread, store_tier(TIER_TRACED, eye_pixel, eye_ray, eye_light, TierResult(light, first.distance, first.is_furniture)));
    if (mirror_ray.share == 0u || sees_through(eye_pixel, eye_ray, first.distance)) return;
    mirror_ray.share = pack_colour(unpack_colour(mirror_ray.share) * eye_ray.room.tint * eye_light.tiers[TIER_TRACED]);
    list_mirror_ray(eye_pixel, mirror_ray);
}

#endif
