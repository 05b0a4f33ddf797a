// Which pose a room is traced in.

#ifndef INTERIORS_POSED_KIND
#define INTERIORS_POSED_KIND

#include "interiors/layout/room.glsl"

// A kind of room at one moment of its animations.
struct PosedKind {
    GpuRoomKind kind;
    float seconds;    // negative for the rest pose, which is what is baked
    float liveliness; // from 1, where loops play in full, to 0, where each is held at its rest phase
    Address lods;     // meshes that stand in for the kind's own, or 0
};

PosedKind at_rest(GpuRoomKind kind) {
    return PosedKind(kind, -1.0, 1.0, Address(0u));
}

// Each placed room is ahead of the scene's clock by a time that follows from its id, and is 0 for id 0.
PosedKind in_motion(GpuRoomKind kind, uint room_id, float seconds, float liveliness) {
    const float SPREAD = 600.0; // seconds
    return PosedKind(kind, seconds + SPREAD * float((room_id * 2654435769u) >> 8) / 16777216.0, liveliness, Address(0u));
}

#endif
