// The parallax tier: where a ray meets a baked room. This file stands alone, so that it can be ported.
//
// Room space is in metres: x spans -W/2..W/2, y 0..H, and z runs from 0 at the front to -D.
// The room is a sparse brick map, which a ray crosses by DDA (Amanatides and Woo 1987). A grid of
// cells fills the room, and a cell with something in it has a brick: a tight box with 8 x 8 columns,
// each with a front and a rear depth.
// Colour lies in tiles of 8 x 8 texels, on the faces of the bricks and of the room.
// A face is named by its normal: 0 to 5 are +X, -X, +Y, -Y, +Z and -Z.
//
// The host declares `FarRoom` (vec3 size, uvec3 cells) and defines the four fetches below. A host
// that reaches the tables through its `FarRoom` defines FAR_FETCH to pass that on instead.

#ifndef INTERIORS_FAR
#define INTERIORS_FAR

#ifndef FAR_FETCH
#define FAR_FETCH(fetch, room, index) fetch(index)

// A cell's entry has a 5-bit count for each side: X, Y and Z of the low sides in the low 16 bits, and of the
// high sides in the high 16. In an empty cell, a count is the number of empty cells beyond that side. If bit
// 31 is set the cell has a brick, and a count is the gap from that side to the brick, in 32nds of the cell.
uint far_fetch_cell(uint index);
// For each run of 32 cells, x has a bit for each cell with a brick, and y counts the bricks of earlier runs.
uvec2 far_fetch_run(uint index);
// x, y: the box's low and high corner, a byte for each axis, in 255ths of the cell.
// z: the index of its depth map. w: its first tile << 9 | its main face << 6 | a bit for each face with a tile.
uvec4 far_fetch_brick(uint index);
// One column of a depth map, which is 64 bytes in row order. The column is solid from its low nibble (the
// rear) through its high nibble (the front), in sixteenths of the box. In an empty column, rear > front.
uint far_fetch_depths(uint index);
#endif

const uint FAR_OCCUPIED = 0x80000000u;
const uint FAR_IS_FURNITURE = 0x01000000u; // in a brick's x
const uint FAR_FRONT_WALL = 5u;            // the one face of the room that has no tiles
const int FAR_MAX_CELLS = 160;

struct FarHit {
    float distance; // metres along the ray; negative for a miss
    uint face;
    uint tile;
    vec2 uv;      // within the tile
    float metres; // the length of the tile's side
    bool is_brick;
    bool is_furniture;
};

vec3 far_reciprocal(vec3 direction) {
    return 1.0 / mix(direction, vec3(1e-8), lessThan(abs(direction), vec3(1e-8)));
}

float far_least(vec3 v) {
    return min(min(v.x, v.y), v.z);
}

// The distances at which a ray enters and leaves a box. It misses if the first is the greater.
vec2 far_clip(vec3 low, vec3 high, vec3 origin, vec3 direction) {
    vec3 reciprocal = far_reciprocal(direction);
    vec3 a = (low - origin) * reciprocal, b = (high - origin) * reciprocal;
    return vec2(-far_least(-min(a, b)), far_least(max(a, b)));
}

// Normalises a room-space point to 0..1 along each axis of the room's box.
vec3 far_share(vec3 size, vec3 point) {
    return point / size + vec3(0.5, 0.0, 1.0);
}

vec3 far_normal(uint face) {
    return vec3(equal(uvec3(face / 2u), uvec3(0, 1, 2))) * (face % 2u == 0u ? 1.0 : -1.0);
}

// The two coordinates that lie in a face.
vec2 far_across(uint face, vec3 v) {
    return face < 2u ? v.zy : face < 4u ? v.xz : v.xy;
}

// Where a ray from inside leaves the bare box. It fills in the distance and the face.
FarHit far_box_exit(vec3 size, vec3 origin, vec3 direction) {
    vec3 reciprocal = far_reciprocal(direction), forwards = step(0.0, reciprocal);
    vec3 distances = max((size * (forwards - vec3(0.5, 0.0, 1.0)) - origin) * reciprocal, 0.0);
    float distance = far_least(distances);
    float face = distance == distances.z ? 4.0 + forwards.z : distance == distances.x ? forwards.x : 2.0 + forwards.y;
    return FarHit(distance, uint(face), 0u, vec2(0.0), 0.0, false, false);
}

