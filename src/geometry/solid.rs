//! A building's triangles in building space, and rays against them.

use glam::Vec3;

use super::tree::{Bounds, Tree, bounds_of, span_of};
use crate::mesh::{Alpha, Mesh};

/// Blended surfaces less opaque than this, such as glass railings, do not close anything off.
const SEE_THROUGH_ALPHA: f32 = 0.9;

/// Metres past a surface at which to look for the sky.
const BEYOND: f32 = 0.05;

pub struct Solid {
    /// One for each triangle of the mesh, counter-clockwise from its front.
    pub triangles: Vec<[Vec3; 3]>,
    pub bounds: Bounds,
    blocks: Vec<bool>,
    tree: Tree,
}

impl Solid {
    /// Triangles for which `is_glass` holds block rays whatever their material.
    pub fn new(mesh: &Mesh, scale: Vec3, is_glass: impl Fn(usize) -> bool) -> Self {
        let mirrored = scale.signum().element_product() < 0.0;
        let triangles: Vec<[Vec3; 3]> = (mesh.triangles.iter())
            .map(|triangle| mesh.positions(triangle).map(|point| point * scale))
            .map(|[a, b, c]| if mirrored { [a, c, b] } else { [a, b, c] })
            .collect();
        let blocks = (mesh.triangles.iter().enumerate())
            .map(|(index, triangle)| {
                let material = &mesh.materials[triangle.material as usize];
                is_glass(index)
                    || material.alpha != Alpha::Blend
                    || material.base_colour.w >= SEE_THROUGH_ALPHA
            })
            .collect();
        Self {
            bounds: bounds_of(triangles.iter().flatten().copied()),
            tree: Tree::new(triangles.iter().copied().map(bounds_of)),
            triangles,
            blocks,
        }
    }

    /// Whether a ray meets nothing.
    pub fn escapes(&self, origin: Vec3, direction: Vec3) -> bool {
        !self.cast(origin, direction, f32::MAX, |triangle, _| self.blocks[triangle])
    }

    /// The distance and index of every triangle along a ray, nearest first.
    pub fn hits(&self, origin: Vec3, direction: Vec3, reach: f32) -> Vec<(f32, usize)> {
        let mut hits = Vec::new();
        self.cast(origin, direction, reach, |triangle, distance| {
            hits.push((distance, triangle));
            false
        });
        hits.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        hits
    }

    /// How far a level ray from indoors runs to the outer wall, passing inner ones and whatever
    /// is nearer than `skip`. Infinite where the model has no such wall.
    pub fn way_out(&self, origin: Vec3, direction: Vec3, skip: f32) -> f32 {
        let skywards = [direction, (direction + Vec3::Y).normalize(), Vec3::Y];
        let leads_out = |distance: f32| {
            let beyond = origin + direction * (distance + BEYOND);
            skywards.iter().any(|&way| self.escapes(beyond, way))
        };
        (self.hits(origin, direction, f32::MAX).into_iter())
            .find(|&(distance, triangle)| {
                distance > skip && self.blocks[triangle] && leads_out(distance)
            })
            .map_or(f32::INFINITY, |(distance, _)| distance)
    }

    /// How far the model's bounds reach from `origin` along `direction`.
    pub fn reach(&self, origin: Vec3, direction: Vec3) -> f32 {
        let [low, high] = self.bounds.map(|corner| (corner - origin) * direction);
        (0..3).map(|axis| span_of([low[axis], high[axis]])[1]).sum()
    }

    fn cast(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        mut stop: impl FnMut(usize, f32) -> bool,
    ) -> bool {
        // No component is 0, so that a ray in the plane of a box's face gives no NaN.
        let inverse = direction.map(|part| if part.abs() < 1e-12 { 1e12 } else { 1.0 / part });
        let enters = |[low, high]: &Bounds| {
            let (a, b) = ((*low - 1e-4 - origin) * inverse, (*high + 1e-4 - origin) * inverse);
            a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(reach)
        };
        self.tree.any(enters, |triangle| {
            intersect(origin, direction, self.triangles[triangle])
                .is_some_and(|distance| distance <= reach && stop(triangle, distance))
        })
    }
}

/// Möller and Trumbore's test, a little wide so that no ray slips between two triangles.
fn intersect(origin: Vec3, direction: Vec3, [a, b, c]: [Vec3; 3]) -> Option<f32> {
    const SLACK: f32 = 1e-5;
    let (first, second, offset) = (b - a, c - a, origin - a);
    let (p, q) = (direction.cross(second), offset.cross(first));
    let [u, v, distance] =
        [offset.dot(p), direction.dot(q), second.dot(q)].map(|value| value / first.dot(p));
    (u >= -SLACK && v >= -SLACK && u + v <= 1.0 + SLACK && distance > 0.0).then_some(distance)
}
