// The real triangles of a room, and the light that reaches them straight from its own sources.

#ifndef INTERIORS_ROOM_SURFACE
#define INTERIORS_ROOM_SURFACE

#include "interiors/room_rays.glsl"
#include "common/lights.glsl"
#include "common/reflectance.glsl"

TABLE(Emitters, GpuEmitter);

// Metres by which a ray starts clear of its surface.
const float ROOM_RAY_OFFSET = 0.001;

// Normals are on the side that the ray came from.
struct RoomSurface {
    vec3 position;
    vec3 face_normal;
    vec3 normal;
    vec3 ray_origin;
    vec3 to_eye;
    vec3 albedo; // of the diffuse part
    vec3 emission;
    Material material;
    float gloss; // from 0, which is purely diffuse, to 1
    uint tag;
    bool has_moved;
    vec3 rest_position;
    vec3 rest_normal;
};

GpuMesh room_mesh(GpuRoomKind kind, uint mesh) {
    return Meshes(kind.meshes).at[mesh];
}

GpuTriangle room_triangle(GpuRoomKind kind, Hit hit) {
    return Triangles(room_mesh(kind, hit.mesh).triangles).at[hit.triangle];
}

// A diffuse piece of shell that is not in the mesh.
RoomSurface plain_surface(vec3 position, vec3 normal, vec3 albedo) {
    return RoomSurface(position, normal, normal, position + normal * ROOM_RAY_OFFSET, normal, albedo, vec3(0.0),
                       Material(albedo, 1.0, 0.0, normal), 0.0, TAG_SHELL, false, position, normal);
}

void move_point(inout MeshPoint point, mat4x3 to_rest) {
    mat3 from_rest = inverse(mat3(to_rest));
    point.position = from_rest * (point.position - to_rest[3]);
    point.smooth_offset = from_rest * point.smooth_offset;
    point.face_normal = normalize(point.face_normal * mat3(to_rest));
    point.normal = normalize(point.normal * mat3(to_rest));
}

// Purely diffuse, until `add_gloss`. `width` is the ray's footprint in metres.
RoomSurface room_surface(PosedKind posed, Hit hit, vec3 direction, float width) {
    GpuMesh mesh = room_mesh(posed.kind, hit.mesh);
    MeshPoint point = mesh_point(mesh, hit.triangle, hit.barycentrics);
    vec3 rest_position = point.position, rest_normal = point.normal;
    if (is_moving(posed, hit.mesh)) move_point(point, rest_from_posed(posed, Movers(posed.kind.movers).at[hit.mesh - 1u]));
    GpuMaterial source = material_of(mesh, point.tag);
    float side = dot(direction, point.face_normal) < 0.0 ? 1.0 : -1.0;
    width = slanted_footprint(width, direction, point.face_normal);
    // The shadow terminator offset is capped, or a wall with bad normals would start its rays beyond the
    // furniture.
    float lift = clamp(side * dot(point.smooth_offset, point.face_normal), 0.0, 0.01);
    vec3 face_normal = side * point.face_normal;
    vec4 worn = read_texture(source.surface_texture, point, width);
    Material material = Material(base_colour_at(source, point, width).rgb, source.roughness * worn.g, source.metallic * worn.b, side * point.normal);
    return RoomSurface(point.position, face_normal, material.normal, point.position + face_normal * (ROOM_RAY_OFFSET + lift),
                       -direction, material.albedo, emission_at(source, point, width), material, 0.0, point.tag,
                       is_moving(posed, hit.mesh), rest_position, side * rest_normal);
}

// Gives a smooth surface `strength` (0 to 1) of its specular reflection, and dims its diffuse albedo to
// conserve energy.
void add_gloss(inout RoomSurface surface, float strength) {
    Material material = surface.material;
    surface.gloss = strength * mirror_share(material.roughness);
    vec3 varnish = specular_colour(Material(material.albedo, material.roughness, 0.0, material.normal), dot(material.normal, surface.to_eye));
    surface.albedo = mix(material.albedo, diffuse_colour(material) * (1.0 - varnish), surface.gloss);
}

vec3 mirrored_share(RoomSurface surface) {
    return surface.gloss * specular_colour(surface.material, dot(surface.normal, surface.to_eye));
}

