// The real triangles of a room, and the light that reaches them straight from its own sources.

#ifndef BOUND_ROOM_SURFACE
#define BOUND_ROOM_SURFACE

#include "bound/trace.glsl"
#include "layout/2_room.glsl"
#include "lib/lights.glsl"
#include "lib/sampling.glsl"

TABLE(Emitters, GpuEmitter);

// Metres by which a ray starts clear of its surface.
const float ROOM_RAY_OFFSET = 0.001;

// Normals are on the side that the ray came from.
struct RoomSurface {
    vec3 position;
    vec3 face_normal;
    vec3 normal;
    vec3 ray_origin;
    vec3 albedo;
    vec3 emission;
    uint tag;
};

Space room_space(GpuRoomKind kind) {
    return Space(kind.structure, kind.mesh);
}

GpuMesh room_mesh(GpuRoomKind kind) {
    return Meshes(kind.mesh).at[0];
}

GpuTriangle room_triangle(GpuRoomKind kind, Hit hit) {
    return Triangles(room_mesh(kind).triangles).at[hit.triangle];
}

// `width` is the ray's footprint in metres.
RoomSurface room_surface(GpuRoomKind kind, Hit hit, vec3 direction, float width) {
    GpuMesh mesh = room_mesh(kind);
    MeshPoint point = mesh_point(mesh, hit.triangle, hit.barycentrics);
    GpuMaterial material = material_of(mesh, point.tag);
    float side = dot(direction, point.face_normal) < 0.0 ? 1.0 : -1.0;
    width = slanted_footprint(width, direction, point.face_normal);
    // The cap keeps a wall with careless normals from lifting its rays past the furniture.
    float lift = clamp(side * dot(point.smooth_offset, point.face_normal), 0.0, 0.01);
    vec3 face_normal = side * point.face_normal;
    return RoomSurface(point.position, face_normal, side * point.normal, point.position + face_normal * (ROOM_RAY_OFFSET + lift),
                       base_colour_at(material, point, width).rgb, emission_at(material, point, width), point.tag);
}

// Lux from one lamp, shadowed.
vec3 lamp_irradiance(GpuRoomKind kind, uint lamp, vec3 origin, vec3 normal) {
    Incoming light = light_at(Lights(kind.lamps).at[lamp], origin);
    vec3 lux = light.lux * dot(normal, light.direction);
    if (luminance(lux) <= 0.0) return vec3(0.0);
    return is_blocked(room_space(kind), origin, light.direction, light.distance - LAMP_RADIUS) ? vec3(0.0) : lux;
}

// For each steradian, the chance that `sample_emitters` picks a direction that ends on this triangle.
float emitter_density(GpuRoomKind kind, uint tag, float distance, float cosine) {
    float per_area = luminance(material_of(room_mesh(kind), tag).emissive) / kind.emitter_weight;
    return per_area * distance * distance / max(cosine, 1e-4);
}

struct EmitterSample {
    vec3 lux_per_steradian; // zero if hidden
    float density;
    float cosine; // at the receiver
    bool is_screen;
};

// A point on the room's emissive triangles, chosen by their power.
EmitterSample sample_emitters(GpuRoomKind kind, vec3 origin, vec3 normal, float choice, vec2 u) {
    Emitters emitters = Emitters(kind.emitters);
    uint low = 0u, high = kind.emitter_count - 1u;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (emitters.at[middle].cumulative_share > choice) high = middle;
        else low = middle + 1u;
    }
    GpuMesh mesh = room_mesh(kind);
    MeshPoint point = mesh_point(mesh, emitters.at[low].triangle, u.x + u.y > 1.0 ? 1.0 - u : u);
    float distance = max(length(point.position - origin), 1e-5);
    vec3 direction = (point.position - origin) / distance;
    float cosine = dot(normal, direction);
    EmitterSample found = EmitterSample(vec3(0.0), 1.0, max(cosine, 0.0), (point.tag & TAG_SCREEN) != 0u);
    if (cosine > 0.0 && !is_blocked(room_space(kind), origin, direction, distance - ROOM_RAY_OFFSET)) {
        found.lux_per_steradian = emission_at(material_of(mesh, point.tag), point, 0.0) * cosine;
        found.density = emitter_density(kind, point.tag, distance, abs(dot(direction, point.face_normal)));
    }
    return found;
}

#endif
