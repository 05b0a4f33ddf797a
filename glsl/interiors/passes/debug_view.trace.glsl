#version 460
// Replaces the tiers' light with a debug view of what each pixel's heaviest tier finds. `args` is the BASELINE_
// constant of the method that stands in for the parallax tier, or NONE.
#include "common/bindings.glsl"
#define ARGS uint
#include "common/launch.glsl"
#define COUNTS_STEPS
#include "interiors/baseline_sample.glsl"
#include "interiors/debug_colours.glsl"
#include "interiors/raster.glsl"
#include "interiors/room_rays.glsl"

// Of the first surface, clear or not.
RoomSample real_surface(ivec2 pixel, RoomRay ray, float liveliness) {
    bool is_rasterized = args == BASELINE_RASTER;
    PosedKind posed = is_rasterized ? rasterized_kind(ray.room) : posed_kind(ray.room, liveliness);
    Hit hit = is_rasterized ? rasterized_room_hit(pixel, LAYER_SOLID, ray.room, posed, ray.origin, ray.direction)
                            : trace_room(posed, ray.origin, ray.direction, ENDLESS, false);
    RoomSample seen = black_sample(ray.origin, -ray.direction);
    if (hit.distance < 0.0) return seen;
    RoomSurface surface = room_surface(posed, hit, ray.direction, footprint_in_room(ray, hit.distance), 0.0, false);
    Bsdf bsdf = surface.bsdf;
    bsdf.diffuse *= variation_of_material(ray.room, variation_of(posed.kind, surface.tag));
    seen.normal = bsdf.normal;
    seen.albedo = reflectance_of(bsdf);
    return seen;
}

RoomSample marched_surface(RoomRay ray, GpuRoomLight light) {
    GpuBake bake = bake_of(ray.room);
    if (args != NONE) {
        SheetHit hit = baseline_hit(args, ray);
        if (hit.distance >= 0.0) return read_sheet(baseline_of(ray.room), hit, ray, light, true);
    }
    FarHit hit = args == NONE ? far_hit(bake.far, ray.origin, ray.direction) : far_shell(bake.far, ray.origin, ray.direction);
    vec3 position = ray.origin + ray.direction * hit.distance;
    if (!hit.is_brick && hit.face == FAR_FRONT_WALL) return front_wall(bake, position, 0u);
    RoomSample seen = read_tile(bake, hit, position, footprint_in_room(ray, hit.distance), 0u, true);
    vary_sample(seen, variation_of_tile(ray.room, bake, hit, footprint_in_room(ray, hit.distance)));
    return seen;
}

void run(uint thread) {
    ivec2 pixel;
    if (!pixel_of(thread, interiors.size, pixel) || room_at_pixel(pixel) == NONE) return;
    RoomRay ray = ray_in_last_bay(pixel_room_ray(pixel), pixel);
    GpuRoomLight light = room_light_at(ray.bay);
    uint tier = heaviest_tier(tiers_at(pixel));
    bool marches = tier == TIER_PARALLAX && args != BASELINE_RASTER;
    RoomSample seen = black_sample(ray.origin, far_normal(far_box_exit(ray.size, ray.origin, ray.direction).face));
    if (marches) seen = marched_surface(ray, light);
    else if (tier == TIER_FLAT) seen.albedo = read_flat(bake_of(ray.room), CHANNEL_ALBEDO, ray.origin, ray.direction);
    else seen = real_surface(pixel, ray, tiers_at(pixel)[TIER_TRACED] * tiers_at(pixel)[TIER_TRACED]);
    float distance = seen_at(pixel).distance;
    vec3 colour = debug_colour(distance, world_direction(ray.room, seen.normal), seen.albedo + seen.head_on, marches ? float(march_steps) : -1.0);
    imageStore(half_images[interiors.view.tiers_image], pixel, vec4(colour, 0.0));
}
