// Which windows get rays in this frame. Under a budget, those that are small on screen share theirs, and the others wait
// their turn by their size and by how far the sun has moved.

#ifndef INTERIORS_RELIGHTING
#define INTERIORS_RELIGHTING

#include "interiors/aperture.glsl"
#include "interiors/hand_over.glsl"
#include "interiors/pixels.glsl"

// Windows share rays only within an aligned run of this many ids, which mostly lie on one building.
const uint SHARING_RUN = 64;
// Pixels per metre under which they do, and the least pixels across a cell of windows that share.
const float SHARES_BELOW = 4.0;
const float CELL_PIXELS = 16.0;

float on_screen(uint window) {
    return interiors.camera.focal_pixels / interior_spread(length(interior_from_eye(room_at(window_at(window).room).position)));
}

// The same for windows that face one way from one cell. Light changes most with height, so a cell is half as high as wide.
ivec4 sharing_cell(uint index, float metres) {
    GpuWindow window = window_at(index);
    GpuRoom room = room_at(window.room);
    vec3 normal = world_direction(room, window.normal);
    return ivec4(floor(world_position(room, window.centre) / (metres * vec3(1.0, 0.5, 1.0))), dot(round(4.0 * normal.xz), vec2(1.0, 16.0)));
}

// The window whose rays light this one.
struct Leader {
    uint window;
    uint members; // of its cell; 0 if the window is too large to share
};

// `GpuWindowLight.sharing` keeps the last answer: the leader's place in the run, the members, and the cell's level, a byte each.
Leader leader_of(uint index) {
    uint first = index - index % SHARING_RUN, end = min(first + SHARING_RUN, interiors.tables.window_count), used = first;
    if (interiors.host.relight_budget == 0u) return Leader(index, 0u);
    // All of a run must agree on the size of its cells.
    while (window_at(used).room == NONE) used++;
    float size = on_screen(used);
    if (size >= SHARES_BELOW || on_screen(index) >= 2.0 * SHARES_BELOW) return Leader(index, 0u);
    uint level = uint(min(ceil(log2(CELL_PIXELS / size)), 7.0));
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    uint known = lights.at[index].sharing;
    if (known >> 16 != level || interiors.epoch - (lights.at[index].epoch >> 2) << 2 >= OLDEST_LIGHT << 2) {
        ivec4 cell = sharing_cell(index, exp2(float(level)));
        known = level << 16;
        for (uint other = end; other-- > used;) {
            bool shares = other == index || (window_at(other).room != NONE && sharing_cell(other, exp2(float(level))) == cell);
            if (shares) known = (known & ~0xFFu) + 0x100u + other - first;
        }
        lights.at[index].sharing = known;
    }
    uint leader = first + (known & 0xFFu);
    // Where a run lies partly near the eye, a leader may be too large to share.
    return on_screen(leader) >= 2.0 * SHARES_BELOW ? Leader(index, 0u) : Leader(leader, known >> 8 & 0xFFu);
}

// What a record's `epoch` is once it is up to date.
uint fresh_epoch(Leader leader) {
    // Inside the circle the host's rays meet finer geometry, such as awnings and trees.
    vec3 circle = interiors.host.relight_circle;
    bool is_in_circle = distance(room_at(window_at(leader.window).room).position.xz, circle.xy) < circle.z;
    return interiors.epoch << 2 | (is_in_circle ? LIT_IN_CIRCLE : 0u) | (leader.members > 1u ? LIT_SHARED : 0u);
}

// In epochs. A window that is lit in the wrong way counts as some degrees old.
uint light_age(uint epoch, uint fresh) {
    return max((fresh & ~3u) - (epoch & ~3u) >> 2, ((fresh ^ epoch) & 3u) != 0u ? 4u * EPOCHS_PER_DEGREE : 0u);
}

// The last level is for those that cannot wait.
uint urgency_of(Leader leader, uint age) {
    if (age >= OLDEST_LIGHT || interiors.host.relight_budget == 0u) return URGENCIES - 1u;
    return min(uint(2.0 * log2(float(age) * max(on_screen(leader.window) / SHARES_BELOW, 1.0))), URGENCIES - 2u);
}

// How much of a window's light its bars and curtains let through and where, and how much they send back.
void measure_openness(uint index) {
    const uint SAMPLES = 32;
    GpuWindow window = window_at(index);
    float scale = room_at(window.room).scale;
    vec3 passed = vec3(0.0), straight = vec3(0.0), albedo = vec3(0.0);
    Moments opening = NO_MOMENTS;
    for (uint each = 0u; each < SAMPLES; each++) {
        // A Hammersley set has the very mean and variance of the whole window.
        vec2 uv = (vec2(each, bitfieldReverse(each) >> 32 - findLSB(SAMPLES)) + 0.5) / float(SAMPLES);
        WindowLayers layers = window_layers(window, scale, point_on_window(window, uv), -window.normal, 0.1 * window.size.x * scale);
        vec3 clear = window_transparency(layers, layers.frame.coating);
        // Cloth counts only where no glass is bare, since the opening also marks where the front sends no light back.
        add_rectangle(opening, luminance(clear) + 1e-3, uv - vec2(0.5, 0.0), vec2(1.0 / float(SAMPLES)));
        passed += diffuse_transparency(layers);
        albedo += inner_albedo(layers);
        straight += clear;
    }
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    lights.at[index].passed = pack_colour(passed / float(SAMPLES));
    lights.at[index].opening = pack_aperture(opening, vec3(1.0));
    lights.at[index].albedo = pack_colour(albedo / float(SAMPLES));
    lights.at[index].diffused = pack_colour(max(passed - straight, 0.0) / float(SAMPLES));
}

// Sets all that a window's rays find.
void set_found_light(uint index, GpuWindowLight found) {
    MutableWindowLights lights = MutableWindowLights(interiors.view.window_lights);
    lights.at[index].sky = found.sky;
    lights.at[index].ground = found.ground;
    lights.at[index].low_sky = found.low_sky;
    lights.at[index].low_ground = found.low_ground;
    lights.at[index].lean = found.lean;
    lights.at[index].squareness = found.squareness;
    lights.at[index].of_lamps = found.of_lamps;
    lights.at[index].low_rays = found.low_rays;
    lights.at[index].skyline = found.skyline;
    lights.at[index].sunlit = found.sunlit;
    lights.at[index].sunlit_lines = found.sunlit_lines;
    lights.at[index].lamp = found.lamp;
}

#endif
