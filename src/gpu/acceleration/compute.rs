//! The BLASes and TLASes of the compute back end: BVHs built on the CPU, and laid out for the shader.

use std::sync::Arc;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::splits::split_aabbs_preset;
use obvhs::triangle::Triangle;
use rayon::prelude::*;

use super::bvh::{self, Node, is_in_range};
use super::{Storage, Structure, TlasInstance, Triangles};
use crate::gpu::{Buffer, Gpu};

/// `BvhTriangle` in `glsl/common/bvh.glsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LeafTriangle {
    a: Vec3,
    index: u32,
    b: Vec3,
    is_cut_out: u32,
    c: Vec3,
    _padding: u32,
    normal: Vec3,
    _more_padding: u32,
}

/// An instance, which stands among the nodes of a TLAS in place of a leaf.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct InstanceNode {
    origin: Vec3,
    label: u32,
    blas: [u32; 2],
    index: u32,
    /// All ones, where a [`Node`] has its first triangle.
    mark: u32,
    local_from_parent: [[f32; 4]; 3],
}

/// A BVH as the shader reads it, with the box round all that is in it.
struct Packed {
    bytes: Vec<u8>,
    bounds: Option<Aabb>,
}

pub fn build_blases(gpu: &Arc<Gpu>, meshes: &[Triangles]) -> Result<Vec<Structure>> {
    let packed = meshes.par_iter().map(pack_triangles).collect::<Result<Vec<_>>>()?;
    packed.iter().map(|bvh| upload(gpu, bvh)).collect()
}

pub fn build_tlas(gpu: &Arc<Gpu>, instances: &[TlasInstance]) -> Result<Structure> {
    upload(gpu, &pack_instances(instances)?)
}

fn upload(gpu: &Arc<Gpu>, bvh: &Packed) -> Result<Structure> {
    let nodes = Buffer::with(gpu, &bvh.bytes)?;
    Ok(Structure {
        address: nodes.address(),
        bounds: bvh.bounds,
        _storage: Storage::Bvh { _nodes: nodes },
    })
}

/// The nodes, and then the triangles in the order of the leaves.
fn pack_triangles(mesh: &Triangles) -> Result<Packed> {
    let triangles = mesh.corners.iter().map(|corners| {
        let [v0, v1, v2] = corners.map(|corner| mesh.positions[corner as usize].into());
        Triangle { v0, v1, v2 }
    });
    let triangles: Vec<Triangle> = triangles.collect();
    let (mut boxes, mut labels): (Vec<Aabb>, Vec<u32>) = (triangles.iter().zip(0..))
        .filter(|(one, _)| [one.v0, one.v1, one.v2].into_iter().all(is_in_range))
        .filter(|(one, _)| normal_of(one) != Vec3::ZERO)
        .map(|(one, index)| (one.aabb(), index))
        .unzip();
    let bounds = boxes.iter().copied().reduce(|all, one| all.union(&one));
    // A long slanted triangle goes into several leaves, each with a tighter box.
    let areas = || boxes.iter().map(Aabb::half_area);
    let (mean, largest) = (areas().sum::<f32>() / boxes.len() as f32, areas().fold(0.0, f32::max));
    split_aabbs_preset(&mut boxes, &mut labels, &triangles, mean, largest);
    let bvh = bvh::build(&boxes, &labels, 3)?;

    let skipped = (bvh.nodes.len() * size_of::<Node>()).div_ceil(size_of::<LeafTriangle>());
    let mut bytes =
        Vec::with_capacity((skipped + bvh.primitive_indices.len()) * size_of::<LeafTriangle>());
    for mut node in bvh.nodes.iter().map(Node::from) {
        node.first_triangle += skipped as u32;
        bytes.extend_from_slice(bytemuck::bytes_of(&node));
    }
    bytes.resize(skipped * size_of::<LeafTriangle>(), 0);
    for index in bvh.primitive_indices {
        let triangle = &triangles[index as usize];
        bytes.extend_from_slice(bytemuck::bytes_of(&LeafTriangle {
            a: triangle.v0.into(),
            b: triangle.v1.into(),
            c: triangle.v2.into(),
            normal: normal_of(triangle),
            index,
            is_cut_out: u32::from(index >= mesh.first_cut_out),
            ..Zeroable::zeroed()
        }));
    }
    Ok(Packed { bytes, bounds })
}

/// The unit normal, computed in double precision for slivers. Zero if the triangle has no area.
fn normal_of(triangle: &Triangle) -> Vec3 {
    let [a, b, c] = [triangle.v0, triangle.v1, triangle.v2].map(|corner| corner.as_dvec3());
    (b - a).cross(c - a).normalize_or_zero().as_vec3()
}

fn pack_instances(instances: &[TlasInstance]) -> Result<Packed> {
    let (boxes, labels): (Vec<Aabb>, Vec<u32>) = (instances.iter().zip(0..))
        .filter_map(|(instance, index)| Some((placed_bounds(instance)?, index)))
        .unzip();
    let instance = |index: u32| instance_node(&instances[index as usize], index);
    let nodes = if let [only] = labels[..] {
        vec![instance(only)]
    } else {
        let bvh = bvh::build(&boxes, &labels, 1)?;
        let mut nodes = vec![Node::default()];
        let mut waiting = vec![(0, 0)];
        while let Some((from, to)) = waiting.pop() {
            let source = &bvh.nodes[from as usize];
            let (mut child, mut leaf) = (source.child_base_idx, source.primitive_base_idx as usize);
            let mut node = Node::from(source);
            (node.present, node.first_child) = (0, nodes.len() as u32);
            for slot in (0..8).filter(|&slot| source.child_meta[slot] != 0) {
                node.present |= 1 << (24 + slot);
                if source.imask >> slot & 1 == 1 {
                    waiting.push((child, nodes.len()));
                    nodes.push(Node::default());
                    child += 1;
                } else {
                    nodes.push(instance(bvh.primitive_indices[leaf]));
                    leaf += 1;
                }
            }
            nodes[to] = node;
        }
        nodes
    };
    Ok(Packed { bytes: bytemuck::cast_slice(&nodes).to_vec(), bounds: None })
}

/// `None` if no ray can meet it, because it is empty or squashed flat.
fn placed_bounds(instance: &TlasInstance) -> Option<Aabb> {
    let (local, pose) = (instance.bounds?, instance.parent_from_local);
    let centre = pose.transform_point3a(local.center());
    let reach = pose.matrix3.abs() * (local.max - local.center());
    let reach = reach + 1e-6 * (reach + centre.abs()).max_element();
    let is_solid = pose.matrix3.determinant().is_normal() && is_in_range(centre.abs() + reach);
    is_solid.then(|| Aabb::new(centre - reach, centre + reach))
}

fn instance_node(instance: &TlasInstance, index: u32) -> Node {
    let Mat3A { x_axis, y_axis, z_axis } = instance.parent_from_local.matrix3.inverse();
    bytemuck::cast(InstanceNode {
        origin: instance.parent_from_local.translation.into(),
        label: instance.label,
        blas: [instance.address as u32, (instance.address >> 32) as u32],
        index,
        mark: u32::MAX,
        local_from_parent: [x_axis, y_axis, z_axis].map(|axis: Vec3A| axis.extend(0.0).to_array()),
    })
}
