//! A bounding volume hierarchy over boxes, for queries on the CPU. `obvhs` builds and traverses it.

use std::ops::Range;

use glam::{Vec3, Vec3A};
use obvhs::aabb::Aabb;
use obvhs::bvh2::Bvh2;
use obvhs::bvh2::node::Bvh2Node;
use obvhs::fast_stack;
use obvhs::ploc::{PlocBuilder, PlocSearchDistance, SortPrecision};
use obvhs::ray::{Ray, RayHit};

use super::bounds::Bounds;
use crate::hash::Chance;

/// The most items in a leaf.
const LEAF_SIZE: u32 = 8;

/// Coordinates are clamped to this, so that the areas which the builder compares stay finite.
const FARTHEST: f32 = 1e12;

/// Items are known by their place among the boxes that it was built from.
pub struct Bvh {
    hierarchy: Bvh2,
    /// The items of each of the hierarchy's primitives.
    leaves: Vec<Range<u32>>,
    boxes: Vec<Bounds>,
}

impl Bvh {
    pub fn new(boxes: impl IntoIterator<Item = Bounds>) -> Self {
        let boxes: Vec<Bounds> = boxes.into_iter().collect();
        let (leaves, mut leaf_boxes) = leaves(&boxes);
        leaf_boxes.iter_mut().zip(0..).for_each(|(aabb, seed)| *aabb = padded(*aabb, seed));
        let indices = (0..leaves.len() as u32).collect();
        let (distance, precision) = (PlocSearchDistance::VeryLow, SortPrecision::U64);
        let hierarchy = PlocBuilder::new().build(distance, &leaf_boxes, indices, precision, 0);
        Self { hierarchy, leaves, boxes }
    }

    /// The items whose boxes come within `reach` of the given one along every axis, in order.
    pub fn near(&self, [low, high]: Bounds, reach: Vec3) -> Vec<usize> {
        let mut found = Vec::new();
        self.touching([low - reach, high + reach], |item| {
            found.push(item);
            true
        });
        found.sort_unstable();
        found
    }

    /// Calls `visit` with the items whose boxes touch the given one, for as long as it returns true.
    pub fn touching(&self, [low, high]: Bounds, mut visit: impl FnMut(usize) -> bool) {
        let touches = |&item: &usize| {
            self.boxes[item][0].cmple(high).all() && self.boxes[item][1].cmpge(low).all()
        };
        self.hierarchy.aabb_traverse(Aabb::new(low.into(), high.into()), |hierarchy, node| {
            self.items(&hierarchy.nodes[node as usize]).filter(touches).all(&mut visit)
        });
    }

    /// Calls `visit` with every item that a ray may meet within `reach`, roughly from near to far.
    /// It may shorten the reach, and ends the search by making it 0.
    pub fn along_ray(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        mut visit: impl FnMut(usize, &mut f32),
    ) {
        if !(origin.is_finite() && direction.is_finite()) {
            return;
        }
        let ray = Ray::new(origin.into(), direction.into(), 0.0, reach);
        let in_leaf = |node: &Bvh2Node, ray: &mut Ray, _: &mut RayHit| {
            self.items(node).all(|item| {
                visit(item, &mut ray.tmax);
                ray.tmax > 0.0
            })
        };
        fast_stack!(u32, (96, 192), self.hierarchy.max_depth, stack, {
            self.hierarchy.ray_traverse_dynamic(&mut stack, ray, &mut RayHit::none(), in_leaf)
        });
    }

    fn items(&self, leaf: &Bvh2Node) -> impl Iterator<Item = usize> + use<> {
        let primitive = self.hierarchy.primitive_indices[leaf.first_index as usize];
        self.leaves[primitive as usize].clone().map(|item| item as usize)
    }
}

/// Runs of consecutive boxes that lie together, as a mesh's triangles mostly do, and the box of
/// each run. The builder gives every primitive two nodes, so runs save most of its time and memory.
fn leaves(boxes: &[Bounds]) -> (Vec<Range<u32>>, Vec<Aabb>) {
    let (mut runs, mut unions) = (Vec::<Range<u32>>::new(), Vec::<Aabb>::new());
    let mut summed_area = 0.0;
    for (corners, item) in boxes.iter().zip(0..) {
        let [low, high] = corners.map(|corner| corner.map(|part| part.clamp(-FARTHEST, FARTHEST)));
        if !low.cmple(high).all() {
            continue;
        }
        let aabb = Aabb::new(low.into(), high.into());
        summed_area += aabb.half_area();
        if let Some((run, union)) = runs.last_mut().zip(unions.last_mut())
            && run.end == item
            && item - run.start < LEAF_SIZE
            && union.union(&aabb).half_area() <= summed_area
        {
            (run.end, *union) = (item + 1, union.union(&aabb));
        } else {
            summed_area = aabb.half_area();
            runs.push(item..item + 1);
            unions.push(aabb);
        }
    }
    (runs, unions)
}

/// Covers the rounding of a ray's test against the box. Each box grows by a different amount, since
/// the builder takes quadratic time over boxes that are identical or evenly spaced.
fn padded(exact: Aabb, seed: u64) -> Aabb {
    let rounding = 1e-4 + 2e-6 * exact.min.abs().max(exact.max.abs()).max_element();
    let jitter = rounding + 0.01 * exact.diagonal();
    let chance = Chance::new(seed);
    let [below, above] = [[0, 1, 2], [3, 4, 5]]
        .map(|parts| rounding + jitter * Vec3A::from(parts.map(|part| chance.part(part).unit())));
    Aabb::new(exact.min - below, exact.max + above)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn identical_nested_and_evenly_spaced_boxes_are_all_found_in_a_shallow_hierarchy() {
        let cube = |middle: Vec3, half: f32| [middle - half, middle + half];
        let cases: [Vec<Bounds>; 5] = [
            Vec::new(),
            vec![cube(Vec3::ZERO, 1.0); 40_000],
            vec![cube(Vec3::splat(5e3), 0.0); 40_000],
            (0..40_000).map(|n| cube(Vec3::X * 3.0 * n as f32, 0.5)).collect(),
            (0..400).map(|n| cube(Vec3::ZERO, 1e-6 * 1.14_f32.powi(n))).collect(),
        ];
        for boxes in cases {
            let bvh = Bvh::new(boxes.iter().copied());
            assert!(bvh.hierarchy.max_depth <= 192, "{}", bvh.hierarchy.max_depth);
            let all = bvh.near([Vec3::ZERO; 2], Vec3::splat(f32::MAX));
            assert!(all.into_iter().eq(0..boxes.len()));
            let through = boxes.first().map_or(Vec3::ZERO, |[low, high]| low.midpoint(*high));
            let mut met = 0;
            bvh.along_ray(through - Vec3::X, Vec3::X, f32::MAX, |_, _| met += 1);
            assert_eq!(met, boxes.len());
        }
    }
}
