// The pose of a placed room's moving parts as the clock runs.

#ifndef INTERIORS_ANIMATION
#define INTERIORS_ANIMATION

#include "interiors/constants.glsl"
#include "interiors/posed_kind.glsl"

PosedKind posed_kind(GpuRoom room, float liveliness) {
    return has_feature(FEATURE_MOTION) ? in_motion(kind_of(room), room.id, interiors.seconds, liveliness) : at_rest(kind_of(room));
}

#endif
