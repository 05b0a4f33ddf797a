//! Eight-wide bounding volume hierarchies, in the form that `glsl/common/bvh.glsl` traverses.
//!
//! The boxes are those of Ylitie, Karras and Laine 2017, "Efficient Incoherent Ray Traversal on
//! GPUs Through Compressed Wide BVHs", as `obvhs` builds them.

use anyhow::{Context, Result};
use bytemuck::{Pod, Zeroable};
use glam::{UVec3, Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::bvh2::node::Bvh2Node;
use obvhs::bvh2::reinsertion::ReinsertionOptimizer;
use obvhs::bvh2::{Bvh2, DEFAULT_MAX_STACK_DEPTH};
use obvhs::cwbvh::CwBvh;
use obvhs::cwbvh::bvh2_to_cwbvh::bvh2_to_cwbvh;
use obvhs::cwbvh::node::CwBvhNode;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};

/// The most levels of nodes in one BVH. The shader's stack holds a TLAS and a BLAS.
const MOST_LEVELS: usize = 20;
/// The share of nodes for which the builder seeks a better place.
const REINSERTED_SHARE: f32 = 0.05;

/// `BvhNode` in the shader, which explains the fields.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Node {
    corner: Vec3,
    pub present: u32,
    steps: [u32; 2],
    pub first_child: u32,
    pub first_triangle: u32,
    planes: [[u8; 8]; 6],
}

impl From<&CwBvhNode> for Node {
    fn from(node: &CwBvhNode) -> Self {
        let mut present = u32::from(node.imask) << 24;
        for (slot, meta) in node.child_meta.into_iter().enumerate() {
            if node.imask >> slot & 1 == 0 {
                // A leaf's top three bits count its primitives in unary.
                present |= u32::from(meta >> 5) << (3 * slot);
            }
        }
        let [x, y, z] = node.e.map(|exponent| u32::from(exponent) << 23);
        Self {
            corner: node.p,
            present,
            steps: [x | y >> 16, z],
            first_child: node.child_base_idx,
            first_triangle: node.primitive_base_idx,
            planes: [
                node.child_min_x,
                node.child_max_x,
                node.child_min_y,
                node.child_max_y,
                node.child_min_z,
                node.child_max_z,
            ],
        }
    }
}

/// A BVH over `boxes`, whose leaves hold up to `leaf_size` of the `labels`.
pub fn build(boxes: &[Aabb], labels: &[u32], leaf_size: u32) -> Result<CwBvh> {
    if boxes.is_empty() {
        return Ok(CwBvh { nodes: vec![CwBvhNode::default()], ..CwBvh::default() });
    }
    let boxes: Vec<Aabb> = boxes.iter().zip(0..).map(|(&one, seed)| widened(one, seed)).collect();
    let widen_if_shallow = |binary: &Bvh2| {
        let wide = bvh2_to_cwbvh(binary, leaf_size, true, false);
        (levels(&wide) <= MOST_LEVELS).then_some(wide)
    };
    let mut tree = (clustered(&boxes).and_then(|binary| widen_if_shallow(&binary)))
        .or_else(|| widen_if_shallow(&halved(&boxes)))
        .context("a mesh has too many triangles for the compute back end")?;
    // Labels are applied last, since `obvhs` uses the primitive indices to index their own array.
    tree.primitive_indices.iter_mut().for_each(|index| *index = labels[*index as usize]);
    Ok(tree)
}

/// Pads a box to cover the rounding of the triangle test, which grows with the triangle. The
/// padding also varies slightly with `seed`, since clustering takes quadratic time over identical
/// boxes.
fn widened(exact: Aabb, seed: u32) -> Aabb {
    const ODD: UVec3 = UVec3::new(0x9E37_79B1, 0x85EB_CA77, 0xC2B2_AE3D);
    let size = exact.max - exact.min;
    let share = ODD.wrapping_mul(UVec3::splat(seed)).as_vec3a() * (1e-3 / u32::MAX as f32);
    let rounding = 1e-6 * size.max_element();
    Aabb::new(exact.min - size * share - rounding, exact.max + size * (1e-3 - share) + rounding)
}

/// Meister and Bittner 2018, "Parallel Locally-Ordered Clustering". `None` if the BVH is so deep
/// that recursing over it is unsafe.
fn clustered(boxes: &[Aabb]) -> Option<Bvh2> {
    let indices = (0..boxes.len() as u32).collect();
    let (distance, precision) = (PlocSearchDistance::Medium, SortPrecision::U64);
    let mut binary =
        PlocBuilder::with_capacity(boxes.len()).build(distance, boxes, indices, precision, 2);
    (binary.max_depth <= 4 * DEFAULT_MAX_STACK_DEPTH).then(|| {
        ReinsertionOptimizer::default().run(&mut binary, REINSERTED_SHARE, None);
        binary
    })
}

/// A slower BVH that is shallow whatever the boxes: each node is split at its median.
fn halved(boxes: &[Aabb]) -> Bvh2 {
    let mut order: Vec<usize> = (0..boxes.len()).collect();
    let mut nodes = vec![Bvh2Node::default()];
    let mut waiting = vec![(0, &mut order[..])];
    while let Some((node, members)) = waiting.pop() {
        let bounds = members.iter().fold(Aabb::empty(), |all, &one| all.union(&boxes[one]));
        if let [only] = *members {
            nodes[node] = Bvh2Node::new(bounds, 1, only as u32);
            continue;
        }
        let (axis, middle, first_child) = (bounds.largest_axis(), members.len() / 2, nodes.len());
        let along = |&one: &usize| boxes[one].center()[axis];
        members.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
        nodes[node] = Bvh2Node::new(bounds, 0, first_child as u32);
        nodes.extend([Bvh2Node::default(); 2]);
        let (low, high) = members.split_at_mut(middle);
        waiting.extend([(first_child, low), (first_child + 1, high)]);
    }
    Bvh2 { nodes, primitive_indices: (0..boxes.len() as u32).collect(), ..Bvh2::default() }
}

fn levels(tree: &CwBvh) -> usize {
    let mut levels = vec![1; tree.nodes.len()];
    // Children come after their parents.
    for (index, node) in tree.nodes.iter().enumerate() {
        let level = levels[index] + 1;
        levels[node.child_base_idx as usize..][..node.imask.count_ones() as usize].fill(level);
    }
    levels.into_iter().max().unwrap_or(0)
}

/// Whether the areas that the builder compares stay finite.
pub fn is_in_range(point: Vec3A) -> bool {
    point.abs().cmplt(Vec3A::splat(1e12)).all()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_shallow_and_whole(tree: &CwBvh, count: u32) {
        let mut labels = tree.primitive_indices.clone();
        labels.sort_unstable();
        assert!(levels(tree) <= MOST_LEVELS && labels.into_iter().eq(0..count));
    }

    #[test]
    fn copies_and_nested_boxes_make_shallow_trees() {
        let cube = |half: f32| Aabb::new(Vec3A::splat(-half), Vec3A::splat(half));
        let nested: Vec<_> = (0..300).map(|step| cube(1e-6 * 1.14_f32.powi(step))).collect();
        for boxes in [vec![cube(1.0); 20_000], nested] {
            let count = boxes.len() as u32;
            assert_shallow_and_whole(&build(&boxes, &Vec::from_iter(0..count), 1).unwrap(), count);
            let binary = halved(&boxes);
            assert_shallow_and_whole(&bvh2_to_cwbvh(&binary, 3, true, false), count);
        }
    }
}
