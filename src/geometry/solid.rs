//! A model's triangles with their BVH, for casting rays on the CPU.

use glam::Vec3;

use super::bounds::{Bounds, bounds_of, bounds_without_strays, span_of};
use super::bvh::Bvh;
use crate::mesh::{Alpha, Mesh};

/// Blended surfaces less opaque than this, such as glass railings, do not close anything off.
const SEE_THROUGH_ALPHA: f32 = 0.9;

/// Metres past a surface at which to look for the sky.
const BEYOND: f32 = 0.05;

pub struct Solid {
    /// One for each triangle of the mesh, counter-clockwise from its front.
    pub triangles: Vec<[Vec3; 3]>,
    /// Without strays far from the rest.
    pub bounds: Bounds,
    /// For each triangle, whether it closes off what lies behind it.
    blocks: Vec<bool>,
    /// For each triangle, whether the camera sees through it from behind.
    one_sided: Vec<bool>,
    bvh: Bvh,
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
        let one_sided = (mesh.triangles.iter().enumerate())
            .map(|(n, it)| !is_glass(n) && !mesh.materials[it.material as usize].double_sided)
            .collect();
        Self {
            bounds: bounds_without_strays(triangles.iter().copied()),
            one_sided,
            bvh: Bvh::new(triangles.iter().copied().map(bounds_of)),
            triangles,
            blocks,
        }
    }

    /// Whether a ray meets nothing that blocks it.
    pub fn escapes(&self, origin: Vec3, direction: Vec3) -> bool {
        !self.meets(origin, direction, |triangle| self.blocks[triangle])
    }

    /// Whether a camera far along a ray sees its origin, with back faces culled.
    pub fn is_seen_along(&self, origin: Vec3, direction: Vec3) -> bool {
        !self.meets(origin, direction, |triangle| {
            let is_culled = self.one_sided[triangle] && self.normal(triangle).dot(direction) < 0.0;
            self.blocks[triangle] && !is_culled
        })
    }

    /// Takes the marked triangles out of the bounds, and lets rays pass them.
    pub fn ignore(&mut self, is_ignored: &[bool]) {
        self.blocks.iter_mut().zip(is_ignored).for_each(|(blocks, ignored)| *blocks &= !ignored);
        let kept = self.triangles.iter().zip(is_ignored).filter(|pair| !pair.1);
        self.bounds = bounds_without_strays(kept.map(|pair| *pair.0));
    }

    /// Whether a triangle closes off what lies behind it.
    pub fn blocks(&self, triangle: usize) -> bool {
        self.blocks[triangle]
    }

    /// The triangles whose bounds come within `reach` of a box, in order.
    pub fn near(&self, bounds: Bounds, reach: f32) -> Vec<usize> {
        self.bvh.near(bounds, Vec3::splat(reach))
    }

    /// A triangle's unit normal, or zero if it has no area.
    pub fn normal(&self, triangle: usize) -> Vec3 {
        let [a, b, c] = self.triangles[triangle];
        (b - a).cross(c - a).normalize_or_zero()
    }

    /// The distance and index of the nearest triangle that blocks a ray.
    pub fn first_hit(&self, origin: Vec3, direction: Vec3) -> Option<(f32, usize)> {
        self.nearest(origin, direction, f32::MAX, |_, triangle| self.blocks[triangle])
    }

    /// Whether a ray meets any of the triangles for which `counts` holds.
    fn meets(&self, origin: Vec3, direction: Vec3, counts: impl Fn(usize) -> bool) -> bool {
        let mut met = false;
        self.bvh.along_ray(origin, direction, f32::MAX, |triangle, reach| {
            if intersect(origin, direction, self.triangles[triangle]).is_some() && counts(triangle)
            {
                (met, *reach) = (true, 0.0);
            }
        });
        met
    }

    /// The distance and index of the nearest triangle within `reach` that `counts` accepts.
    pub fn nearest(
        &self,
        origin: Vec3,
        direction: Vec3,
        reach: f32,
        counts: impl Fn(f32, usize) -> bool,
    ) -> Option<(f32, usize)> {
        let mut nearest = None;
        self.bvh.along_ray(origin, direction, reach, |triangle, reach| {
            if let Some(distance) = intersect(origin, direction, self.triangles[triangle])
                && distance <= *reach
                && counts(distance, triangle)
            {
                (nearest, *reach) = (Some((distance, triangle)), distance);
            }
        });
        nearest
    }

    /// The distance and index of every triangle along a ray, nearest first.
    pub fn hits(&self, origin: Vec3, direction: Vec3, reach: f32) -> Vec<(f32, usize)> {
        let mut hits = Vec::new();
        self.bvh.along_ray(origin, direction, reach, |triangle, _| {
            let distance = intersect(origin, direction, self.triangles[triangle]);
            hits.extend(
                distance.filter(|&metres| metres <= reach).map(|metres| (metres, triangle)),
            );
        });
        hits.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        hits
    }

    /// How far a level ray from indoors runs to the outer wall, passing inner ones and whatever
    /// is nearer than `skip`. Infinite where the model has no such wall within `reach`.
    pub fn way_out(&self, origin: Vec3, direction: Vec3, skip: f32, reach: f32) -> f32 {
        let skywards = [direction, (direction + Vec3::Y).normalize(), Vec3::Y];
        let is_outer_wall = |distance: f32, triangle: usize| {
            let beyond = origin + direction * (distance + BEYOND);
            distance > skip
                && self.blocks[triangle]
                && skywards.iter().any(|&way| self.escapes(beyond, way))
        };
        self.nearest(origin, direction, reach, is_outer_wall).map_or(f32::INFINITY, |hit| hit.0)
    }

    /// How far the model's bounds reach from `origin` along `direction`.
    pub fn reach(&self, origin: Vec3, direction: Vec3) -> f32 {
        let [low, high] = self.bounds.map(|corner| (corner - origin) * direction);
        (0..3).map(|axis| span_of([low[axis], high[axis]])[1]).sum()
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