// A prelit surface has lamplight painted into its texture, so lamps add nothing to it.
bool takes_lamplight(RoomSurface surface) {
    return (surface.tag & TAG_PRELIT) == 0u;
}

// Flips a direction to the outer side of the triangle, since a shading normal can aim a ray into the surface.
vec3 above_face(RoomSurface surface, vec3 direction) {
    return dot(direction, surface.face_normal) > 0.0 ? direction : reflect(direction, surface.face_normal);
}

bool is_lamp_hidden(PosedKind posed, uint lamp, vec3 origin) {
    Incoming light = light_at(Lights(posed.kind.lamps).at[lamp], origin);
    return is_blocked_in_room(posed, origin, light.direction, light.distance - LAMP_RADIUS);
}

// Lux from one lamp, shadowed.
vec3 lamp_irradiance(PosedKind posed, uint lamp, vec3 origin, vec3 normal) {
    Incoming light = light_at(Lights(posed.kind.lamps).at[lamp], origin);
    vec3 lux = light.lux * dot(normal, light.direction);
    return luminance(lux) <= 0.0 || is_lamp_hidden(posed, lamp, origin) ? vec3(0.0) : lux;
}

// The cd/m² that one lamp would give a surface, with its glint. A point of light cannot be seen, so
// a true mirror shows none.
vec3 unshadowed_radiance(GpuRoomKind kind, uint lamp, RoomSurface surface) {
    Incoming light = light_at(Lights(kind.lamps).at[lamp], surface.ray_origin);
    float cosine = max(dot(surface.normal, light.direction), 0.0);
    vec3 share = surface.albedo * cosine / PI;
    if (surface.gloss > 0.0) {
        vec3 glint = reflected_share(surface.material, surface.to_eye, light.direction) - diffuse_colour(surface.material) * cosine / PI;
        share += max(glint, 0.0) * surface.gloss * smoothstep(0.04, 0.12, surface.material.roughness);
    }
    return takes_lamplight(surface) ? light.lux * share : vec3(0.0);
}

vec3 lamp_radiance(PosedKind posed, uint lamp, RoomSurface surface) {
    vec3 radiance = unshadowed_radiance(posed.kind, lamp, surface);
    return luminance(radiance) <= 0.0 || is_lamp_hidden(posed, lamp, surface.ray_origin) ? vec3(0.0) : radiance;
}

// The PDF, per steradian, with which `sample_emitters` picks a direction that ends on a triangle with this
// tag.
float emitter_density(GpuRoomKind kind, uint tag, float distance, float cosine) {
    float per_area = luminance(material_of(room_mesh(kind, 0u), tag).emissive) / kind.emitter_weight;
    return per_area * distance * distance / max(cosine, 1e-4);
}

struct EmitterSample {
    vec3 lux_per_steradian; // zero if hidden
    float density;
    float cosine; // at the receiver
    bool is_screen;
};

// Samples a point on the room's emissive triangles, in proportion to power. A moving emitter gives no light
// here, and is left for bounce rays to hit.
EmitterSample sample_emitters(PosedKind posed, vec3 origin, vec3 normal, float choice, vec2 u) {
    Emitters emitters = Emitters(posed.kind.emitters);
    uint low = 0u, high = posed.kind.emitter_count - 1u;
    while (low < high) {
        uint middle = (low + high) / 2u;
        if (emitters.at[middle].cumulative_share > choice) high = middle;
        else low = middle + 1u;
    }
    GpuMesh mesh = room_mesh(posed.kind, emitters.at[low].mesh);
    MeshPoint point = mesh_point(mesh, emitters.at[low].triangle, u.x + u.y > 1.0 ? 1.0 - u : u);
    float distance = max(length(point.position - origin), 1e-5);
    vec3 direction = (point.position - origin) / distance;
    float cosine = dot(normal, direction);
    EmitterSample found = EmitterSample(vec3(0.0), 1.0, max(cosine, 0.0), (point.tag & TAG_SCREEN) != 0u);
    if (cosine > 0.0 && !is_moving(posed, emitters.at[low].mesh) && !is_blocked_in_room(posed, origin, direction, distance - ROOM_RAY_OFFSET)) {
        found.lux_per_steradian = emission_at(material_of(mesh, point.tag), point, 0.0) * cosine;
        found.density = emitter_density(posed.kind, point.tag, distance, abs(dot(direction, point.face_normal)));
    }
    return found;
}

#endif
