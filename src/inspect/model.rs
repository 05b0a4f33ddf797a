//! The facts about a model, and the guesses that follow from them.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::guess::{Doubt, Guesses, Subject};
use super::{line, listed, quoted, reading, snippet};
use crate::import::model::Model;
use crate::mesh::Alpha;

#[derive(Clone, Debug, Serialize)]
pub struct ModelFacts {
    lights: usize,
    /// The most pane-like first.
    materials: Vec<MaterialFacts>,
    /// `None` for a model with no triangles.
    #[serde(flatten)]
    advice: Option<Advice>,
}

#[derive(Clone, Debug, Serialize)]
struct Advice {
    #[serde(flatten)]
    guesses: Guesses,
    snippet: String,
}

#[derive(Clone, Debug, Serialize)]
struct MaterialFacts {
    name: String,
    triangles: usize,
    /// In the model's units, squared.
    area: f32,
    pieces: usize,
    #[serde(rename = "pane_likeness")]
    pane_score: f32,
    alpha: &'static str,
    emissive: bool,
}

impl ModelFacts {
    pub fn new(source: &str, model: &Model) -> Self {
        if model.mesh.triangles.is_empty() {
            return Self { lights: model.lights.len(), materials: Vec::new(), advice: None };
        }
        let (reading, up_doubt) = reading::upright(model);
        let scores = &reading.glass.materials;
        let mut counts = BTreeMap::<usize, usize>::new();
        for triangle in &model.mesh.triangles {
            *counts.entry(triangle.material as usize).or_default() += 1;
        }
        let facts = |(index, triangles): (usize, usize)| {
            let (material, scores) = (&model.mesh.materials[index], scores[index]);
            MaterialFacts {
                name: material.name.clone(),
                triangles,
                area: scores.area,
                pieces: scores.pieces,
                pane_score: scores.score,
                alpha: match material.alpha {
                    Alpha::Opaque => "opaque",
                    Alpha::Mask(_) => "mask",
                    Alpha::Blend => "blend",
                },
                emissive: material.emissive.max_element() > 0.0,
            }
        };
        let mut materials: Vec<_> = counts.into_iter().map(facts).collect();
        materials
            .sort_by(|a, b| b.pane_score.total_cmp(&a.pane_score).then(b.area.total_cmp(&a.area)));
        let guesses = Guesses::new(&reading, up_doubt);
        let advice = Advice { snippet: snippet::write(source, &guesses), guesses };
        Self { lights: model.lights.len(), materials, advice: Some(advice) }
    }

    pub fn snippet(&self) -> Option<&str> {
        self.advice.as_ref().map(|advice| advice.snippet.as_str())
    }
}

impl fmt::Display for ModelFacts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        line(f, "lights", self.lights)?;
        let Some(Advice { guesses, .. }) = &self.advice else { return Ok(()) };
        let subject = match guesses.looks_like {
            Subject::Room => "a room",
            Subject::Building => "a building",
            Subject::Item => "a piece of furniture or a prop",
        };
        line(f, "looks like", subject)?;
        line(
            f,
            "likely unit",
            format_args!("{} m ({}), {}", guesses.scale, guesses.unit, guesses.unit_evidence),
        )?;
        line(f, "likely up", guesses.up)?;
        if guesses.yaw != 0.0 {
            line(f, "likely yaw", format_args!("{}, which squares its walls", guesses.yaw))?;
        }
        let nodes = if guesses.glass_names == "nodes" { " (nodes)" } else { "" };
        line(f, "likely glass", format_args!("{}{nodes}", listed(&guesses.glass)))?;
        if guesses.has_rooms {
            line(f, "interior", "it has rooms of its own, which `interior = \"keep\"` shows")?;
        }
        let shares =
            guesses.openness.iter().map(|(side, share)| format!("{side} {:.0}%", 100.0 * share));
        line(
            f,
            "open side",
            format_args!("{} (open: {})", guesses.front, shares.collect::<Vec<_>>().join(", ")),
        )?;
        for Doubt { guess, runner_up, reason } in &guesses.doubts {
            line(f, "weak guess", format_args!("{guess}: the runner-up is {runner_up}; {reason}"))?;
        }
        writeln!(f, "\n  pane-like         area  pieces  triangles  alpha   glows  material")?;
        for MaterialFacts { name, triangles, area, pieces, pane_score, alpha, emissive } in
            &self.materials
        {
            let glows = if *emissive { "yes" } else { "" };
            writeln!(
                f,
                "{pane_score:11.2} {area:12.2} {pieces:7} {triangles:10}  {alpha:8}{glows:7}{}",
                quoted(name)
            )?;
        }
        Ok(())
    }
}
