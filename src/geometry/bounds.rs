//! Axis-aligned boxes, intervals and quantiles.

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

/// The bounds of `triangles` without strays, such as the marker that a CAD file at map coordinates
/// leaves at its origin. A stray lies a hundred times farther out than nine tenths of the surface.
pub fn bounds_without_strays(triangles: impl Iterator<Item = [Vec3; 3]> + Clone) -> Bounds {
    const SAMPLES: f64 = 256.0;
    let area = |[a, b, c]: [Vec3; 3]| (b - a).as_dvec3().cross((c - a).as_dvec3()).length();
    let step = triangles.clone().map(area).sum::<f64>() / SAMPLES;
    let (mut sampled, mut passed) = (Vec::new(), 0.0);
    for corners in triangles.clone() {
        passed += area(corners);
        while (sampled.len() as f64 + 0.5) * step < passed {
            sampled.push(corners);
        }
    }
    let middle =
        Vec3::from([0, 1, 2].map(|axis| {
            quantile(sampled.iter().map(|corners| corners[0][axis]), 0.5).unwrap_or(0.0)
        }));
    let distance = |corners: &[Vec3; 3]| span_of(corners.map(|corner| corner.distance(middle)));
    let radius = quantile(sampled.iter().map(|corners| distance(corners)[1]), 0.9);
    let is_near =
        |corners: &[Vec3; 3]| radius.is_none_or(|most| distance(corners)[0] <= 100.0 * most);
    bounds_of(triangles.filter(is_near).flatten())
}

/// The value below which a `share` of `values` lie, or `None` if there are none.
pub fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let rank = ((values.len() as f32 * share) as usize).min(values.len().checked_sub(1)?);
    Some(*values.select_nth_unstable_by(rank, f32::total_cmp).1)
}
