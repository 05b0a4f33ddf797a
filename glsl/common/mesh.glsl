// Reading meshes and their materials.

#ifndef COMMON_MESH
#define COMMON_MESH

#include "common/packing.glsl"

TABLE(Vertices, GpuVertex);
TABLE(VertexExtras, GpuVertexExtras);
TABLE(Corners, uvec3);
TABLE(Triangles, GpuTriangle);
RECORDS(GpuMaterial);
RECORDS(GpuMesh);

// A point of a mesh, in the mesh's space, with normals on the triangle's front.
struct MeshPoint {
    vec3 position;
    vec3 face_normal;
    vec3 normal;
    vec3 smooth_offset; // to the curved surface that the normals describe
    float curvature;    // radians by which the normal turns for each unit
    vec4 uvs;           // the first set, then the second
    vec2 uv_per_unit;   // for each set
    vec4 colour;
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

mat3x2 second_uvs(GpuMesh mesh, uvec3 corners) {
    VertexExtras extras = VertexExtras(mesh.extras);
    return mat3x2(extras.at[corners.x].second_uv, extras.at[corners.y].second_uv, extras.at[corners.z].second_uv);
}

// `area` is twice the triangle's, and `density` is the distance in UV for each unit of the mesh.
vec2 uv_and_density(mat3x2 uvs, vec2 barycentrics, float area, out float density) {
    vec2 ab = uvs[1] - uvs[0], ac = uvs[2] - uvs[0];
    density = sqrt(abs(ab.x * ac.y - ab.y * ac.x) / area);
    return uvs[0] + ab * barycentrics.x + ac * barycentrics.y;
}

// The directions, in the mesh's space and of any length, in which a normal map runs right and down.
// They come from the vertices' tangents, or else from how the texture lies on the triangle.
mat2x3 tangent_frame(GpuMesh mesh, uint triangle, vec2 barycentrics, GpuTexture map) {
    uvec3 corners = Corners(mesh.indices).at[triangle];
    Vertices vertices = Vertices(mesh.vertices);
    VertexExtras extras = VertexExtras(mesh.extras);
    bool has_extras = mesh.extras != Address(0u);
    float handedness = has_extras ? extras.at[corners.x].handedness : 0.0;
    if (handedness != 0.0) {
        vec3 weights = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics), normal = vec3(0.0), tangent = normal;
        [[dont_unroll]] for (int corner = 0; corner < 3; corner++) {
            normal += weights[corner] * unpack_direction(vertices.at[corners[corner]].normal);
            tangent += weights[corner] * unpack_direction(extras.at[corners[corner]].tangent);
        }
        // glTF's bitangent points up the picture.
        return mat2x3(tangent, cross(tangent, normal) * handedness);
    }
    GpuVertex a = vertices.at[corners.x], b = vertices.at[corners.y], c = vertices.at[corners.z];
    mat3x2 uvs = has_extras && map.on_second_uv != 0u ? second_uvs(mesh, corners) : mat3x2(a.uv, b.uv, c.uv);
    mat2 edges = mat2(map.axis_u, map.axis_v) * mat2(uvs[1] - uvs[0], uvs[2] - uvs[0]);
    vec3 ab = b.position - a.position, ac = c.position - a.position;
    return mat2x3(ab * edges[1].y - ac * edges[0].y, ac * edges[0].x - ab * edges[1].x) * sign(determinant(edges));
}

// Tilts a normal by a texel of a normal map, whose frame is from `tangent_frame`.
vec3 bumped(vec3 normal, vec3 along_u, vec3 along_v, vec3 texel, float strength) {
    vec3 tangent = along_u - normal * dot(normal, along_u);
    if (dot(tangent, tangent) < 1e-24) return normal;
    tangent = normalize(tangent);
    vec3 up = cross(normal, tangent);
    // Green points up the picture, against v.
    if (dot(up, along_v) > 0.0) up = -up;
    vec3 slope = 2.0 * texel - 1.0;
    return normalize((tangent * slope.x + up * slope.y) * strength + normal * max(slope.z, 0.05));
}

