//! A mesh on the GPU, with its triangles sorted by how they are drawn.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{Vec3, Vec4};

use super::layout::{
    GpuMaterial, GpuMesh, GpuTriangle, GpuVertex, NONE, TAG_EMITS, TAG_WINDOW, luminance,
    pack_direction, pack_vertex_colour,
};
use super::textures::{Encoding, Textures};
use crate::gpu::{Buffer, Gpu, Structure, Triangles};
use crate::scene::mesh::{Alpha, Material, Mesh};

/// In the order of the index buffer. Rays meet all but the blended ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coverage {
    Window,
    Opaque,
    CutOut,
    Blended,
}

/// Triangles that one draw call can take.
#[derive(Clone, Debug)]
pub struct Run {
    pub coverage: Coverage,
    pub double_sided: bool,
    pub triangles: Range<u32>,
}

pub struct MeshOnGpu {
    pub runs: Vec<Run>,
    /// For each triangle on the GPU, its index in the mesh.
    pub order: Vec<u32>,
    pub structure: Structure,
    pub indices: Buffer,
    vertices: Buffer,
    triangles: Buffer,
    materials: Buffer,
    first_cut_out: u32,
}

impl MeshOnGpu {
    /// `tag_of` gives a triangle's own `TAG_` bits, with its window if it has one.
    pub fn new(
        gpu: &Arc<Gpu>,
        textures: &mut Textures,
        mesh: &Mesh,
        tag_of: impl Fn(usize) -> u32,
    ) -> Result<Self> {
        Ok(Self::all(gpu, textures, [(mesh, tag_of)])?.remove(0))
    }

    /// As [`Self::new`] for each mesh and its `tag_of`, in two submissions for them all.
    pub fn all<'a>(
        gpu: &Arc<Gpu>,
        textures: &mut Textures,
        meshes: impl IntoIterator<Item = (&'a Mesh, impl Fn(usize) -> u32)>,
    ) -> Result<Vec<Self>> {
        let packed = meshes.into_iter().map(|(mesh, tag_of)| Packed::new(textures, mesh, tag_of));
        let (packed, solids): (Vec<_>, Vec<_>) = packed.collect::<Result<_>>()?;
        let structures = Structure::of_triangles(gpu, &solids)?;
        let mut uploaded = Vec::new();
        gpu.run(|commands| {
            for (mesh, structure) in packed.into_iter().zip(structures) {
                uploaded.push(Self {
                    indices: Buffer::recorded(commands, &mesh.corners)?,
                    vertices: Buffer::recorded(commands, &mesh.vertices)?,
                    triangles: Buffer::recorded(commands, &mesh.triangles)?,
                    materials: Buffer::recorded(commands, &mesh.materials)?,
                    runs: mesh.runs,
                    order: mesh.order,
                    first_cut_out: mesh.first_cut_out,
                    structure,
                });
            }
            Ok(())
        })?;
        Ok(uploaded)
    }

    pub fn record(&self) -> GpuMesh {
        GpuMesh {
            vertices: (&self.vertices).into(),
            indices: (&self.indices).into(),
            triangles: (&self.triangles).into(),
            materials: (&self.materials).into(),
            first_cut_out: self.first_cut_out,
        }
    }
}

/// The contents of a [`MeshOnGpu`], before they are uploaded.
struct Packed {
    runs: Vec<Run>,
    order: Vec<u32>,
    corners: Vec<[u32; 3]>,
    vertices: Vec<GpuVertex>,
    triangles: Vec<GpuTriangle>,
    materials: Vec<GpuMaterial>,
    first_cut_out: u32,
}

