// Reading meshes and their materials.

#ifndef BOUND_MESH
#define BOUND_MESH

#include "lib/packing.glsl"

TABLE(Vertices, GpuVertex);
TABLE(Corners, uvec3);
TABLE(Triangles, GpuTriangle);
TABLE(Materials, GpuMaterial);
TABLE(Meshes, GpuMesh);

// A point of a mesh, in the mesh's space, with normals on the triangle's front.
struct MeshPoint {
    vec3 position;
    vec3 face_normal;
    vec3 normal;
    vec3 smooth_offset; // to the curved surface that the normals describe
    vec2 uv;
    vec4 colour;
    float uv_per_unit;
    vec3 along_u; // not of unit length
    vec3 along_v;
    uint tag;
};

vec4 unpack_vertex_colour(uint bits) {
    vec4 roots = unpackUnorm4x8(bits);
    return vec4(roots.rgb * roots.rgb, roots.a);
}

mat3 corner_positions(GpuMesh mesh, uint triangle) {
    uvec3 corners = Corners(mesh.indices).at[triangle];
    Vertices vertices = Vertices(mesh.vertices);
    return mat3(vertices.at[corners.x].position, vertices.at[corners.y].position, vertices.at[corners.z].position);
}

MeshPoint mesh_point(GpuMesh mesh, uint triangle, vec2 barycentrics) {
    uvec3 corners = Corners(mesh.indices).at[triangle];
    Vertices vertices = Vertices(mesh.vertices);
    GpuVertex a = vertices.at[corners.x], b = vertices.at[corners.y], c = vertices.at[corners.z];
    vec3 weights = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics);
    vec3 ab = b.position - a.position, ac = c.position - a.position;
    vec2 uv_ab = b.uv - a.uv, uv_ac = c.uv - a.uv;
    vec3 area = cross(ab, ac);
    float area_size = max(length(area), 1e-20), uv_area = uv_ab.x * uv_ac.y - uv_ab.y * uv_ac.x;
    mat3 normals = mat3(unpack_direction(a.normal), unpack_direction(b.normal), unpack_direction(c.normal));

    MeshPoint point;
    point.position = a.position + ab * weights.y + ac * weights.z;
    point.face_normal = area / area_size;
    point.normal = normalize(normals * weights + point.face_normal * 1e-4);
    if (dot(point.normal, point.face_normal) < 0.0) point.normal = -point.normal;
    // Hanika 2021, "Hacking the Shadow Terminator": lift the point onto each corner's tangent plane.
    vec3 heights = vec3(dot(point.position - a.position, normals[0]), dot(point.position - b.position, normals[1]),
                        dot(point.position - c.position, normals[2]));
    point.smooth_offset = normals * (weights * max(-heights, 0.0));
    point.uv = a.uv + uv_ab * weights.y + uv_ac * weights.z;
    point.colour = mat3x4(unpack_vertex_colour(a.colour), unpack_vertex_colour(b.colour), unpack_vertex_colour(c.colour)) * weights;
    point.uv_per_unit = sqrt(abs(uv_area) / area_size);
    point.along_u = (ab * uv_ac.y - ac * uv_ab.y) * sign(uv_area);
    point.along_v = (ac * uv_ab.x - ab * uv_ac.x) * sign(uv_area);
    point.tag = Triangles(mesh.triangles).at[triangle].tag;
    return point;
}

GpuMaterial material_of(GpuMesh mesh, uint tag) {
    return Materials(mesh.materials).at[tag & TAG_INDEX];
}

// White where there is no texture. `uv_width` is what the sample covers.
vec4 read_texture(GpuTexture source, vec2 uv, float uv_width) {
    if (source.index == NONE) return vec4(1.0);
    vec2 at = source.offset + source.axis_u * uv.x + source.axis_v * uv.y;
    return textureLod(textures[nonuniformEXT(source.index)], at, log2(max(uv_width * source.texels_per_uv, 1.0)));
}

// A footprint stretches on a slanted surface. One mip level cannot follow that, so this is the
// side of a square of the same area.
float slanted_footprint(float width, vec3 direction, vec3 normal) {
    return width * inversesqrt(max(abs(dot(direction, normal)), 0.04));
}

vec4 base_colour_at(GpuMaterial material, MeshPoint point, float width) {
    return vec4(material.base_colour, material.alpha) * point.colour
        * read_texture(material.base_texture, point.uv, width * point.uv_per_unit);
}

vec3 emission_at(GpuMaterial material, MeshPoint point, float width) {
    if ((point.tag & TAG_EMITS) == 0u) return vec3(0.0);
    return material.emissive * read_texture(material.emissive_texture, point.uv, width * point.uv_per_unit).rgb;
}

bool is_cut_out(GpuMesh mesh, uint triangle, vec2 barycentrics) {
    MeshPoint point = mesh_point(mesh, triangle, barycentrics);
    GpuMaterial material = material_of(mesh, point.tag);
    return base_colour_at(material, point, 0.0).a < material.alpha_cutoff;
}

#endif
