// Meshes and materials. The build writes every structure and constant of a `layout` folder again
// in Rust.

#ifndef COMMON_LAYOUT_MESH
#define COMMON_LAYOUT_MESH

// A buffer device address. It is two words, so that neither language aligns it to eight bytes.
#define Address uvec2

// A RECORD is a large structure that passes only read. A compiler loads a structure's fields where it is copied, and holds
// them in registers until they are used. So in a pass that first defines BY_REFERENCE, a record is the address of one, with
// the same fields, and each field is loaded where it is used. Never assign to a field there: that compiles, and writes the table.
#ifdef BY_REFERENCE
#define RECORD layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer
#else
#define RECORD struct
#endif

const uint NONE = 0xFFFFFFFF;

// The low bits of a triangle's tag index its material. With TAG_WINDOW they index its window instead,
// and with TAG_PROXY its face of the HLOD proxy.
const uint TAG_INDEX = 0x00FFFFFF;
const uint TAG_CLEAR = 0x01000000;  // rays may go straight on through it
const uint TAG_PRELIT = 0x02000000; // its lamplight is painted in
const uint TAG_TWO_SIDED = 0x04000000;
const uint TAG_PROXY = 0x08000000;
const uint TAG_WINDOW = 0x10000000;
const uint TAG_SHELL = 0x20000000;
const uint TAG_EMITS = 0x40000000;
const uint TAG_SCREEN = 0x80000000;

struct GpuVertex {
    vec3 position;
    uint normal; // octahedral
    vec2 uv;
    uint colour; // square roots of RGB, and alpha, in 8 bits each
};

// What only some meshes need, in a vertex stream of its own.
struct GpuVertexExtras {
    vec2 second_uv;
    uint tangent;     // octahedral
    float handedness; // 1 or -1; 0 where there is no tangent
};

struct GpuTriangle {
    uint tag;
    uint normal; // octahedral, of the front face
};

struct GpuTexture {
    uint index; // or NONE
    uint on_second_uv;
    float texels_per_uv;
    vec2 axis_u;
    vec2 axis_v;
    vec2 offset;
};

const uint FACTOR_SPECULAR = 0;
const uint FACTOR_SPECULAR_COLOUR = 1;
const uint FACTOR_TRANSMISSION = 2;
const uint FACTOR_CLEARCOAT = 3;
const uint FACTOR_CLEARCOAT_ROUGHNESS = 4;
const uint FACTOR_SHEEN_COLOUR = 5;
const uint FACTOR_SHEEN_ROUGHNESS = 6;
const uint FACTOR_DIFFUSE_TRANSMISSION = 7;
const uint FACTOR_DIFFUSE_TRANSMISSION_COLOUR = 8;

// A value of one of glTF's material extensions. A scalar is in all three channels.
struct GpuFactor {
    vec3 value;
    GpuTexture map;
};

RECORD GpuMaterial {
    vec3 base_colour;
    float alpha;
    float alpha_cutoff;
    vec3 mean_colour; // with the texture averaged in, for rays that only bounce
    vec3 emissive;    // cd/m²
    float metallic;
    float roughness;
    float normal_scale;
    vec3 head_on;   // a dielectric's reflectance, from its index of refraction and specular colour
    float specular; // scales a dielectric's reflection at all angles
    uint is_blended;
    uint casts_shadows;
    uint first_factor; // of its run in the mesh's factors, or NONE if it needs none
    uint tint;   // an index into the instance's tints, or NONE
    uint slides; // whether the instance's `slide` offsets the UVs
    uint variation; // the class whose colour a placed room gives it, or NONE
    GpuTexture base_texture;
    GpuTexture surface_texture; // roughness in G, metalness in B
    GpuTexture normal_texture;
    GpuTexture emissive_texture;
};

RECORD GpuMesh {
    Address vertices;
    Address extras; // or 0
    Address indices;
    Address triangles;
    Address materials;
    Address factors; // or 0
    uint first_cut_out;
};

struct GpuLight {
    vec3 position;
    float range; // metres; outdoors only
    float radius; // metres
    vec3 candela;
    vec3 direction;
    float cone_scale; // the spot's fall-off is (cosine * scale + offset)², clamped
    float cone_offset;
};

#endif
