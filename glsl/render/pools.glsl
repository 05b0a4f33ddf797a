// The pools of light that rooms' lamps throw outdoors through their windows.

#ifndef RENDER_POOLS
#define RENDER_POOLS

#include "render/outdoor_trace.glsl"
#include "interiors/interiors.glsl"

TABLE(Pools, GpuPool);

// The share of lamps' direct light that is drawn as pools at a point. They exist only near the camera.
float pooled_near(vec3 position) {
    const float FADE_METRES = 10.0;
    return frame.pools.cells.x == 0u ? 0.0 : smoothstep(0.0, FADE_METRES, metres_in_detail(position));
}

// The share for a window with this middle, from this many metres away.
float pooled_within(vec3 middle, float metres) {
    bool is_listed = middle.y <= frame.pools.top && distance(middle.xz, frame.district.centre) < frame.district.radius;
    return is_listed ? 1.0 - smoothstep(0.6, 1.0, metres / max(frame.pools.reach, 1.0)) : 0.0;
}

float pooled_from(uint index, float metres) {
    GpuWindow window = window_at(index);
    GpuRoom room = room_at(window.room);
    return kind_of(room).lamp_count > MOST_POOLED_LAMPS ? 0.0 : pooled_within(world_position(room, window.centre), metres);
}

// The range of `entries` for the cell that holds a point.
uvec2 pools_near(vec3 position) {
    PoolGrid grid = frame.pools;
    vec3 cell = floor((position - grid.corner) / grid.cell_size);
    if (grid.cells.x == 0u || any(lessThan(cell, vec3(0.0))) || any(greaterThanEqual(cell, vec3(grid.cells)))) return uvec2(0u);
    uint index = (uint(cell.z) * grid.cells.y + uint(cell.y)) * grid.cells.x + uint(cell.x);
    return uvec2(Uints(grid.starts).at[index], Uints(grid.starts).at[index + 1u]);
}

// The way from a point outdoors to a lamp in a room.
struct PoolPath {
    vec3 lux; // on a surface that faces the lamp, past the window's layers but with no other shadows
    ShadowRay outdoors;
    uint room;
    vec3 origin; // of the part in the room, in its space, as are the next two
    vec3 direction;
    float reach;
};

// Where the way from a point to a pool's lamp crosses the glass.
struct Crossing {
    uint pool;
    vec3 direction;
    float to_glass; // metres, as is the next
    float to_lamp;
    float cosine;   // to the glass's normal
};

// False if the point is not in the pool. The way goes to the point of the lamp's disc at `u`.
bool is_in_pool(uint entry, vec3 position, vec3 face, vec2 u, out Crossing crossing) {
    Pools pools = Pools(frame.pools.pools);
    uint index = Uints(frame.pools.entries).at[entry];
    vec3 offset = pools.at[index].apex - position, to_centre = pools.at[index].centre - position;
    vec2 normal = pools.at[index].normal;
    float distance = length(offset);
    vec3 direction = offset / distance;
    if (u != vec2(0.0)) direction = normalize(basis_around(direction) * vec3(point_on_disc(u) * pools.at[index].lamp.radius, distance));
    float cosine = -dot(direction.xz, normal), to_glass = -dot(to_centre.xz, normal) / cosine;
    vec3 off_centre = direction * to_glass - to_centre;
    vec2 beyond = vec2(length(off_centre.xz), abs(off_centre.y)) - pools.at[index].half_size;
    crossing = Crossing(index, direction, to_glass, distance, cosine);
    return cosine > 0.02 && to_glass > 0.0 && to_glass < frame.pools.reach && max(beyond.x, beyond.y) < 0.0 && dot(direction, face) > 0.0
        && lamp_level(pools.at[index].hours, frame.hour) > 0.0;
}

// The share of a pool's lamp that a point sees through the glass, taking the lamp for a square of the same spread. The way
// goes to the middle of that part.
float share_in_pool(uint entry, vec3 position, vec3 face, out Crossing crossing) {
    Pools pools = Pools(frame.pools.pools);
    uint index = Uints(frame.pools.entries).at[entry];
    vec3 offset = pools.at[index].apex - position, to_centre = pools.at[index].centre - position;
    vec2 normal = pools.at[index].normal, half_size = pools.at[index].half_size;
    vec3 right = vec3(normal.y, 0.0, -normal.x);
    float distance = length(offset), depth = -dot(to_centre.xz, normal), of_way = depth / -dot(offset.xz, normal);
    if (depth <= 0.0 || of_way <= 0.0 || depth < 0.02 * of_way * distance) return 0.0;
    vec3 off_centre = offset * of_way - to_centre;
    vec2 middle = vec2(dot(off_centre, right), off_centre.y);
    // Half the side of the lamp's image on the glass, which a slant stretches.
    vec2 reach = 0.87 * pools.at[index].lamp.radius * of_way * sqrt(1.0 + pow(abs(vec2(dot(offset, right), offset.y)) * of_way / depth, vec2(2.0))) + 1e-3;
    vec2 low = max(middle - reach, -half_size), high = min(middle + reach, half_size), shares = max(high - low, 0.0) / (2.0 * reach);
    vec3 way = to_centre + 0.5 * (right * (low.x + high.x) + vec3(0.0, low.y + high.y, 0.0));
    float to_glass = length(way);
    crossing = Crossing(index, way / to_glass, to_glass, distance, depth / to_glass);
    bool is_lit = to_glass < frame.pools.reach && dot(way, face) > 0.0 && lamp_level(pools.at[index].hours, frame.hour) > 0.0;
    return is_lit ? shares.x * shares.y : 0.0;
}

// `width` is the metres that the point stands for. If the lamp's disc `is_sampled`, it does not blur the bars.
PoolPath pool_path(Crossing crossing, vec3 position, float width, bool is_sampled) {
    Pools pools = Pools(frame.pools.pools);
    uint index = crossing.pool;
    vec3 direction = crossing.direction;
    float to_glass = crossing.to_glass, cosine = crossing.cosine;
    GpuLight lamp = pools.at[index].lamp;
    RoomRay ray = enter_window(pools.at[index].window, from_eye(position + direction * to_glass), direction);
    // The point's own width shrinks towards the lamp.
    width = mix(width, is_sampled ? 0.0 : 1.6 * lamp.radius, to_glass / crossing.to_lamp);
    WindowLayers layers = window_layers(ray.window, ray.room.scale, ray.on_pane, ray.direction, width);
    vec3 lux = light_at(lamp, ray.on_pane - ray.direction * to_glass / ray.room.scale).lux * room_lamps(ray.room) * ray.room.tint;
    lux *= window_transparency(layers, glass_reflectance(cosine, layers.frame.coating, 0.0)) * pooled_within(pools.at[index].centre, to_glass);
    // The ray outdoors ends short of glass that is not quite flat.
    return PoolPath(lux, ShadowRay(position, direction, to_glass - GLASS_CLEARANCE / cosine, false), ray.window.room, ray.origin, ray.direction,
                    reach_to_lamp(lamp, length(lamp.position - ray.origin)));
}

// The share of the light that gets past the furniture and all that stands outdoors.
vec3 pool_transmittance(PoolPath path) {
    vec3 share = transmittance(at_rest(kind_of(room_at(path.room))), path.origin, path.direction, path.reach);
    return share == vec3(0.0) ? share : share * outdoor_visibility(path.outdoors, WITH_VEHICLES);
}

#endif
