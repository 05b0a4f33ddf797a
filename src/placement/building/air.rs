//! Which side of a facet is the open air, found by rays and not from its winding.

use std::cmp::Ordering;
use std::collections::HashMap;

use glam::{Quat, Vec3};
use rayon::prelude::*;

use super::facet::{BOX_THICKNESS, Facet};
use crate::geometry::solid::Solid;

/// Rays from each side; the second count is for facets that the first finds no way out from.
const RAY_COUNTS: [usize; 2] = [24, 160];

/// Metres from the surface at which rays start, to clear a wall in the same plane.
const CLEARANCE: f32 = 0.003;

/// One side is clearly the outside if this many times as many of its rays escape.
const PLAINLY: f32 = 2.5;

/// The evidence that one side of a facet is the outside.
#[derive(Clone, Copy, Debug)]
struct Outlook {
    /// The share of rays that escape.
    openness: f32,
    /// Metres from the facet to the model's bounds on its other side.
    backing: f32,
    sight: Sight,
}

/// What hides a facet from the open air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// Every face, from either side.
    TwoSided,
    /// Only the faces that a camera outside draws.
    Culled,
}

/// The origins and directions of rays from `points` towards the sky on the side of `normal`.
pub fn sky_rays(points: &[Vec3], normal: Vec3) -> impl Iterator<Item = (Vec3, Vec3)> {
    let level = normal.with_y(0.0).normalize();
    points.iter().enumerate().filter_map(move |(n, &point)| {
        // Rays never go downwards, since few models have a floor, and seldom steeply upwards,
        // since some have no roof.
        let azimuth = 2.8 * ((n as f32 + 0.5) / points.len() as f32 - 0.5);
        let elevation = 1.3 * (n as f32 * 0.618_034).fract().powi(2);
        let way =
            Quat::from_rotation_y(azimuth) * level * elevation.cos() + Vec3::Y * elevation.sin();
        (way.dot(normal) > 0.0).then_some((point + normal * CLEARANCE, way))
    })
}

impl Outlook {
    fn new(solid: &Solid, points: &[Vec3], normal: Vec3, sight: Sight) -> Self {
        let escapes = |&(origin, way): &(Vec3, Vec3)| match sight {
            Sight::TwoSided => solid.escapes(origin, way),
            Sight::Culled => solid.is_seen_along(origin, way),
        };
        let escaped = sky_rays(points, normal).filter(escapes).count();
        let inwards = -normal.with_y(0.0).normalize();
        Self {
            openness: escaped as f32 / points.len().max(1) as f32,
            backing: points.first().map_or(0.0, |&point| solid.reach(point, inwards)),
            sight,
        }
    }

    /// Greater if this is more surely the outside; equal if nothing tells.
    fn compare(self, other: Self) -> Ordering {
        if self.sight != other.sight {
            (self.sight == Sight::TwoSided).cmp(&(other.sight == Sight::TwoSided))
        } else if self.openness.max(other.openness) > PLAINLY * self.openness.min(other.openness) {
            self.openness.total_cmp(&other.openness)
        } else if (self.backing - other.backing).abs() > 1.0 {
            self.backing.total_cmp(&other.backing)
        } else {
            Ordering::Equal
        }
    }
}

/// Keeps the upright facets that are exposed to the open air, with their normals turned towards it.
pub fn exposed(solid: &Solid, facets: Vec<Facet>, sight: Sight) -> Vec<Facet> {
    let open: Vec<(Facet, Outlook)> =
        facets.into_par_iter().filter_map(|facet| turn_outwards(solid, facet, sight)).collect();
    let facet_of_triangle: HashMap<usize, usize> = (open.iter().enumerate())
        .flat_map(|(n, (facet, _))| facet.triangles.iter().map(move |&triangle| (triangle, n)))
        .collect();
    // Where a model is open at the back, both faces of a glass box see the sky.
    let is_back_face = |n: usize| {
        let (facet, outlook) = &open[n];
        let loses_to = |other: usize| {
            let (rival, rival_outlook) = &open[other];
            let order = (outlook.compare(*rival_outlook))
                .then(outlook.openness.total_cmp(&rival_outlook.openness))
                .then(other.cmp(&n));
            rival.normal.dot(facet.normal) < -0.9 && order.is_lt()
        };
        (facet.samples(solid, 3).into_iter())
            .flat_map(|point| solid.hits(point, -facet.normal, BOX_THICKNESS))
            .any(|(_, triangle)| facet_of_triangle.get(&triangle).copied().is_some_and(loses_to))
    };
    (0..open.len()).filter(|&n| !is_back_face(n)).map(|n| open[n].0.clone()).collect()
}

/// Whether a level facet can be seen from straight above or below.
pub fn is_in_sight(solid: &Solid, facet: &Facet) -> bool {
    let is_open = |point: Vec3, way: Vec3| solid.escapes(point + way * CLEARANCE, way);
    facet.samples(solid, 4).iter().any(|&point| is_open(point, Vec3::Y) || is_open(point, -Vec3::Y))
}

fn turn_outwards(solid: &Solid, facet: Facet, sight: Sight) -> Option<(Facet, Outlook)> {
    // Winding is often wrong, so culling is trusted only for a facet that is otherwise shut in.
    let last_try = (sight == Sight::Culled).then_some((RAY_COUNTS[0], sight));
    let mut tries = RAY_COUNTS.map(|count| (count, Sight::TwoSided)).into_iter().chain(last_try);
    let [front, back] = tries.find_map(|(count, sight)| {
        let points = facet.samples(solid, count);
        let sides =
            [facet.normal, -facet.normal].map(|way| Outlook::new(solid, &points, way, sight));
        sides.iter().any(|side| side.openness * count as f32 > 1.5).then_some(sides)
    })?;
    Some(match front.compare(back) {
        Ordering::Less => (Facet { normal: -facet.normal, ..facet }, back),
        _ => (facet, front),
    })
}