impl Packed {
    /// Also gives the triangles that rays meet.
    fn new(
        textures: &mut Textures,
        mesh: &Mesh,
        tag_of: impl Fn(usize) -> u32,
    ) -> Result<(Self, Triangles)> {
        let kind_of = |&index: &u32| {
            let material = &mesh.materials[mesh.triangles[index as usize].material as usize];
            match material.alpha {
                _ if tag_of(index as usize) & TAG_WINDOW != 0 => (Coverage::Window, false),
                Alpha::Opaque => (Coverage::Opaque, material.double_sided),
                Alpha::Mask(_) => (Coverage::CutOut, material.double_sided),
                Alpha::Blend => (Coverage::Blended, material.double_sided),
            }
        };
        let mut order: Vec<u32> = (0..mesh.triangles.len() as u32).collect();
        order.sort_by_cached_key(kind_of);
        let mut end = 0;
        let runs = order.chunk_by(|a, b| kind_of(a) == kind_of(b)).map(|run| {
            let ((coverage, double_sided), start) = (kind_of(&run[0]), end);
            end += run.len() as u32;
            Run { coverage, double_sided, triangles: start..end }
        });
        let runs = runs.collect();
        let first_of = |coverage| order.partition_point(|index| kind_of(index).0 < coverage) as u32;
        let (first_cut_out, first_blended) =
            (first_of(Coverage::CutOut), first_of(Coverage::Blended));

        let corners: Vec<[u32; 3]> =
            order.iter().map(|&index| mesh.triangles[index as usize].corners).collect();
        let triangles: Vec<_> = order
            .iter()
            .map(|&index| gpu_triangle(mesh, index as usize, tag_of(index as usize)))
            .collect();
        let solid = Triangles {
            positions: mesh.vertices.iter().map(|vertex| vertex.position).collect(),
            corners: corners[..first_blended as usize].to_vec(),
            first_cut_out,
        };
        let materials = mesh.materials.iter().zip(mean_vertex_colours(mesh));
        let materials =
            materials.map(|(material, colour)| gpu_material(textures, material, colour));
        let (materials, vertices) = (materials.collect::<Result<_>>()?, gpu_vertices(mesh));
        Ok((Self { runs, order, corners, vertices, triangles, materials, first_cut_out }, solid))
    }
}

fn gpu_vertices(mesh: &Mesh) -> Vec<GpuVertex> {
    let packed = mesh.vertices.iter().map(|vertex| GpuVertex {
        position: vertex.position,
        normal: pack_direction(vertex.normal),
        uv: vertex.uv,
        colour: pack_vertex_colour(vertex.colour),
    });
    packed.collect()
}

fn gpu_triangle(mesh: &Mesh, index: usize, mut tag: u32) -> GpuTriangle {
    let triangle = &mesh.triangles[index];
    if tag & TAG_WINDOW == 0 {
        let emits = luminance(mesh.materials[triangle.material as usize].emissive) > 0.0;
        tag |= triangle.material | if emits { TAG_EMITS } else { 0 };
    }
    let [a, b, c] = mesh.positions(triangle);
    GpuTriangle { tag, normal: pack_direction((b - a).cross(c - a)) }
}

/// For each material, weighted by area.
fn mean_vertex_colours(mesh: &Mesh) -> Vec<Vec3> {
    let mut sums = vec![Vec4::ZERO; mesh.materials.len()];
    for triangle in &mesh.triangles {
        let [a, b, c] = mesh.positions(triangle);
        let colour = mesh.vertices[triangle.corners[0] as usize].colour;
        sums[triangle.material as usize] += colour.with_w(1.0) * (b - a).cross(c - a).length();
    }
    sums.iter().map(|sum| sum.truncate() / sum.w.max(f32::MIN_POSITIVE)).collect()
}

fn gpu_material(
    textures: &mut Textures,
    material: &Material,
    vertex_colour: Vec3,
) -> Result<GpuMaterial> {
    let (base_texture, mean) =
        textures.bind(material.base_colour_texture.as_ref(), Encoding::Srgb)?;
    Ok(GpuMaterial {
        base_colour: material.base_colour.truncate(),
        alpha: material.base_colour.w,
        alpha_cutoff: if let Alpha::Mask(cutoff) = material.alpha { cutoff } else { 0.0 },
        mean_colour: (material.base_colour * mean).truncate() * vertex_colour,
        emissive: material.emissive,
        metallic: material.metallic,
        roughness: material.roughness,
        normal_scale: material.normal_scale,
        tint: material.tint.map_or(NONE, u32::from),
        base_texture,
        surface_texture: textures
            .bind(material.metallic_roughness_texture.as_ref(), Encoding::Linear)?
            .0,
        normal_texture: textures.bind(material.normal_texture.as_ref(), Encoding::Linear)?.0,
        emissive_texture: textures.bind(material.emissive_texture.as_ref(), Encoding::Srgb)?.0,
    })
}