// As `far_box_exit`, and also finds the shell's tile. The shell's tiles come first in the atlas, by face and
// row, one for each cell. Floor and ceiling are seen at a slant, so their tiles are two cells deep.
FarHit far_shell(FarRoom room, vec3 origin, vec3 direction) {
    FarHit hit = far_box_exit(room.size, origin, direction);
    vec3 cells = vec3(room.cells);
    vec2 wall = cells.zy, level = vec2(cells.x, ceil(0.5 * cells.z));
    vec2 tiles = hit.face < 2u ? wall : hit.face < 4u ? level : cells.xy;
    float face = float(hit.face), first = min(face, 2.0) * wall.x * wall.y + clamp(face - 2.0, 0.0, 2.0) * level.x * level.y;
    vec2 at = clamp(far_across(hit.face, far_share(room.size, origin + direction * hit.distance)), 0.0, 0.99999) * tiles;
    hit.tile = uint(first + floor(at.y) * tiles.x + floor(at.x));
    hit.uv = fract(at);
    hit.metres = room.size.x / cells.x;
    return hit;
}

vec3 far_corner(uint bytes) {
    return vec3(uvec3(bytes, bytes >> 8, bytes >> 16) & 255u) * (1.0 / 255.0);
}

// A 2D DDA over a brick's columns. The ray is at `start` + distance * `velocity`, in cells from the cell's
// low corner, and `pace` is 1 / `velocity`. Returns the distance, or -1, and the axis of the hit.
float far_enter_brick(FarRoom room, uvec4 brick, vec3 start, vec3 velocity, vec3 pace, float reach, out uint axis) {
    vec3 low = far_corner(brick.x) - start, size = far_corner(brick.y) - far_corner(brick.x);
    vec3 forwards = step(0.0, pace);
    vec3 entries = (low + size * (1.0 - forwards)) * pace, crossings = size * abs(pace);
    float from = max(-far_least(-entries), 0.0), end = min(far_least((low + size * forwards) * pace), reach);
    axis = from == entries.x ? 0u : from == entries.y ? 1u : 2u;
    if (from > end) return -1.0;

    vec2 column = clamp(floor((velocity.xy * from - low.xy) / size.xy * 8.0), 0.0, 7.0);
    vec2 next = (low.xy + size.xy * (column + forwards.xy) / 8.0) * pace.xy;
    int index = int(column.y * 8.0 + column.x);
    ivec2 strides = ivec2(forwards.xy * vec2(2.0, 16.0)) - ivec2(1, 8);
    float at_rear = low.z * pace.z, per_level = size.z * pace.z / 16.0;
    for (int taken = 0; taken < 15; taken++) {
        uint pair = FAR_FETCH(far_fetch_depths, room, brick.z * 64u + uint(index & 63));
        vec2 solid = at_rear + per_level * vec2(pair & 15u, (pair >> 4) + 1u);
        if (pace.z < 0.0) solid = solid.yx;
        // Testing the overlap of two ranges, and not a point, lets nothing thin slip through.
        float to = min(min(next.x, next.y), end), distance = max(from, solid.x);
        if (distance <= min(to, solid.y)) {
            if (solid.x > from + 1e-5) axis = 2u;
            return distance;
        }
        if (to >= end - 1e-5) break;
        from = to;
        axis = uint(next.y < next.x);
        index += axis == 0u ? strides.x : strides.y;
        next += axis == 0u ? vec2(crossings.x / 8.0, 0.0) : vec2(0.0, crossings.y / 8.0);
    }
    return -1.0;
}

vec3 far_counts(uint bits) {
    return vec3(uvec3(bits) & uvec3(31u, 31u << 5, 31u << 10)) * vec3(1.0, 1.0 / 32.0, 1.0 / 1024.0);
}

