//! The box of the room around a point, found by casting rays in all directions.

use glam::{Mat3, Vec3};

use super::bounds::{Bounds, bounds_of, quantile};
use super::solid::Solid;

const RAYS: usize = 600;

/// Where a ray ended.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub point: Vec3,
    /// Of unit length, on the side from which the ray came.
    pub normal: Vec3,
}

#[derive(Clone, Debug)]
pub struct Enclosure {
    /// Turns the solid's space into the box's, in which the front is +Z.
    pub box_from_solid: Mat3,
    /// In the box's space.
    pub bounds: Bounds,
    /// In the solid's space.
    pub hits: Vec<Hit>,
}

impl Enclosure {
    /// The box is upright, with one side facing `front`. Each of its faces is as far out as a `share`
    /// of the hits that face the same way: near 1 takes in alcoves and what is seen through doors.
    pub fn around(solid: &Solid, eyes: &[Vec3], front: Vec3, share: f32) -> Self {
        let box_from_solid = Mat3::from_cols(Vec3::Y.cross(front), Vec3::Y, front).transpose();
        let cast = |n: usize| cast(solid, eyes[n % eyes.len()], spiral(n));
        let hits: Vec<Hit> = (0..RAYS).filter_map(cast).collect();
        let local = || hits.iter().map(|hit| [hit.point, hit.normal].map(|it| box_from_solid * it));
        let mut bounds = bounds_of(
            local().map(|[point, _]| point).chain(eyes.iter().map(|&eye| box_from_solid * eye)),
        );
        for (corner, sign) in bounds.iter_mut().zip([-1.0, 1.0]) {
            for axis in 0..3 {
                let facing = local().filter(|[_, normal]| sign * normal[axis] < -0.7);
                let level = quantile(facing.map(|[point, _]| sign * point[axis]), share);
                corner[axis] = level.map_or(corner[axis], |level| sign * level);
            }
        }
        Self { box_from_solid, bounds, hits }
    }

    pub fn size(&self) -> Vec3 {
        (self.bounds[1] - self.bounds[0]).max(Vec3::ZERO)
    }

    /// How far inside the box a point of the solid's space is; negative outside it.
    pub fn depth_of(&self, point: Vec3) -> f32 {
        let local = self.box_from_solid * point;
        (local - self.bounds[0]).min(self.bounds[1] - local).min_element()
    }

    /// The share of the hits for which `holds` is true.
    pub fn share_of_hits(&self, holds: impl Fn(&Hit) -> bool) -> f32 {
        self.hits.iter().filter(|hit| holds(hit)).count() as f32 / self.hits.len().max(1) as f32
    }

    /// The share of the hits that are clear of the box's faces: furniture, stairs and partitions.
    pub fn contents(&self) -> f32 {
        let clearance = 0.12 * self.size().min_element();
        self.share_of_hits(|hit| self.depth_of(hit.point) > clearance)
    }
}

/// A model with no floor or no roof is closed at the bottom or top of its bounds.
fn cast(solid: &Solid, eye: Vec3, way: Vec3) -> Option<Hit> {
    if let Some((distance, triangle)) = solid.first_hit(eye, way) {
        let normal = solid.normal(triangle);
        return Some(Hit {
            point: eye + way * distance,
            normal: normal * -normal.dot(way).signum(),
        });
    }
    let [low, high] = solid.bounds;
    let point = eye + way * ((if way.y < 0.0 { low.y } else { high.y }) - eye.y) / way.y;
    let is_within = (low.x..=high.x).contains(&point.x) && (low.z..=high.z).contains(&point.z);
    is_within.then_some(Hit { point, normal: Vec3::NEG_Y * way.y.signum() })
}

/// One of [`RAYS`] directions on a Fibonacci spiral over the sphere.
fn spiral(index: usize) -> Vec3 {
    let height = 1.0 - 2.0 * (index as f32 + 0.5) / RAYS as f32;
    let (sine, cosine) = (index as f32 * 2.399_963).sin_cos();
    let radius = (1.0 - height * height).sqrt();
    Vec3::new(radius * cosine, height, radius * sine)
}
