#version 460
// Each pixel's motion vector, which takes the place of its normal. For TAA it is that of what dominates the pixel, and in a sample
// with AOVs that of the point seen.
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "render/layout/frame.glsl"
#define ARGS MotionArgs
#include "common/launch.glsl"
#include "interiors/interiors.glsl"
#include "render/frame.glsl"

TABLE(EarlierPoses, GpuEarlierPose);

// As `room_motion`, for a point outdoors.
vec3 vehicle_motion(ivec2 pixel, vec3 point_from_eye) {
    uint vehicle = Surfaces(frame.g_buffer.surfaces).at[pixel_index(pixel)].finish >> 16;
    if (vehicle == NO_VEHICLE) return vec3(0.0);
    GpuInstance now = record(GpuInstance, frame.world.instances, frame.first_vehicle + vehicle);
    GpuEarlierPose earlier = EarlierPoses(args.earlier_poses).at[vehicle];
    vec3 own = (point_from_eye - from_eye(now.origin)) * instance_axes(now);
    return earlier.origin - now.origin + (earlier.axis_x - now.axis_x) * own.x + (earlier.axis_z - now.axis_z) * own.z;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, frame.size, pixel)) return;
    PixelGeometry geometry = geometry_at(pixel);
    float distance = frame.aovs != Address(0u) ? Aovs(frame.aovs).at[pixel_index(pixel)].distance : imageLoad(half_images[frame.radiance_image], pixel).a;
    vec3 direction = pixel_ray(pixel), moved = vec3(0.0);
    bool is_inside = eye_room() != NONE;
    SeenPoint seen = frame.has_rooms != 0u && (is_inside || geometry.window != NONE) ? seen_at(pixel) : SeenPoint(-1.0, SEEN_SHELL);
    // Half precision tells only whether the room or its glass dominates.
    if (abs(distance - seen.distance) < 2e-3 * distance) {
        distance = seen.distance;
        if (seen.thing >= SEEN_PERSON) {
            RoomRay ray = unset_ray();
            if (is_inside) ray_from_inside(interior_eye_ray(pixel), ray);
            else ray = pixel_room_ray(pixel);
            if (args.has_tiers != 0u) ray = ray_in_last_bay(ray, pixel);
            moved = room_motion(ray, seen, is_inside || args.has_tiers == 0u || tiers_at(pixel)[TIER_TRACED] == 0.0 ? 1.0 : tiers_at(pixel)[TIER_TRACED], args.seconds_ago);
        }
    } else if (geometry.distance > 0.0 && abs(distance - geometry.distance) < 2e-3 * distance) {
        distance = geometry.distance;
        if (geometry.window == NONE) moved = vehicle_motion(pixel, pixel_point(pixel, distance));
    }
    vec3 before = pixel_start(pixel) + (distance > 0.0 ? direction * distance + moved + args.eye_moved : direction);
    vec2 motion = picture_point(args.previous_camera, before) - (vec2(pixel) + 0.5 + frame.jitter);
    imageStore(id_images[frame.g_buffer.normal_image], pixel, uvec4(packHalf2x16(clamp(motion, -BRIGHTEST, BRIGHTEST))));
}
