//! How pane-like each material of a model is, whatever its name and the model's unit.

use glam::Vec3;
use rayon::prelude::*;

use super::air;
use super::facet::{Facet, facets};
use super::rectangle::{Rectangle, rightwards};
use crate::geometry::solid::Solid;
use crate::import::model::Model;
use crate::mesh::{Alpha, Material, Mesh};

/// The model is measured as if its bounds' diagonal were this many metres.
const DIAGONAL: f32 = 30.0;

/// About how many facets of each material are looked at.
const SAMPLE: usize = 150;

/// No material that scores less is taken for glass.
pub const LEAST_SCORE: f32 = 0.3;
/// A building may have several kinds of glass, which score within this share of the best.
const RIVAL_SHARE: f32 = 0.55;

/// Parts of names that mean glass, in lower case.
const GLASS_WORDS: [&str; 10] =
    ["glas", "glaz", "pane", "vitr", "verre", "vidr", "vetro", "szk", "стекл", "玻璃"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PaneScore {
    /// In the model's units, squared.
    pub area: f32,
    /// How many connected pieces it has.
    pub pieces: usize,
    /// From 0 to 1.
    pub score: f32,
}

/// One for each material of the model.
pub fn pane_scores(model: &Model) -> Vec<PaneScore> {
    let mesh = &model.mesh;
    let diagonal = mesh.bounds().map_or(0.0, |[low, high]| low.distance(high));
    let scale = if diagonal > 0.0 { DIAGONAL / diagonal } else { 1.0 };
    let solid = Solid::new(mesh, Vec3::splat(scale), |_| false);
    let mut triangles = vec![Vec::new(); mesh.materials.len()];
    for (index, triangle) in mesh.triangles.iter().enumerate() {
        triangles[triangle.material as usize].push(index);
    }
    let measure = |(triangles, material)| {
        let facets = facets(&solid, triangles);
        PaneScore {
            area: facets.iter().map(|facet| facet.area).sum::<f32>() / (scale * scale),
            pieces: facets.iter().map(|facet| facet.piece + 1).max().unwrap_or(0),
            score: shape_score(mesh, &solid, &facets) * surface_score(material),
        }
    };
    triangles.into_par_iter().zip(&mesh.materials).map(measure).collect()
}

/// Panes are upright sheets, or thin boxes, that fill a frame and face the open air.
fn shape_score(mesh: &Mesh, solid: &Solid, facets: &[Facet]) -> f32 {
    let area =
        |facets: &mut dyn Iterator<Item = &Facet>| facets.map(|facet| facet.area).sum::<f32>();
    let is_sheet = |facet: &&Facet| facet.is_upright() && !facet.is_rim;
    let level = area(&mut facets.iter().filter(|facet| !facet.is_upright() && !facet.is_rim));
    let upright = area(&mut facets.iter().filter(is_sheet));
    // Evenly by area, so that the large facets of a wall outweigh its many small ones.
    let mut passed = 0.0;
    let sample: Vec<Facet> = (facets.iter().filter(is_sheet))
        .filter_map(|facet| {
            let before = (passed / upright * SAMPLE as f32).floor();
            passed += facet.area;
            ((passed / upright * SAMPLE as f32).floor() > before).then(|| facet.clone())
        })
        .collect();
    let seen = air::exposed(solid, sample);
    let weight = |facet: &Facet| facet.area.max(upright / SAMPLE as f32);
    let total: f32 = seen.iter().map(weight).sum();
    if total == 0.0 {
        return 0.0;
    }
    let pane_like: f32 =
        seen.iter().map(|facet| weight(facet) * facet_score(mesh, solid, facet)).sum();
    // A building has many panes, and few doors or signs.
    let plenty = ((total / 8.0).min(1.0) * (seen.len() as f32 / 8.0).min(1.0)).powf(0.3);
    pane_like / total * upright / (upright + level) * plenty
}

fn facet_score(mesh: &Mesh, solid: &Solid, facet: &Facet) -> f32 {
    let rectangle = facet.rectangle(solid);
    let size = rectangle.size;
    let filled = (facet.area / size.element_product() / 0.75).min(1.0).powi(2);
    let squat = (size.min_element() / size.max_element() * 4.0).min(1.0);
    let plumb = 1.0 - facet.normal.y.abs();
    let is_door = rectangle.bottom() < solid.bounds[0].y + 0.25 * size.y;
    let is_other = |triangle: usize| {
        mesh.triangles[triangle].material != mesh.triangles[facet.triangles[0]].material
    };
    filled
        * squat
        * plumb
        * (if is_door { 0.5 } else { 1.0 })
        * framed(solid, rectangle, is_other).powi(2)
}

/// The share of its four edges that are bordered, best by another material that stands proud.
fn framed(solid: &Solid, glass: Rectangle, is_other: impl Fn(usize) -> bool) -> f32 {
    let (reach, margin) = (0.15 + 0.3 * glass.size.min_element(), 0.02 * glass.size.min_element());
    let across = rightwards(glass.normal) * (glass.size.x / 2.0 + margin);
    let up = Vec3::Y * (glass.size.y / 2.0 + margin);
    let edge = |offset: Vec3| {
        let origin = glass.centre + offset + glass.normal * reach;
        match solid.hits(origin, -glass.normal, reach + 0.03).first() {
            Some(&(_, triangle)) if !is_other(triangle) => 0.5,
            Some(&(distance, _)) if distance < reach - 0.003 => 1.0,
            Some(_) => 0.85,
            None => 0.0,
        }
    };
    [across, -across, up, -up].map(edge).iter().sum::<f32>() / 4.0
}

/// From 0.5 to 1, by the best of the hints in the material itself.
fn surface_score(material: &Material) -> f32 {
    let name = material.name.to_lowercase();
    let colour = material.base_colour;
    let hints = [
        (GLASS_WORDS.iter().any(|word| name.replace("panel", "").contains(word)), 1.0),
        (material.alpha == Alpha::Blend, 0.9),
        (material.emissive != Vec3::ZERO, 0.7),
        (colour.z > 1.15 * colour.x, 0.7),
        // Stylised models paint their lit windows yellow.
        (colour.x > 0.7 && colour.y > 0.5 * colour.x && colour.z < 0.4 * colour.x, 0.7),
        (material.roughness < 0.25, 0.6),
        (name.contains("window"), 0.5),
    ];
    0.5 + 0.5 * hints.iter().filter(|hint| hint.0).map(|hint| hint.1).fold(0.0, f32::max)
}

/// The names of the materials that are likely to be window panes: those shaped like panes, or else
/// one that is called just that.
pub fn likely_glass(model: &Model, scores: &[PaneScore]) -> Vec<String> {
    let best = scores.iter().map(|material| material.score).fold(0.0, f32::max);
    let mut names: Vec<String> = (model.mesh.materials.iter().zip(scores))
        .filter(|(_, scores)| scores.score >= LEAST_SCORE.max(RIVAL_SHARE * best))
        .map(|(material, _)| material.name.clone())
        .collect();
    if names.is_empty() {
        let all = model.mesh.materials.iter().map(|material| &material.name);
        names.extend(all.filter(|name| name.eq_ignore_ascii_case("glass")).cloned());
    }
    names.sort();
    names.dedup();
    names
}
