// The real triangles of a room, and their materials.
//
// A pass may first define PLAIN_ROOMS, which leaves out clear surfaces and the layers of glTF's extensions.

#ifndef INTERIORS_ROOM_SURFACE
#define INTERIORS_ROOM_SURFACE

#include "interiors/movers.glsl"
#include "interiors/room_sample.glsl"
#include "common/layered_bsdf.glsl"
#include "common/lights.glsl"

#ifdef PLAIN_ROOMS
const bool IS_PLAIN = true;
#else
const bool IS_PLAIN = false;
#endif

// Metres by which a ray starts clear of its surface.
const float ROOM_RAY_OFFSET = 0.001;
// Metres past a clear surface at which a ray goes on.
const float LAYER_STEP = 2e-4;
// The clear surfaces that a ray may pass.
const uint MOST_LAYERS = 8;

// Normals are on the side that the ray came from.
struct RoomSurface {
    vec3 position;
    vec3 face_normal;
    vec3 smooth_normal; // without the normal map
    float lift;         // metres from the triangle at which rays start
    vec3 to_eye;
    vec3 emission;
    Bsdf bsdf;
    uint tag;
    bool is_back; // of its triangle
    vec3 rest_position;
};

GpuMesh room_mesh(GpuRoomKind kind, uint mesh) {
    return record(GpuMesh, kind.meshes, mesh);
}

GpuTriangle room_triangle(GpuRoomKind kind, Hit hit) {
    return Triangles(room_mesh(kind, hit.mesh).triangles).at[hit.triangle];
}

// The class of varied material that a triangle has, or NONE.
uint variation_of(GpuRoomKind kind, uint tag) {
    return material_of(room_mesh(kind, 0u), tag).variation;
}

// A diffuse piece of shell that is not in the mesh.
RoomSurface plain_surface(vec3 position, vec3 normal, vec3 albedo) {
    return RoomSurface(position, normal, normal, ROOM_RAY_OFFSET, normal, vec3(0.0), lambertian(albedo, normal), TAG_SHELL, false, position);
}

// `width` is the ray's footprint in metres. No lobe is smoother than `least_roughness`. If `filters_gloss`,
// lobes also widen by as much as the normal turns within the footprint, so that glints do not flicker.
RoomSurface room_surface(PosedKind posed, Hit hit, vec3 direction, float width, float least_roughness, bool filters_gloss) {
    GpuMesh mesh = record(GpuMesh, posed.lods == Address(0u) ? posed.kind.meshes : posed.lods, hit.mesh);
    GpuMaterial source = material_of(mesh, Triangles(mesh.triangles).at[hit.triangle].tag);
    // This comes before the point, so that the two do not hold the corners together.
    mat2x3 along = mat2x3(0.0);
    if (source.normal_texture.index != NONE) along = tangent_frame(mesh, hit.triangle, hit.barycentrics, source.normal_texture);
    MeshPoint point = mesh_point(mesh, hit.triangle, hit.barycentrics);
    vec3 rest_position = point.position, rest_direction = direction;
    float lift = dot(point.smooth_offset, point.face_normal);
    if (filters_gloss) least_roughness = max(least_roughness, min(sqrt(0.35 * width * point.curvature), 0.6));
    if (is_moving(posed, hit.mesh)) rest_direction = normalize(mat3(mover_pose(posed, hit.mesh)) * direction);
    width = slanted_footprint(width, rest_direction, point.face_normal);
    // The face's, the smooth and the mapped one.
    mat3 normals = mat3(point.face_normal, point.normal, point.normal);
    if (source.normal_texture.index != NONE) {
        normals[2] = bumped(point.normal, along[0], along[1], read_texture(source.normal_texture, point, width).rgb, source.normal_scale);
    }
    if (is_moving(posed, hit.mesh)) {
        mat4x3 pose = mover_pose(posed, hit.mesh);
        point.position = inverse(mat3(pose)) * (point.position - pose[3]);
        for (int each = 0; each < 3; each++) normals[each] = normalize(normals[each] * mat3(pose));
    }
    float side = dot(direction, normals[0]) < 0.0 ? 1.0 : -1.0;
    normals *= side;
    vec4 base = base_colour_at(source, point, width), worn = read_texture(source.surface_texture, point, width);
    Material material = Material(base.rgb, source.roughness * worn.g, source.metallic * worn.b, normals[2]);
    float coverage = !IS_PLAIN && source.is_blended != 0u ? base.a : 1.0, under_gloss;
    vec3 emission = emission_at(source, point, width) * coverage;
    Bsdf bsdf;
    if (IS_PLAIN || source.first_factor == NONE) {
        material.roughness = max(material.roughness, least_roughness);
        bsdf = base_layer(material, source.head_on, source.specular, coverage, -direction, under_gloss);
        bsdf.through = vec3(1.0 - coverage);
    } else {
        bsdf = layered_bsdf(mesh, source, point, width, material, coverage, normals[1], least_roughness, -direction);
    }
    // The shadow terminator offset is capped, or a wall with bad normals would start its rays beyond the
    // furniture.
    return RoomSurface(point.position, normals[0], normals[1], ROOM_RAY_OFFSET + clamp(side * lift, 0.0, 0.01), -direction,
                       emission, bsdf, point.tag, side < 0.0, rest_position);
}

uint thing_at(PosedKind posed, Hit hit, RoomSurface surface) {
    if (is_moving(posed, hit.mesh)) return SEEN_FIRST_MOVER + hit.mesh - 1u;
    return thing_seen((surface.tag & TAG_SHELL) == 0u, surface.bsdf.base.head_on, surface.bsdf.base.roughness);
}

vec3 ray_origin(RoomSurface surface) {
    return surface.position + surface.face_normal * surface.lift;
}

// Where a ray starts that may leave by either side.
vec3 origin_towards(RoomSurface surface, vec3 direction) {
    return dot(direction, surface.face_normal) >= 0.0 ? ray_origin(surface) : surface.position - surface.face_normal * ROOM_RAY_OFFSET;
}

// A prelit surface has lamplight painted into its texture, so lamps add nothing to it.
bool takes_lamplight(RoomSurface surface) {
    return (surface.tag & TAG_PRELIT) == 0u;
}

// Flips a direction to the outer side of the triangle, since a shading normal can aim a ray into the surface.
vec3 above_face(vec3 face_normal, vec3 direction) {
    return dot(direction, face_normal) > 0.0 ? direction : reflect(direction, face_normal);
}

// Shadow rays end on a lamp's sphere, inside which lies its fitting.
float reach_to_lamp(GpuLight lamp, float distance) {
    return distance - max(lamp.radius, LAMP_RADIUS);
}

// A point of the unit square that changes with each quarter of a millimetre of room space. Shadow rays that are shifted
// by it leave no steps, but a fine grain that a pixel's samples average out.
vec2 grain_at(vec3 position) {
    uvec3 cell = uvec3(ivec3(floor(position * 4000.0 + 0.37)));
    uint bits = hash(cell.x, hash(cell.y, cell.z));
    return vec2(unit_float(bits), unit_float(bits << 16));
}

// The direction to a point of the disc that a lamp shows. `u` lies in the unit square.
vec3 towards_lamp(GpuLight lamp, Incoming light, vec2 u) {
    return normalize(basis_around(light.direction) * vec3(point_on_disc(u) * apparent_size(lamp, light), 1.0));
}

#endif
