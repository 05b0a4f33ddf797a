//! Chooses an origin for a model that lies far from its file's, as one at map coordinates does.
//!
//! Single precision has steps of half a metre at a northing of 5,000 km. Distances here are in the
//! file's units, which are not known yet, so the rules compare them with the model's own size too.

use glam::{DVec3, Vec3};

use crate::geometry::median;
use crate::import::model::Model;

/// Within this distance, the steps of single precision are 0.03 mm at most in a model in metres.
const NEAR: f32 = 512.0;
/// From here on they are 8 mm, which is worth mending even if a few parts lie elsewhere.
const VERY_FAR: f32 = 65_536.0;
/// The origin is a multiple of this, so it is zero along an axis on which the model is not far out.
const GRID: f64 = 16.0;
const SAMPLES: usize = 4096;

/// A point among the model's vertices, or `None` if the file's origin serves.
pub fn choose(model: &Model) -> Option<DVec3> {
    let vertices = &model.mesh.vertices;
    let sampled = vertices.iter().step_by(vertices.len() / SAMPLES + 1);
    let mut points: Vec<Vec3> = sampled.map(|vertex| vertex.position).collect();
    if points.is_empty() {
        points.extend(model.lights.iter().map(|(_, light)| light.position));
    }
    // Medians, since CAD files often leave a marker or a figure at the origin.
    let [x, y, z] = [0, 1, 2].map(|axis| median(points.iter().map(|point| point[axis])));
    let middle = Vec3::new(x?, y?, z?);
    let offsets = || points.iter().map(|&point| (point - middle).abs().max_element());
    let distance = middle.abs().max_element();
    let all_are_far = distance > NEAR && distance > 4.0 * offsets().fold(0.0, f32::max);
    let most_are_far = distance > VERY_FAR && distance > 16.0 * median(offsets())?;
    (all_are_far || most_are_far).then(|| (middle.as_dvec3() / GRID).round() * GRID)
}
