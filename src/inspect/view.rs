//! The first picture of a building: from its most glazed side, at dusk.

use glam::{Vec2, Vec3};

use crate::geometry::bounds::{Bounds, bounds_of};
use crate::geometry::solid::Solid;
use crate::placement::building::{Rectangle, body_bounds};

/// The vertical field of view, in degrees.
pub const FOV: f32 = 35.0;

/// The narrowest picture that the view suits, and the share of it that the building fills.
const ASPECT: f32 = 4.0 / 3.0;
const FILL: Vec2 = Vec2::new(0.94, 0.84);

/// Degrees off the facade's normal: enough to show a second side, and still look into the rooms.
const OBLIQUE: f32 = 26.0;

/// The height of a standing person's eye, in metres.
const EYE_HEIGHT: f32 = 1.7;

/// In the solid's space, which is in metres.
#[derive(Clone, Copy, Debug)]
pub struct View {
    pub eye: Vec3,
    pub target: Vec3,
    /// The sun's azimuth in degrees. The afterglow there lights the facade more than the side.
    pub sun_azimuth: f32,
}

impl View {
    /// `base` is the level of the ground at the building.
    pub fn of(solid: &Solid, panes: &[Rectangle], base: f32) -> Self {
        let sample: Vec<Rectangle> = panes.iter().copied().step_by(panes.len() / 600 + 1).collect();
        let outline = outline(solid, base);
        let facing = most_glazed(solid, &sample);
        let view = |turn: f32| {
            let (eye, target) = frame(&outline, facing + turn, base);
            Self { eye, target, sun_azimuth: (facing - turn.signum() * 35.0).rem_euclid(360.0) }
        };
        // Nearer to head-on is a last resort, for glass deep in a court or behind trees.
        let options = [(OBLIQUE, 1.0), (-OBLIQUE, 0.98), (8.0, 0.6)].map(|(turn, merit)| {
            let view = view(turn);
            (view, merit * glass_seen(solid, &sample, |point| (view.eye - point).normalize()))
        });
        options
            .into_iter()
            .reduce(|a, b| if b.1 > a.1 { b } else { a })
            .map_or(view(OBLIQUE), |it| it.0)
    }
}

/// The projected area of the glass that is in sight, given the way from a point to the eye.
fn glass_seen(solid: &Solid, panes: &[Rectangle], to_eye: impl Fn(Vec3) -> Vec3) -> f32 {
    let seen = |pane: &Rectangle| {
        let across = Vec3::Y.cross(pane.normal) * pane.size.x;
        let points = [[-0.3, 0.2], [0.1, -0.3], [0.3, 0.1]].map(|[x, y]| {
            pane.centre + across * x + Vec3::Y * pane.size.y * y + pane.normal * (pane.bulge + 0.02)
        });
        let cosine = |point: Vec3| {
            let (way, cosine) = (to_eye(point), to_eye(point).dot(pane.normal));
            if cosine > 0.0 && solid.is_seen_along(point, way) { cosine } else { 0.0 }
        };
        pane.size.element_product() * points.map(cosine).iter().sum::<f32>() / 3.0
    };
    panes.iter().map(seen).sum()
}

/// The azimuth in degrees of the facade with most glass in sight. +Z wins a near tie.
fn most_glazed(solid: &Solid, panes: &[Rectangle]) -> f32 {
    let azimuth = |pane: &Rectangle| pane.normal.x.atan2(pane.normal.z).to_degrees().round() as i32;
    let mut azimuths: Vec<i32> = panes.iter().map(azimuth).collect();
    azimuths.sort_unstable_by_key(|&degrees| (degrees.abs(), -degrees));
    azimuths.dedup();
    let glazed = |degrees: i32| {
        let outward = Vec3::Z.rotate_y((degrees as f32).to_radians());
        let facade: Vec<_> =
            panes.iter().copied().filter(|pane| pane.normal.dot(outward) > 0.8).collect();
        (degrees as f32, glass_seen(solid, &facade, |_| outward))
    };
    let best = azimuths.into_iter().map(glazed).reduce(|a, b| if b.1 > 1.05 * a.1 { b } else { a });
    best.map_or(0.0, |(degrees, _)| degrees)
}

/// The corners of the building above the ground, without a ground of its own.
fn outline(solid: &Solid, base: f32) -> Vec<Vec3> {
    let above: Bounds = [solid.bounds[0].with_y(base), solid.bounds[1]];
    let raised = solid.triangles.iter().map(|it| it.map(|point| point.with_y(point.y.max(base))));
    let [low, high] = body_bounds(raised.clone(), above);
    let is_within = |point: &Vec3| point.cmpge(low - 1.0).all() && point.cmple(high + 1.0).all();
    let mut points: Vec<Vec3> = raised.flatten().filter(is_within).collect();
    if points.is_empty() {
        points.extend(above);
    }
    points
}

/// The eye and target that fit `points` into the picture from an `azimuth` in degrees.
fn frame(points: &[Vec3], azimuth: f32, base: f32) -> (Vec3, Vec3) {
    let [low, high] = bounds_of(points.iter().copied());
    let outward = Vec3::Z.rotate_y(azimuth.to_radians());
    let slopes = Vec2::new(ASPECT, 1.0) * FILL * (FOV / 2.0).to_radians().tan();
    // A low eye keeps the ground and the horizon in the picture, and the walls nearly upright.
    let eye_level = base + (0.25 * (high.y - base)).max(EYE_HEIGHT);
    let (mut target, mut distance) = (low.midpoint(high), low.distance(high).max(1.0) * 2.0);
    let eye_at = |target: Vec3, distance: f32| (target + outward * distance).with_y(eye_level);
    // Each round centres the projected points, and moves the eye until they just fit.
    for _ in 0..8 {
        let eye = eye_at(target, distance);
        let forward = (target - eye).normalize();
        let right = forward.cross(Vec3::Y).normalize();
        let up = right.cross(forward);
        let local = || {
            points
                .iter()
                .map(|&point| Vec3::from([right, up, forward].map(|axis| axis.dot(point - eye))))
        };
        let [least, most] = bounds_of(local().map(|point| point / point.z.max(1e-3)));
        let middle = least.midpoint(most).truncate();
        let spare = |point: Vec3| {
            point.z - ((point.truncate() - middle * point.z).abs() / slopes).max_element()
        };
        target += (right * middle.x + Vec3::Y * middle.y) * distance;
        distance = (distance - local().map(spare).fold(f32::INFINITY, f32::min)).max(1.0);
    }
    (eye_at(target, distance), target)
}
