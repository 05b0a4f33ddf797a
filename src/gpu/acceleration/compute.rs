//! The structures of the compute back end: trees built on the CPU, and laid out for the shader.

use std::sync::Arc;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use glam::{Mat3A, Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::splits::split_aabbs_preset;
use obvhs::triangle::Triangle;
use rayon::prelude::*;

use super::tree::{self, Node, is_in_range};
use super::{Placement, Storage, Structure, Triangles};
use crate::gpu::{Buffer, Gpu};

/// `TreeTriangle` in `glsl/bound/tree.glsl`.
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

/// A placement, which stands among the nodes of the upper tree in place of a leaf.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct InstanceNode {
    origin: Vec3,
    label: u32,
    tree: [u32; 2],
    index: u32,
    /// All ones, where a [`Node`] has its first triangle.
    mark: u32,
    local_from_parent: [[f32; 4]; 3],
}

/// A tree as the shader reads it, with the box round all that is in it.
struct Packed {
    bytes: Vec<u8>,
    bounds: Option<Aabb>,
}

pub fn of_triangles(gpu: &Arc<Gpu>, meshes: &[Triangles]) -> Result<Vec<Structure>> {
    upload(gpu, &meshes.par_iter().map(pack_triangles).collect::<Result<Vec<_>>>()?)
}

pub fn of_placements(gpu: &Arc<Gpu>, placements: &[Placement]) -> Result<Structure> {
    Ok(upload(gpu, &[pack_placements(placements)?])?.remove(0))
}

fn upload(gpu: &Arc<Gpu>, trees: &[Packed]) -> Result<Vec<Structure>> {
    let mut buffers = Vec::new();
    let spent = gpu.run(|commands| {
        commands.pass("structures");
        for tree in trees {
            buffers.push(Buffer::recorded(commands, &tree.bytes)?);
        }
        Ok(())
    })?;
    let structures = buffers.into_iter().zip(trees).map(|(buffer, tree)| Structure {
        build_ms: spent.passes[0].milliseconds,
        address: buffer.address(),
        bounds: tree.bounds,
        _storage: Storage::Tree { _nodes: buffer },
    });
    Ok(structures.collect())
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
    let tree = tree::build(&boxes, &labels, 3)?;

    let skipped = (tree.nodes.len() * size_of::<Node>()).div_ceil(size_of::<LeafTriangle>());
    let mut bytes =
        Vec::with_capacity((skipped + tree.primitive_indices.len()) * size_of::<LeafTriangle>());
    for mut node in tree.nodes.iter().map(Node::from) {
        node.first_triangle += skipped as u32;
        bytes.extend_from_slice(bytemuck::bytes_of(&node));
    }
    bytes.resize(skipped * size_of::<LeafTriangle>(), 0);
    for index in tree.primitive_indices {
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

/// In double precision, which a sliver needs. Zero if the triangle has no area.
fn normal_of(triangle: &Triangle) -> Vec3 {
    let [a, b, c] = [triangle.v0, triangle.v1, triangle.v2].map(|corner| corner.as_dvec3());
    (b - a).cross(c - a).normalize_or_zero().as_vec3()
}

fn pack_placements(placements: &[Placement]) -> Result<Packed> {
    let (boxes, labels): (Vec<Aabb>, Vec<u32>) = (placements.iter().zip(0..))
        .filter_map(|(placement, index)| Some((placed_bounds(placement)?, index)))
        .unzip();
    let instance = |index: u32| instance_node(&placements[index as usize], index);
    let nodes = if let [only] = labels[..] {
        vec![instance(only)]
    } else {
        let tree = tree::build(&boxes, &labels, 1)?;
        let mut nodes = vec![Node::default()];
        let mut waiting = vec![(0, 0)];
        while let Some((from, to)) = waiting.pop() {
            let source = &tree.nodes[from as usize];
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
                    nodes.push(instance(tree.primitive_indices[leaf]));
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
fn placed_bounds(placement: &Placement) -> Option<Aabb> {
    let (local, pose) = (placement.bounds?, placement.parent_from_local);
    let centre = pose.transform_point3a(local.center());
    let reach = pose.matrix3.abs() * (local.max - local.center());
    let reach = reach + 1e-6 * (reach + centre.abs()).max_element();
    let is_solid = pose.matrix3.determinant().is_normal() && is_in_range(centre.abs() + reach);
    is_solid.then(|| Aabb::new(centre - reach, centre + reach))
}

fn instance_node(placement: &Placement, index: u32) -> Node {
    let Mat3A { x_axis, y_axis, z_axis } = placement.parent_from_local.matrix3.inverse();
    bytemuck::cast(InstanceNode {
        origin: placement.parent_from_local.translation.into(),
        label: placement.label,
        tree: [placement.address as u32, (placement.address >> 32) as u32],
        index,
        mark: u32::MAX,
        local_from_parent: [x_axis, y_axis, z_axis].map(|axis: Vec3A| axis.extend(0.0).to_array()),
    })
}
