//! A mesh on the GPU, with its triangles sorted by how they are drawn.

use std::sync::Arc;

use anyhow::Result;
use glam::{Vec3, Vec4};
use rayon::prelude::*;

use super::layout::{
    GpuFactor, GpuMaterial, GpuMesh, GpuTriangle, GpuVertex, GpuVertexExtras, NONE, TAG_CLEAR,
    TAG_EMITS, TAG_PRELIT, TAG_PROXY, TAG_TWO_SIDED, TAG_WINDOW, pack_direction,
    pack_vertex_colour,
};
use super::textures::{Encoding, Textures};
use super::{Blas, Buffer, Gpu, Triangles};
use crate::mesh::{Alpha, Material, Mesh, luminance};

/// In the order of the index buffer. Windows follow the opaque triangles, so that they win where a
/// model has another face in the same plane. A room's clear triangles count as opaque, since its
/// rays stop at each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Coverage {
    Opaque,
    Window,
    CutOut,
    Blended,
}

/// What goes into a [`MeshOnGpu`].
pub struct MeshSource<'a> {
    pub mesh: &'a Mesh,
    /// Gives a triangle's own `TAG_` bits, with its window or its face of an HLOD proxy if it has one.
    pub tag_of: Box<dyn Fn(usize) -> u32 + Sync + 'a>,
    /// Whether rays can hit it. If not, its BLAS is empty.
    pub meets_rays: bool,
}

pub struct MeshOnGpu {
    /// Where the solid, the cut-out and the blended triangles end.
    pub ends: [u32; 3],
    /// For each triangle on the GPU, its index in the mesh.
    pub order: Vec<u32>,
    /// Whether rays may pass through any of its triangles.
    pub has_clear: bool,
    /// Each material's mean base colour.
    pub albedos: Vec<Vec3>,
    pub blas: Blas,
    indices: Buffer,
    vertices: Buffer,
    extras: Option<Buffer>,
    triangles: Buffer,
    materials: Buffer,
    factors: Option<Buffer>,
}

impl MeshOnGpu {
    /// Their BLASes are built together.
    pub fn all<'a>(
        gpu: &Arc<Gpu>,
        textures: &mut Textures,
        meshes: impl IntoIterator<Item = MeshSource<'a>>,
    ) -> Result<Vec<Self>> {
        let packed = meshes.into_iter().map(|source| Packed::new(textures, source));
        let (packed, solids): (Vec<_>, Vec<_>) = packed.collect::<Result<_>>()?;
        let upload = |(mesh, blas): (Packed, Blas)| {
            Ok(Self {
                indices: Buffer::with(gpu, &mesh.corners)?,
                vertices: Buffer::with(gpu, &mesh.vertices)?,
                extras: mesh.extras.map(|extras| Buffer::with(gpu, &extras)).transpose()?,
                triangles: Buffer::with(gpu, &mesh.triangles)?,
                materials: Buffer::with(gpu, &mesh.materials)?,
                factors: (!mesh.factors.is_empty())
                    .then(|| Buffer::with(gpu, &mesh.factors))
                    .transpose()?,
                has_clear: mesh.triangles.iter().any(|triangle| triangle.tag & TAG_CLEAR != 0),
                albedos: mesh.materials.iter().map(|material| material.mean_colour).collect(),
                ends: mesh.ends,
                order: mesh.order,
                blas,
            })
        };
        packed.into_iter().zip(Blas::build_all(gpu, &solids)?).map(upload).collect()
    }

    pub fn record(&self) -> GpuMesh {
        GpuMesh {
            vertices: (&self.vertices).into(),
            extras: self.extras.as_ref().map(Into::into).unwrap_or_default(),
            indices: (&self.indices).into(),
            triangles: (&self.triangles).into(),
            materials: (&self.materials).into(),
            factors: self.factors.as_ref().map(Into::into).unwrap_or_default(),
            first_cut_out: self.ends[0],
        }
    }
}

/// The contents of a [`MeshOnGpu`], before they are uploaded.
struct Packed {
    ends: [u32; 3],
    order: Vec<u32>,
    corners: Vec<[u32; 3]>,
    vertices: Vec<GpuVertex>,
    extras: Option<Vec<GpuVertexExtras>>,
    triangles: Vec<GpuTriangle>,
    materials: Vec<GpuMaterial>,
    factors: Vec<GpuFactor>,
}

impl Packed {
    /// Also gives the triangles that rays meet.
    fn new(
        textures: &mut Textures,
        MeshSource { mesh, tag_of, meets_rays }: MeshSource,
    ) -> Result<(Self, Triangles)> {
        let coverage =
            |&index: &u32| match mesh.materials[mesh.triangles[index as usize].material as usize] {
                _ if tag_of(index as usize) & TAG_WINDOW != 0 => Coverage::Window,
                Material { alpha: Alpha::Opaque, casts_shadows: true, .. } => Coverage::Opaque,
                Material { alpha: Alpha::Opaque | Alpha::Mask(_), .. } => Coverage::CutOut,
                _ if tag_of(index as usize) & TAG_CLEAR != 0 => Coverage::Opaque,
                _ => Coverage::Blended,
            };
        let mut order: Vec<u32> = (0..mesh.triangles.len() as u32).collect();
        order.sort_by_key(coverage);
        let ends = [Coverage::Window, Coverage::CutOut, Coverage::Blended]
            .map(|last| order.partition_point(|index| coverage(index) <= last) as u32);

        let corners: Vec<[u32; 3]> =
            order.iter().map(|&index| mesh.triangles[index as usize].corners).collect();
        let triangles: Vec<_> = order
            .par_iter()
            .map(|&index| gpu_triangle(mesh, index as usize, tag_of(index as usize)))
            .collect();
        let [first_cut_out, _, end] = if meets_rays { ends } else { [0; 3] };
        let solid = Triangles {
            positions: mesh.vertices.iter().map(|vertex| vertex.position).collect(),
            corners: corners[..end as usize].to_vec(),
            first_cut_out,
        };
        let materials = mesh.materials.iter().zip(mean_vertex_colours(mesh));
        let mut factors = Vec::new();
        let materials = materials
            .map(|(material, colour)| gpu_material(textures, &mut factors, material, colour));
        let (materials, vertices) = (materials.collect::<Result<_>>()?, gpu_vertices(mesh));
        Ok((
            Self {
                ends,
                order,
                corners,
                vertices,
                extras: gpu_extras(mesh),
                triangles,
                materials,
                factors,
            },
            solid,
        ))
    }
}

