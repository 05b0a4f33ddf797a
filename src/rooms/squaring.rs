//! Finds the turn about the vertical that squares a model's walls with the axes.

use std::borrow::Cow;

use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};

use super::face::vector_area;
use crate::geometry::bounds::{Bounds, bounds_of, bounds_without_strays};
use crate::geometry::transform::Transform;
use crate::import::model::Model;
use crate::mesh::Mesh;

/// Walls within this many degrees of each other face the same way.
const TOLERANCE: f32 = 0.3;

/// A turn of `yaw` degrees from +Z towards +X.
pub fn turn(yaw: f32) -> DAffine3 {
    DAffine3::from_rotation_y(f64::from(yaw).to_radians())
}

/// A model turned about its file's origin.
pub struct Turned<'a> {
    pub mesh: Cow<'a, Mesh>,
    /// Where the mesh has its origin, in the file's turned coordinates.
    pub origin: DVec3,
}

impl<'a> Turned<'a> {
    pub fn new(model: &'a Model, yaw: f32) -> Self {
        let mut mesh = Cow::Borrowed(&model.mesh);
        if yaw != 0.0 {
            let transform = Transform::new(turn(yaw));
            mesh.to_mut().vertices.iter_mut().for_each(|vertex| *vertex = transform.vertex(vertex));
        }
        Self { mesh, origin: turn(yaw).transform_point3(model.origin) }
    }

    /// The mesh's bounds, without stray outlying triangles.
    pub fn bounds(&self) -> Bounds {
        bounds_without_strays(corners(&self.mesh))
    }

    /// A box in the mesh's space, in the file's turned coordinates.
    pub fn in_file(&self, bounds: Bounds) -> [DVec3; 2] {
        bounds.map(|corner| self.origin + corner.as_dvec3())
    }
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = [Vec3; 3]> + Clone {
    mesh.triangles.iter().map(|triangle| mesh.positions(triangle))
}

/// The vector areas of the upright ones among `triangles`.
fn walls(triangles: impl Iterator<Item = [Vec3; 3]>) -> impl Iterator<Item = Vec3> {
    triangles.map(vector_area).filter(|area| area.y * area.y < 0.01 * area.length_squared())
}

/// The share of the upright area that faces along X or Z.
fn square_share(triangles: impl Iterator<Item = [Vec3; 3]>) -> f32 {
    let (mut square, mut total) = (0.0, 0.0);
    for area in walls(triangles).map(|area| area.xz().abs()) {
        total += area.length();
        if area.min_element() <= TOLERANCE.to_radians() * area.max_element() {
            square += area.length();
        }
    }
    square / total.max(f32::MIN_POSITIVE)
}

/// Degrees from -45 to 45, to a hundredth. It is 0 for a model that is square already, or round.
pub fn squaring_yaw(mesh: &Mesh) -> f32 {
    let square = square_share(corners(mesh));
    if square > 0.4 {
        return 0.0;
    }
    // Each wall's bearing, modulo a right angle, and its area. The list runs round twice, so that
    // bearings either side of a right angle fall in one window.
    let bearing = |area: Vec3| (area.x.atan2(area.z).to_degrees().rem_euclid(90.0), area.length());
    let mut bearings: Vec<(f32, f32)> = walls(corners(mesh)).map(bearing).collect();
    bearings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let total: f32 = bearings.iter().map(|wall| wall.1).sum();
    bearings.extend(bearings.clone().into_iter().map(|(degrees, area)| (degrees + 90.0, area)));
    let (mut best, mut most, mut start, mut area) = (0..0, 0.0, 0, 0.0);
    for (end, wall) in bearings.iter().enumerate() {
        area += f64::from(wall.1);
        while bearings[start].0 < wall.0 - 2.0 * TOLERANCE {
            area -= f64::from(bearings[start].1);
            start += 1;
        }
        if area > most {
            (best, most) = (start..end + 1, area);
        }
    }
    if most as f32 <= (0.25 * total).max(1.5 * square * total) {
        return 0.0;
    }
    let weighted = bearings[best].iter().map(|wall| f64::from(wall.0) * f64::from(wall.1));
    let degrees = 45.0 - (weighted.sum::<f64>() / most + 45.0).rem_euclid(90.0);
    let yaw = ((degrees * 100.0).round() / 100.0) as f32;
    // Furniture set at an angle on a square floor has most of the upright area, but turning to suit
    // it would spread the floor over a larger box.
    let footprint = |yaw: f32| {
        let rotation = turn(yaw).as_affine3a();
        let turned = corners(mesh).map(|it| it.map(|point| rotation.transform_point3(point)));
        let [low, high] = bounds_without_strays(turned);
        (high - low).xz().element_product()
    };
    let leeway = if square < 0.05 { 1.1 } else { 1.0 };
    if yaw.abs() > TOLERANCE && footprint(yaw) < leeway * footprint(0.0) { yaw } else { 0.0 }
}

/// Whether the walls in and along a box, in the file's coordinates, are square as they stand.
pub fn is_square_within(model: &Model, bounds: [DVec3; 2]) -> bool {
    let [low, high] = bounds.map(|corner| (corner - model.origin).as_vec3());
    let margin = 0.05 * (high - low);
    let is_within = |&[a, b, c]: &[Vec3; 3]| {
        let middle = (a + b + c) / 3.0;
        middle.cmpge(low - margin).all() && middle.cmple(high + margin).all()
    };
    square_share(corners(&model.mesh).filter(is_within)) > 0.5
}

/// Whether a box matches the model's own bounds better as it stands than turned by `yaw`.
pub fn fits_better_unturned(model: &Model, bounds: [DVec3; 2], yaw: f32) -> bool {
    let intersection_over_union = |yaw: f32| {
        let turned = Turned::new(model, yaw);
        let (own, given) = (turned.bounds(), bounds.map(|it| (it - turned.origin).as_vec3()));
        let area = |[low, high]: Bounds| (high - low).max(Vec3::ZERO).xz().element_product();
        let shared = area([own[0].max(given[0]), own[1].min(given[1])]);
        shared / area(bounds_of([own, given].concat()))
    };
    intersection_over_union(0.0) > 1.2 * intersection_over_union(yaw)
}