MeshPoint mesh_point(GpuMesh mesh, uint triangle, vec2 barycentrics) {
    uvec3 corners = Corners(mesh.indices).at[triangle];
    Vertices vertices = Vertices(mesh.vertices);
    GpuVertex a = vertices.at[corners.x], b = vertices.at[corners.y], c = vertices.at[corners.z];
    vec3 weights = vec3(1.0 - barycentrics.x - barycentrics.y, barycentrics);
    vec3 ab = b.position - a.position, ac = c.position - a.position;
    vec3 area = cross(ab, ac);
    float area_size = max(length(area), 1e-20);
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
    point.curvature = (distance(normals[0], normals[1]) + distance(normals[0], normals[2])) / max(length(ab) + length(ac), 1e-10);
    point.uvs = uv_and_density(mat3x2(a.uv, b.uv, c.uv), barycentrics, area_size, point.uv_per_unit.x).xyxy;
    point.uv_per_unit.y = point.uv_per_unit.x;
    if (mesh.extras != Address(0u)) point.uvs.zw = uv_and_density(second_uvs(mesh, corners), barycentrics, area_size, point.uv_per_unit.y);
    point.colour = mat3x4(unpack_vertex_colour(a.colour), unpack_vertex_colour(b.colour), unpack_vertex_colour(c.colour)) * weights;
    point.tag = Triangles(mesh.triangles).at[triangle].tag;
    return point;
}

GpuMaterial material_of(GpuMesh mesh, uint tag) {
    return record(GpuMaterial, mesh.materials, tag & TAG_INDEX);
}

// White where there is no texture. `width` is what the sample covers, in the mesh's units.
vec4 read_texture(GpuTexture source, MeshPoint point, float width) {
    if (source.index == NONE) return vec4(1.0);
    vec2 uv = source.on_second_uv != 0u ? point.uvs.zw : point.uvs.xy;
    float uv_width = width * (source.on_second_uv != 0u ? point.uv_per_unit.y : point.uv_per_unit.x);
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
        * read_texture(material.base_texture, point, width);
}

vec3 emission_at(GpuMaterial material, MeshPoint point, float width) {
    if ((point.tag & TAG_EMITS) == 0u) return vec3(0.0);
    if ((point.tag & TAG_PRELIT) != 0u) return material.emissive * base_colour_at(material, point, width).rgb;
    return material.emissive * read_texture(material.emissive_texture, point, width).rgb;
}

// The alpha of `base_colour_at`. This runs within a ray's traversal, so it reads one corner at a time, and no more of it than it must.
bool is_cut_out(GpuMesh mesh, uint triangle, vec2 barycentrics) {
    GpuMaterial material = material_of(mesh, Triangles(mesh.triangles).at[triangle].tag);
    bool is_on_second_uv = material.base_texture.on_second_uv != 0u && mesh.extras != Address(0u);
    vec3 sum = vec3(0.0); // UV and alpha
    [[dont_unroll]] for (uint corner = 0u; corner < 3u; corner++) {
        uint vertex = Uints(mesh.indices).at[3u * triangle + corner];
        vec2 uv = is_on_second_uv ? VertexExtras(mesh.extras).at[vertex].second_uv : Vertices(mesh.vertices).at[vertex].uv;
        float weight = corner == 0u ? 1.0 - barycentrics.x - barycentrics.y : corner == 1u ? barycentrics.x : barycentrics.y;
        sum += weight * vec3(uv, unpack_vertex_colour(Vertices(mesh.vertices).at[vertex].colour).a);
    }
    float alpha = material.alpha * sum.z;
    GpuTexture map = material.base_texture;
    if (map.index != NONE) alpha *= sample_plane(map.index, map.offset + map.axis_u * sum.x + map.axis_v * sum.y).a;
    return alpha < material.alpha_cutoff;
}

#endif