// The first brick that a ray from inside meets within `reach` metres, which must end inside the room.
FarHit far_march(FarRoom room, vec3 origin, vec3 direction, float reach) {
    vec3 cells = vec3(room.cells), cell_metres = room.size / cells;
    vec3 start = clamp(far_share(room.size, origin) * cells, vec3(1e-3), cells - 1e-3);
    vec3 velocity = direction / cell_metres, pace = far_reciprocal(velocity), to_side = (step(0.0, pace) - start) * pace;
    // The nudge carries a point on a cell's side into the cell ahead.
    start += 1e-4 * sign(pace);
    uint last = room.cells.x * room.cells.y * room.cells.z - 1u;
    uint swapped = (pace.x > 0.0 ? 0x001F001Fu : 0u) | (pace.y > 0.0 ? 0x03E003E0u : 0u) | (pace.z > 0.0 ? 0x7C007C00u : 0u);

    float travelled = 0.0, distance = -1.0, end = reach - 1e-3;
    int taken = 0;
    vec3 cell;
    uvec4 brick;
    uint axis;
    // Two loops, so that the threads of a group each find a box and then all walk their columns together.
    do {
        uint index;
        bool meets_box;
        do {
            cell = floor(start + velocity * travelled);
            index = min(uint((cell.z * cells.y + cell.y) * cells.x + cell.x), last);
            uint entry = FAR_FETCH(far_fetch_cell, room, index);
            // Swaps the counts so that the sides ahead of the ray are in the low half, and those behind it in
            // the high half.
            uint sides = (entry << 16 | entry >> 16) & swapped | entry & ~swapped;
            vec3 exits = to_side + cell * pace, ahead = far_counts(sides) * abs(pace);
            vec3 entries = exits + (far_counts(sides >> 16) / 32.0 - 1.0) * abs(pace);
            bool is_occupied = entry >= FAR_OCCUPIED;
            meets_box = is_occupied && -far_least(-entries) <= far_least(exits - ahead / 32.0);
            travelled = far_least(exits + ahead * float(!is_occupied));
        } while (++taken < FAR_MAX_CELLS && travelled < end && !meets_box);
        if (!meets_box) break;
        uvec2 run = FAR_FETCH(far_fetch_run, room, index / 32u);
        brick = FAR_FETCH(far_fetch_brick, room, run.y + uint(bitCount(run.x & ~(0xFFFFFFFFu << index % 32u))));
        distance = far_enter_brick(room, brick, start - cell, velocity, pace, reach, axis);
    } while (distance < 0.0 && taken < FAR_MAX_CELLS && travelled < end);
    if (distance < 0.0) return FarHit(-1.0, 0u, 0u, vec2(0.0), 0.0, false, false);

    uint face = 2u * axis + uint((axis == 0u ? pace.x : axis == 1u ? pace.y : pace.z) > 0.0);
    if ((brick.w >> face & 1u) == 0u) face = brick.w >> 6 & 7u;
    vec3 low = far_corner(brick.x), size = far_corner(brick.y) - low;
    vec2 sides = far_across(face, size * cell_metres);
    return FarHit(distance, face, (brick.w >> 9) + uint(bitCount(brick.w & ((1u << face) - 1u))),
                  far_across(face, (start - cell + velocity * distance - low) / size), max(sides.x, sides.y), true,
                  (brick.x & FAR_IS_FURNITURE) != 0u);
}

// Where a bilinear sampler should read a tile, and how much of the result comes from the coarse
// atlas, which has 2 x 2 texels a tile. No read reaches into another tile.
struct FarTexel {
    vec2 fine;
    vec2 coarse;
    float coarseness;
};

// An atlas holds `tiles.x` columns of `tiles.y` tiles, which is a power of two. `width` is the ray's
// footprint in metres.
FarTexel far_texel(FarHit hit, uvec2 tiles, float width) {
    const float LEAST_BLUR = 0.5;
    float blur = width * 8.0 / hit.metres; // in fine texels
    vec2 corner = vec2(hit.tile >> findLSB(tiles.y), hit.tile & (tiles.y - 1u));
    vec2 edge = round(hit.uv * 8.0);
    // A box filter as wide as the footprint: full bilinear filtering would blur a second time.
    vec2 fine = edge + clamp((hit.uv * 8.0 - edge) / clamp(blur, LEAST_BLUR, 1.0), -0.5, 0.5);
    float slack = 0.25 * clamp(2.0 - blur / 8.0, 0.0, 1.0);
    return FarTexel((corner + clamp(fine, 0.5, 7.5) / 8.0) / vec2(tiles),
                    (corner + clamp(hit.uv, 0.5 - slack, 0.5 + slack)) / vec2(tiles), clamp((blur - 2.5) / 4.0, 0.0, 1.0));
}

#endif
