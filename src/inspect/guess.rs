//! Guesses at what a scene file should say about a model.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use glam::Vec3;
use serde::Serialize;

use crate::geometry::solid::Solid;
use crate::import::model::Model;
use crate::placement::building::{LEAST_SCORE, PaneScore, likely_glass};
use crate::rooms::walls;
use crate::scene::file::Side;

/// Names, and lengths in metres; the likeliest first.
const UNITS: [(&str, f32); 5] = [
    ("metres", 1.0),
    ("centimetres", 0.01),
    ("millimetres", 0.001),
    ("inches", 0.0254),
    ("feet", 0.3048),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Subject {
    Room,
    Building,
    Item,
}

#[derive(Clone, Debug, Serialize)]
pub struct Guesses {
    pub looks_like: Subject,
    pub glass: Vec<String>,
    pub unit: &'static str,
    /// Metres in one unit.
    pub scale: f32,
    pub unit_evidence: String,
    pub front: String,
    /// The share of each side through which one can see in.
    pub openness: BTreeMap<String, f32>,
    #[serde(skip)]
    pub bounds: [Vec3; 2],
    /// The bounds, drawn in to the inner faces of the walls.
    pub inside: [Vec3; 2],
}

impl Guesses {
    /// `None` for a model with no triangles.
    pub fn new(model: &Model, scores: &[PaneScore]) -> Option<Self> {
        let mesh = &model.mesh;
        let bounds = mesh.bounds()?;
        let inside = walls::inside(mesh, bounds);
        let glass = likely_glass(model, scores);
        let storey = storey_height(model, &glass, bounds);
        let (size, height) = (bounds[1] - bounds[0], inside[1].y - inside[0].y);
        let (looks_like, measure, plausible, usual) = match storey {
            _ if is_room(model, bounds, inside) => {
                (Subject::Room, ("a ceiling height", height), 1.9..=5.2, 2.7)
            }
            Some(storey) => (Subject::Building, ("a storey", storey), 2.4..=4.2, 3.0),
            None if scores.iter().any(|material| material.score >= LEAST_SCORE) => {
                (Subject::Building, ("a height", size.y), 2.4..=12.0, 3.0)
            }
            None => (Subject::Item, ("a longest side", size.max_element()), 0.05..=12.0, 2.0),
        };
        let (unit, scale) = unit(measure.1, &plausible, usual);
        Some(Self {
            looks_like,
            glass,
            unit,
            scale,
            unit_evidence: format!("which makes {} of {:.2} m", measure.0, measure.1 * scale),
            front: walls::likely_front(mesh, inside).to_string(),
            openness: Side::ALL
                .map(|side| (side.to_string(), walls::openness(mesh, inside, side)))
                .into(),
            bounds,
            inside,
        })
    }
}

/// A common unit in which `length` is `plausible` metres, or else the one that makes it `usual`.
fn unit(length: f32, plausible: &RangeInclusive<f32>, usual: f32) -> (&'static str, f32) {
    let common = UNITS
        .into_iter()
        .find(|(_, metres)| length == 0.0 || plausible.contains(&(length * metres)));
    common.unwrap_or_else(|| {
        let three_figures = format!("{:.2e}", usual / length);
        ("no common unit", three_figures.parse().unwrap_or(1.0))
    })
}

/// Whether, from most of the box, one sees a floor below and walls around, and is meant to.
fn is_room(model: &Model, bounds: [Vec3; 2], [low, high]: [Vec3; 2]) -> bool {
    const STEPS: usize = 12;
    /// As shares of the height: where a person's eye is, and above the arms of any chair.
    const EYE: f32 = 0.55;
    const HIGH: f32 = 0.85;
    let size = high - low;
    let is_hollow = (size / (bounds[1] - bounds[0])).element_product() > 0.6;
    if !is_hollow || !(0.05 * size.x.max(size.z)..2.0 * size.x.min(size.z)).contains(&size.y) {
        return false;
    }
    let solid = Solid::new(&model.mesh, Vec3::ONE, |_| false);
    let step = |index: usize| (index as f32 + 0.5) / STEPS as f32;
    let look = |height: f32, direction: Vec3| -> Vec<Sighting> {
        let eyes = (0..STEPS * STEPS)
            .map(|index| low + size * Vec3::new(step(index % STEPS), height, step(index / STEPS)));
        let sight = |eye: Vec3| {
            let &(distance, triangle) = solid.hits(eye, direction, f32::MAX).first()?;
            let [a, b, c] = solid.triangles[triangle];
            Some(Sighting { distance, faces_eye: (b - a).cross(c - a).dot(direction) < 0.0 })
        };
        eyes.filter_map(sight).collect()
    };
    let below = look(EYE, Vec3::NEG_Y);
    let [around, above] =
        [EYE, HIGH].map(|height| Side::ALL.map(|side| look(height, side.outward())));
    let share = |seen: &[Sighting]| seen.len() as f32 / (STEPS * STEPS) as f32;
    let has_walls =
        |sides: &[Vec<Sighting>]| sides.iter().filter(|seen| share(seen) > 0.55).count() >= 2;
    // A seat or a mattress lies too high for a floor.
    let on_floor = below.iter().filter(|seen| seen.distance > 0.6 * EYE * size.y).count();
    let is_enclosed = share(&below) > 0.5
        && 3 * on_floor > below.len()
        && has_walls(&around)
        && has_walls(&above);
    // From inside a building one sees the backs of faces. A room made from a plain cube shows them
    // too, but it has a floor everywhere, and furniture whose tops are at many heights.
    let (fronts, backs): (Vec<&Sighting>, Vec<_>) =
        around.iter().flatten().partition(|seen| seen.faces_eye);
    let heights: BTreeSet<u32> =
        below.iter().map(|seen| (seen.distance / size.y * 40.0) as u32).collect();
    let is_furnished = share(&below) > 0.95 && heights.len() >= 5;
    is_enclosed && (fronts.len() > backs.len() || is_furnished)
}

struct Sighting {
    distance: f32,
    faces_eye: bool,
}

/// The least shift upwards at which the rows of glass fall on each other again, if they do.
fn storey_height(model: &Model, glass: &[String], [low, high]: [Vec3; 2]) -> Option<f32> {
    const LEVELS: usize = 2048;
    let mesh = &model.mesh;
    let step = (high.y - low.y) / LEVELS as f32;
    let is_glass: Vec<bool> =
        mesh.materials.iter().map(|material| glass.contains(&material.name)).collect();
    // The area of glass at each level.
    let mut profile = vec![0.0; LEVELS];
    for triangle in mesh.triangles.iter().filter(|triangle| is_glass[triangle.material as usize]) {
        let [a, b, c] = mesh.positions(triangle);
        let [from, to] = [a.y.min(b.y).min(c.y), a.y.max(b.y).max(c.y)]
            .map(|y| (((y - low.y) / step) as usize).min(LEVELS));
        let area = (b - a).cross(c - a).length() / (to - from) as f32;
        profile[from..to].iter_mut().for_each(|level| *level += area);
    }
    // Rows of many panes and of few should count more alike.
    profile.iter_mut().for_each(|level| *level = level.sqrt());
    let overlap: Vec<f32> = (0..LEVELS)
        .map(|shift| profile.iter().zip(&profile[shift..]).map(|(a, b)| a * b).sum())
        .collect();
    // How far the overlap has risen again since its lowest point.
    let mut lowest = overlap[0];
    let rebound: Vec<f32> = (overlap.iter())
        .map(|&value| {
            lowest = lowest.min(value);
            value - lowest
        })
        .collect();
    let best = rebound.iter().copied().fold(0.0, f32::max);
    let start =
        rebound.iter().position(|&value| best > 0.03 * overlap[0] && value >= 0.6 * best)?;
    let peak = (start..LEVELS)
        .take_while(|&shift| rebound[shift] >= 0.6 * best)
        .max_by(|&a, &b| rebound[a].total_cmp(&rebound[b]))?;
    Some(peak as f32 * step)
}
