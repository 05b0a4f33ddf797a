#version 460
// Lists the rays that go outdoors, by kind, so that those which run together are alike.
#extension GL_KHR_shader_subgroup_ballot : require
#define BY_REFERENCE
#include "common/bindings.glsl"
#include "common/launch.glsl"
#include "render/glossy_rays.glsl"
#include "interiors/interiors.glsl"

// The packed direction of a texel's mirror ray, or NONE.
uint mirror_ray(ivec2 pixel, PixelGeometry geometry, vec3 face) {
    if (frame.has_reflections == 0u || (geometry.window != NONE && frame.has_rooms == 0u)) return NONE;
    vec3 normal = face, direction = pixel_ray(pixel);
    if (geometry.window == NONE) {
        Material material = stored_material(pixel);
        if (traced_share(material.roughness) == 0.0) return NONE;
        normal = material.normal;
    } else {
        normal = glass_normal(meet_window(geometry.window, pixel_start(pixel), direction, geometry.distance, face));
    }
    return min(pack_direction(mirror_direction(direction, normal, face)), NONE - 1u);
}

// The packed normal of the bars or curtains within a texel or so, or NONE. The margin keeps a thin bar's rays from
// coming and going.
uint cover_normal(ivec2 pixel, PixelGeometry geometry) {
    RoomRay ray = enter_window(geometry.window, pixel_point(pixel, geometry.distance), pixel_ray(pixel));
    float width = 2.0 * float(frame.ray_spacing) * pixel_metres(geometry.distance);
    WindowLayers layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, width);
    if (layers.frame.coverage + layers.curtain.coverage == 0.0) return NONE;
    return min(pack_direction(tilted_normal(ray.room, ray.window, unpack_direction(geometry.normal), layers.frame.bar_slope)), NONE - 1u);
}

uvec2 band_size() {
    return uvec2(ray_buffer_size().x, frame.rays.band.texel_rows.y);
}

// Starts a texel of the ray buffer, and returns which rays it sends.
bvec4 start_texel(ivec2 texel, out bool is_glass) {
    is_glass = false;
    if (any(greaterThanEqual(uvec2(texel.x, uint(texel.y) - frame.rays.band.texel_rows.x), band_size()))) return bvec4(false);
    ivec2 pixel = ray_pixel(texel);
    PixelGeometry geometry = geometry_at(pixel);
    is_glass = geometry.window != NONE;
    uint cover = is_glass && frame.has_rooms != 0u && own_ambient_share(geometry.distance) > 0.0 ? cover_normal(pixel, geometry) : NONE;
    bool is_covered = cover != NONE;
    store_ray_geometry(texel, geometry, is_covered);
    bool is_surface = geometry.distance > 0.0;
    vec3 face = unpack_direction(geometry.normal);
    uint mirror = is_surface && sends_mirror_ray(texel) ? mirror_ray(pixel, geometry, face) : NONE;
    RayTexels(frame.rays.texels).at[ray_texel_index(texel)] = GpuRayTexel(is_covered ? cover : 0u, -1.0, NONE, NONE, mirror, 0u, NONE, 0u);
    bvec4 sends;
    // Bare glass shows no shadow.
    bool is_bare = is_glass && !is_covered && own_ambient_share(geometry.distance) > 0.0;
    sends[RAYS_SHADOW] = is_surface && !is_bare && (faces_sun(face) || has_lamps_near(frame.eye + pixel_point(pixel, geometry.distance)));
    sends[RAYS_AMBIENT] = is_surface && (!is_glass || is_covered) && sends_ambient_ray(texel);
    sends[RAYS_MIRROR] = mirror != NONE && sends_ambient_ray(texel);
    sends[RAYS_MIRROR_ALONE] = mirror != NONE && !sends_ambient_ray(texel);
    return sends;
}

// A thread has a texel in each of eight tiles, so that 32 threads list a block of 16 x 16 in one piece.
// Pieces come in no order, and larger ones leave fewer subgroups with rays from two distant places.
const int TILES = 8;

ivec2 texel_in_tile(ivec2 first, int tile) {
    return first + ivec2(8, 4) * ivec2(tile % 2, tile / 2);
}

// `wanted` has a bit for each tile.
void list_rays(uint list, ivec2 first, uint wanted) {
    uint count = 0u, place = 0u;
    for (int tile = 0; tile < TILES; tile++) count += subgroupBallotBitCount(subgroupBallot((wanted >> tile & 1u) != 0u));
    if (count == 0u) return;
    if (subgroupElect()) place = atomicAdd(MutableUints(frame.rays.list_counts).at[list], count);
    place = subgroupBroadcastFirst(place);
    for (int tile = 0; tile < TILES; tile++) {
        bool is_wanted = (wanted >> tile & 1u) != 0u;
        uvec4 members = subgroupBallot(is_wanted);
        uint slot = ray_list_slot(list, place + subgroupBallotExclusiveBitCount(members));
        if (is_wanted) MutableUints(frame.rays.lists[list % RAYS_FROM_GLASS]).at[slot] = pack_pixel(ray_pixel(texel_in_tile(first, tile)));
        place += subgroupBallotBitCount(members);
    }
}

void run(uint thread) {
    ivec2 first;
    if (!pixel_of(thread, (band_size() + uvec2(15u, 31u)) / uvec2(16u, 32u) * 8u, first)) return;
    first += (first & ivec2(~7, ~3)) * ivec2(1, 3) + ivec2(0, frame.rays.band.texel_rows.x);
    uvec4 wanted = uvec4(0u);
    uint glass = 0u;
    for (int tile = 0; tile < TILES; tile++) {
        bool is_glass;
        wanted |= uvec4(start_texel(texel_in_tile(first, tile), is_glass)) << tile;
        glass |= uint(is_glass) << tile;
    }
    for (uint list = 0u; list < RAY_LISTS; list++) {
        uint share = list < RAYS_FROM_GLASS ? ~glass : glass * frame.has_rooms;
        list_rays(list, first, wanted[list % RAYS_FROM_GLASS] & share);
    }
}
