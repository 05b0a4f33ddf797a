// Lamps and their pools of light are small and bright, so it matters which of them a window shows. The flat
// table is too coarse for that. The lamp map holds their luminance at a finer resolution, and corrects it.

#ifndef INTERIORS_LAMP_MAP
#define INTERIORS_LAMP_MAP

#include "interiors/baked_room.glsl"
#include "interiors/window.glsl"

const vec2 LAMP_MAP_PLACES = vec2(LAMP_MAP_COLUMNS, LAMP_MAP_ROWS);
// The share of a room's depth at which its lamps are taken to be.
const float LAMPS_DEPTH = 0.65;
// Footprint widths, in lamp map texels. At the first, four bilinear reads start to leave gaps, and by the
// second the result has faded to the flat table's.
const vec2 LAMP_MAP_REACH = vec2(7.0, 12.0);

// The mean cd/m² over a box on the front, from four bilinear reads.
float read_lamp_map(GpuBake bake, vec2 view, vec2 centre, vec2 size) {
    // Each read is itself a texel wide.
    vec2 spread = 0.25 * max(size * LAMP_MAP_PLACES / bake.far.size.xy - 1.0, 0.0);
    vec2 place = flat_place(bake, vec3(centre, 0.0)) * LAMP_MAP_PLACES;
    float sum = 0.0;
    for (int corner = 0; corner < 4; corner++) {
        vec2 texel = clamp(place + spread * (2.0 * vec2(corner & 1, corner >> 1) - 1.0), vec2(0.5), LAMP_MAP_PLACES - 0.5);
        vec2 uv = (view + texel / LAMP_MAP_PLACES) / vec2(FLAT_AZIMUTHS, FLAT_ELEVATIONS);
        sum += sample_plane(bake.lamp_map_texture, uv).r;
    }
    return sum / 4.0;
}

// Rescales `lamps`, the flat table's lamp term, to the lamp map's luminance. `shell_depth` is the depth
// behind the front, in metres, at which the ray would meet the shell.
vec3 sharpen_lamps(GpuBake bake, vec3 lamps, RoomRay ray, float shell_depth) {
    if (is_side_window(ray.window)) return lamps;
    vec2 slope = ray.direction.xy / max(-ray.direction.z, 0.05);
    // The sample's footprint, cut to the window, so that what the wall hides adds nothing.
    vec2 reach = 0.5 * footprint_in_room(ray, 0.0) * sqrt(1.0 + slope * slope);
    vec2 to_centre = ray.window.centre.xy - ray.on_pane.xy;
    vec2 low = max(-reach, to_centre - 0.5 * ray.window.size), high = min(reach, to_centre + 0.5 * ray.window.size);
    vec2 centre = ray.origin.xy + 0.5 * (low + high), size = high - low;

    // Each baked direction is read where its ray crosses this one at the lamps' depth (Gortler et al.
    // 1996, "The Lumigraph"), so that a lamp slides between directions and is not seen twice.
    // An open-plan floor has lamps at every depth, so no one depth would do.
    float focus = ray.room.floor != NONE ? 0.0 : min(shell_depth, LAMPS_DEPTH * ray.size.z);
    vec2 sum = vec2(0.0), between = light_view(bake, ray.direction);
    for (int corner = 0; corner < 4; corner++) {
        vec2 view = floor(between) + vec2(corner & 1, corner >> 1), nearness = 1.0 - abs(between - view);
        vec3 baked = light_direction(bake, view);
        vec2 start = centre + (slope + baked.xy / baked.z) * focus;
        // A direction whose ray would start on the edge of the front, or beside it, never saw the point.
        vec2 beside = (abs(flat_place(bake, vec3(start, 0.0)) - 0.5) - 0.5) * LAMP_MAP_PLACES;
        float weight = nearness.x * nearness.y * clamp(-2.0 * max(beside.x, beside.y), 1e-3, 1.0);
        sum += weight * vec2(read_lamp_map(bake, view, start, size), 1.0);
    }
    float sharp = sum.x / sum.y;
    vec2 texels = size * LAMP_MAP_PLACES / ray.size.xy;
    return lamps * mix(sharp / max(luminance(lamps), 1e-6), 1.0, smoothstep(LAMP_MAP_REACH.x, LAMP_MAP_REACH.y, max(texels.x, texels.y)));
}

#endif
