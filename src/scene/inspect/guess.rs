//! Guesses at what a scene file should say about a model.

use crate::scene::building::Likeness;
use crate::scene::model::Model;

/// No material that scores less is taken for glass.
const LEAST_SCORE: f32 = 0.3;
/// A building may have several kinds of glass, which score within this share of the best.
const RIVAL_SHARE: f32 = 0.85;

/// The names of the materials that are likely to be window panes.
pub fn glass(model: &Model, likeness: &[Likeness]) -> Vec<String> {
    let best = likeness.iter().map(|material| material.score).fold(0.0, f32::max);
    let mut names: Vec<String> = (model.mesh.materials.iter().zip(likeness))
        .filter(|(_, likeness)| likeness.score >= LEAST_SCORE.max(RIVAL_SHARE * best))
        .map(|(material, _)| material.name.clone())
        .collect();
    names.sort();
    names.dedup();
    names
}