fn gpu_vertices(mesh: &Mesh) -> Vec<GpuVertex> {
    let packed = mesh.vertices.par_iter().map(|vertex| GpuVertex {
        position: vertex.position,
        normal: pack_direction(vertex.normal),
        uv: vertex.uv,
        colour: pack_vertex_colour(vertex.colour),
    });
    packed.collect()
}

/// `None` if no material would read them.
fn gpu_extras(mesh: &Mesh) -> Option<Vec<GpuVertexExtras>> {
    let has_second_uvs =
        mesh.materials.iter().flat_map(Material::textures).any(|texture| texture.on_second_uv);
    let has_tangents = mesh.materials.iter().any(|material| material.normal_texture.is_some())
        && mesh.vertices.iter().any(|vertex| vertex.tangent.w != 0.0);
    let packed = mesh.vertices.par_iter().map(|vertex| GpuVertexExtras {
        second_uv: vertex.second_uv,
        tangent: pack_direction(vertex.tangent.truncate()),
        handedness: vertex.tangent.w,
    });
    (has_second_uvs || has_tangents).then(|| packed.collect())
}

/// `tag` has the bits that [`MeshSource::tag_of`] gives.
pub fn gpu_triangle(mesh: &Mesh, index: usize, mut tag: u32) -> GpuTriangle {
    let triangle = &mesh.triangles[index];
    if tag & (TAG_WINDOW | TAG_PROXY) == 0 {
        let material = &mesh.materials[triangle.material as usize];
        tag |= triangle.material
            | if luminance(material.emissive) > 0.0 { TAG_EMITS } else { 0 }
            | if material.alpha == Alpha::Blend || !material.casts_shadows { TAG_CLEAR } else { 0 }
            | if material.prelit { TAG_PRELIT } else { 0 }
            | if material.double_sided { TAG_TWO_SIDED } else { 0 };
    }
    let [a, b, c] = mesh.positions(triangle);
    GpuTriangle { tag, normal: pack_direction((b - a).cross(c - a)) }
}

/// Each material's mean vertex colour, weighted by area.
fn mean_vertex_colours(mesh: &Mesh) -> Vec<Vec3> {
    let mut sums = vec![Vec4::ZERO; mesh.materials.len()];
    for triangle in &mesh.triangles {
        let [a, b, c] = mesh.positions(triangle);
        let colour = mesh.vertices[triangle.corners[0] as usize].colour;
        sums[triangle.material as usize] += colour.with_w(1.0) * (b - a).cross(c - a).length();
    }
    sums.iter().map(|sum| sum.truncate() / sum.w.max(f32::MIN_POSITIVE)).collect()
}

/// Appends the material's run of `factors`, if it needs one.
fn gpu_material(
    textures: &mut Textures,
    factors: &mut Vec<GpuFactor>,
    material: &Material,
    vertex_colour: Vec3,
) -> Result<GpuMaterial> {
    let (base_texture, mean) =
        textures.bind(material.base_colour_texture.as_ref(), Encoding::Srgb)?;
    let (extensions, mut first_factor) = (&material.extensions, NONE);
    if extensions.add_layers() {
        first_factor = factors.len() as u32;
        for (value, texture, is_srgb) in extensions.factors() {
            let encoding = if is_srgb { Encoding::Srgb } else { Encoding::Linear };
            factors.push(GpuFactor { value, map: textures.bind(texture, encoding)?.0 });
        }
    }
    let reflectance = ((extensions.ior - 1.0) / (extensions.ior + 1.0)).powi(2);
    Ok(GpuMaterial {
        base_colour: material.base_colour.truncate(),
        alpha: material.base_colour.w,
        alpha_cutoff: if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
        mean_colour: (material.base_colour * mean).truncate() * vertex_colour,
        variation: material.variation().map_or(NONE, |class| class as u32),
        emissive: material.emissive,
        metallic: material.metallic,
        roughness: material.roughness,
        normal_scale: material.normal_scale,
        head_on: reflectance * extensions.specular_colour.value,
        specular: extensions.specular.value,
        is_blended: (material.alpha == Alpha::Blend).into(),
        casts_shadows: material.casts_shadows.into(),
        first_factor,
        tint: material.tint.map_or(NONE, u32::from),
        slides: material.slides.into(),
        base_texture,
        surface_texture: textures
            .bind(material.metallic_roughness_texture.as_ref(), Encoding::Linear)?
            .0,
        normal_texture: textures.bind(material.normal_texture.as_ref(), Encoding::Linear)?.0,
        emissive_texture: textures.bind(material.emissive_texture.as_ref(), Encoding::Srgb)?.0,
    })
}
