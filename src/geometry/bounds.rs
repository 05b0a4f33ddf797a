//! Axis-aligned boxes and intervals.

use glam::Vec3;

/// The least and greatest corner.
pub type Bounds = [Vec3; 2];

pub fn bounds_of(points: impl IntoIterator<Item = Vec3>) -> Bounds {
    let empty = [Vec3::INFINITY, Vec3::NEG_INFINITY];
    points.into_iter().fold(empty, |[low, high], point| [low.min(point), high.max(point)])
}

/// The least and greatest of `values`.
pub fn span_of(values: impl IntoIterator<Item = f32>) -> [f32; 2] {
    let empty = [f32::INFINITY, f32::NEG_INFINITY];
    values.into_iter().fold(empty, |[low, high], value| [low.min(value), high.max(value)])
}
