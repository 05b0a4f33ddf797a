// The bindless set, and typed views of buffer addresses. Every pass includes this first.

#ifndef COMMON_BINDINGS
#define COMMON_BINDINGS

#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_null_initializer : require
#extension GL_EXT_scalar_block_layout : require
#ifdef BY_REFERENCE
#extension GL_EXT_buffer_reference2 : require
#endif
#if defined(RAY_QUERY)
#extension GL_EXT_ray_query : require
#elif defined(RAY_PIPELINE)
#extension GL_EXT_ray_tracing : require
#endif

#include "common/layout/mesh.glsl"

layout(set = 0, binding = 0) uniform sampler2D textures[];
layout(set = 0, binding = 0) uniform sampler2DArray texture_arrays[];
layout(set = 0, binding = 0) uniform sampler3D volumes[];
layout(set = 0, binding = 1, rgba16f) uniform image2D half_images[];
layout(set = 0, binding = 1, rgba8) uniform image2D byte_images[];
layout(set = 0, binding = 1, r32ui) uniform uimage2D id_images[];
layout(set = 0, binding = 1, r32f) uniform image2D float_images[];

// Just under the largest half-precision number.
const float BRIGHTEST = 6e4;

// `Name(address).at[index]` is one element of an array.
#define TABLE(Name, Type) layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Name { Type at[]; }
#define MUTABLE_TABLE(Name, Type) layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Name { Type at[]; }

// `record(Type, address, index)` is one element of an array of a RECORD, for which RECORDS(Type) must come first.
#ifdef BY_REFERENCE
#define RECORDS(Type) const uint IS_RECORD_##Type = 1
#define record(Type, array, index) Type(array)[int(index)]
#else
#define RECORDS(Type) TABLE(ArrayOf##Type, Type)
#define record(Type, array, index) ArrayOf##Type(array).at[index]
#endif

TABLE(Uints, uint);
TABLE(Floats, float);
TABLE(Vec3s, vec3);
TABLE(Lights, GpuLight);
MUTABLE_TABLE(MutableUints, uint);
MUTABLE_TABLE(MutableFloats, float);
MUTABLE_TABLE(MutableVec3s, vec3);

// Filtered reads that are clamped at the edges. They are macros so that `nonuniformEXT` stays on the index.
#define sample_plane(texture, uv) textureLod(textures[nonuniformEXT(texture)], uv, 0.0)
#define sample_mips(texture, uv, lod) textureLod(textures[nonuniformEXT(texture)], uv, lod)
#define sample_layer(texture, uv_layer) textureLod(texture_arrays[nonuniformEXT(texture)], uv_layer, 0.0)
#define sample_volume(texture, uvw) textureLod(volumes[nonuniformEXT(texture)], uvw, 0.0)
#define fetch_layer(texture, texel) texelFetch(texture_arrays[nonuniformEXT(texture)], texel, 0)

#endif
