// The traced tier: the eye's ray against the room's triangles.

#ifndef INTERIORS_TRACED
#define INTERIORS_TRACED

#include "interiors/placed_light.glsl"

void run(uint thread) {
    const uint LIST = IS_PLAIN ? LIST_PLAIN : TIER_TRACED;
    ivec2 pixel;
    if (!interior_pixel(LIST, thread, pixel)) return;
    packed_eye_pixel = pack_pixel(pixel);
    eye_ray = pixel_room_ray(eye_pixel);
    if (!IS_PLAIN) eye_ray = ray_in_last_bay(eye_ray, eye_pixel);
    eye_light = room_light_at(eye_ray.bay);
    // Squared, so that a mover is nearly at rest by the time that the bake, which shows the rest pose, fades
    // in.
    float weight = tiers_at(eye_pixel)[TIER_TRACED];
    PosedKind posed = IS_PLAIN ? at_rest(kind_of(eye_ray.room)) : posed_kind(eye_ray.room, weight * weight);
    SurfaceSeen first;
    LightSum light = follow_ray(posed, eye_ray.origin, eye_ray.direction, Tracing(has_feature(FEATURE_GLOSS) ? GLOSS_TRACED : GLOSS_NONE, false, false), first);
    reload_records(eye_ray);
    bool shows_beyond = !has_listed_mirror_ray && sees_through(eye_pixel, eye_ray, first.distance);
    vec3 radiance = store_tier(TIER_TRACED, eye_pixel, eye_ray, TierResult(light, first.distance, first.thing), shows_beyond);
    if (tiers_at(eye_pixel)[TIER_PARALLAX] > 0.0) radiance += imageLoad(half_images[interiors.view.tiers_image], eye_pixel).rgb;
    store_interior(eye_pixel, radiance);
    if (!has_listed_mirror_ray && has_feature(FEATURE_MIRROR_RAYS)) drop_mirror_ray(eye_pixel);
}

#endif
