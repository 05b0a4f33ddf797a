// Outdoor surfaces.

#ifndef RENDER_OUTDOOR_SURFACE
#define RENDER_OUTDOOR_SURFACE

#include "render/frame.glsl"
#include "common/lights.glsl"
#include "common/reflectance.glsl"
#include "common/sky.glsl"
#include "render/wetness.glsl"

TABLE(ProxyPanes, GpuProxyPane);

// The cd/m² of white at the foot of a far wall, where street lamps would shine on it.
const vec3 PROXY_LAMPLIGHT = vec3(11.0, 7.6, 4.0);

// In world space, with normals on the side that the ray came from.
struct OutdoorSurface {
    uint window; // or NONE; a window has no material
    vec3 face_normal;
    Material material;
    float alpha;
    vec3 emission;
};

// Transforms an area vector to world space by the cofactor matrix. A mirrored instance flips its direction.
vec3 world_area(GpuInstance instance, vec3 normal) {
    mat3 cofactors = mat3(cross(instance.axis_y, instance.axis_z), cross(instance.axis_z, instance.axis_x),
                          cross(instance.axis_x, instance.axis_y));
    return cofactors * normal;
}

vec3 world_normal(GpuInstance instance, vec3 normal) {
    return normalize(world_area(instance, normal));
}

// The geometric normal at a hit, on the side that the ray came from.
vec3 outdoor_face(Hit hit, vec3 direction) {
    vec3 normal = unpack_direction(Triangles(record(GpuMesh, frame.world.meshes, hit.mesh).triangles).at[hit.triangle].normal);
    normal = world_normal(record(GpuInstance, frame.world.instances, hit.instance), normal);
    return faceforward(normal, direction, normal);
}

// Whether a ray meets the back of a one-sided triangle. The camera sees through that, and it emits nothing.
bool is_hidden_back(GpuInstance instance, GpuTriangle triangle, vec3 direction) {
    float along = dot(world_area(instance, unpack_direction(triangle.normal)), direction) * determinant(instance_axes(instance));
    return (triangle.tag & TAG_TWO_SIDED) == 0u && along > 0.0;
}

vec3 instance_tint(uint instance, uint tint) {
    return tint == NONE ? vec3(1.0) : record(GpuInstance, frame.world.instances, instance).tints[tint];
}

// The window at a place on a proxy's face, or NONE.
uint proxy_window(uint face_index, vec2 at) {
    GpuProxyFace face = ProxyFaces(frame.world.proxy_faces).at[face_index];
    ProxyPanes panes = ProxyPanes(frame.world.proxy_panes);
    uint low = face.first_pane, high = face.end_pane;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (panes.at[middle].low.x < at.x - face.widest) low = middle + 1u;
        else high = middle;
    }
    for (; low < face.end_pane && panes.at[low].low.x <= at.x; low++) {
        if (at == clamp(at, panes.at[low].low, panes.at[low].high)) return panes.at[low].window;
    }
    return NONE;
}

// The HLOD proxy has only the colours of its corners, whose alpha is their share of lamplight.
void shade_proxy(inout OutdoorSurface surface, MeshPoint point, float lamps) {
    surface.window = proxy_window(point.tag & TAG_INDEX, point.uvs.xy);
    surface.material.albedo = point.colour.rgb;
    surface.emission = point.colour.rgb * PROXY_LAMPLIGHT * point.colour.a * point.colour.a * lamps;
    // A dormer is upright, though its roof is not.
    if (surface.window != NONE) surface.face_normal = normalize(surface.face_normal * vec3(1.0, 0.0, 1.0));
}

// `width` is the ray's footprint in metres.
OutdoorSurface outdoor_surface(Hit hit, vec3 direction, float width) {
    GpuInstance instance = record(GpuInstance, frame.world.instances, hit.instance);
    GpuMesh mesh = record(GpuMesh, frame.world.meshes, hit.mesh);
    GpuTriangle triangle = Triangles(mesh.triangles).at[hit.triangle];
    vec3 area = world_area(instance, unpack_direction(triangle.normal)), face = normalize(area);
    float side = dot(face, direction) < 0.0 ? 1.0 : -1.0;
    OutdoorSurface surface = OutdoorSurface(NONE, side * face, Material(vec3(0.0), 1.0, 0.0, side * face), 1.0, vec3(0.0));
    if ((triangle.tag & TAG_WINDOW) != 0u) {
        surface.window = instance.first_window + (triangle.tag & TAG_INDEX);
        return surface;
    }
    MeshPoint point = mesh_point(mesh, hit.triangle, hit.barycentrics);
    if ((triangle.tag & TAG_PROXY) != 0u) {
        shade_proxy(surface, point, lamp_level(instance.hours, frame.hour));
        return surface;
    }
    GpuMaterial source = material_of(mesh, point.tag);
    if (source.slides != 0u) point.uvs.xy += instance.slide;
    width = slanted_footprint(width, direction, face) * inversesqrt(length(area));
    vec4 base = base_colour_at(source, point, width);
    vec4 worn = read_texture(source.surface_texture, point, width);
    vec3 normal = side * world_normal(instance, point.normal);
    if (source.normal_texture.index != NONE) {
        vec3 texel = read_texture(source.normal_texture, point, width).rgb;
        mat2x3 along = instance_axes(instance) * tangent_frame(mesh, hit.triangle, hit.barycentrics, source.normal_texture);
        // From behind, the whole frame is reversed. A mirrored instance reverses `side` too.
        along *= side * sign(determinant(instance_axes(instance)));
        normal = bumped(normal, along[0], along[1], texel, source.normal_scale);
    }
    surface.material = Material(base.rgb * instance_tint(hit.instance, source.tint), source.roughness * worn.g, source.metallic * worn.b, normal);
    if (soaking(surface.face_normal) > 0.0) {
        surface.material = wetted(surface.material, surface.face_normal, instance.origin + instance_axes(instance) * point.position, width);
    }
    surface.alpha = base.a;
    if ((point.tag & TAG_EMITS) != 0u && !is_hidden_back(instance, triangle, direction)) {
        surface.emission = emission_at(source, point, width) * lamp_level(instance.hours, frame.hour);
    }
    return surface;
}

#endif
