//! Guesses at the length of a model's unit. glTF says that it is a metre, so that is kept if it can be.

use std::ops::RangeInclusive;

use glam::Vec3;

use crate::geometry::bounds::{bounds_of, quantile, span_of};
use crate::placement::building::Rectangle;

/// Names, and lengths in metres; the likeliest first.
const UNITS: [(&str, f32); 5] = [
    ("metres", 1.0),
    ("centimetres", 0.01),
    ("millimetres", 0.001),
    ("inches", 0.0254),
    ("feet", 0.3048),
];

/// Metres from floor to ceiling: in most rooms, and in any up to a great hall.
const USUAL_CEILINGS: RangeInclusive<f32> = 1.9..=5.2;
const ALL_CEILINGS: RangeInclusive<f32> = 1.9..=18.0;

/// No sill is more than this many metres above its floor, unless the model is larger than life.
const HIGHEST_SILL: f32 = 1.25;

#[derive(Clone, Debug)]
pub struct Unit {
    pub name: &'static str,
    /// Metres in one unit.
    pub scale: f32,
    pub evidence: String,
    /// Another plausible unit with its scale, and what that would make of the same measure.
    pub runner_up: Option<(String, String)>,
}

/// A length in a model, and what it may be in metres.
struct Measure {
    name: &'static str,
    length: f32,
    usual: RangeInclusive<f32>,
    possible: RangeInclusive<f32>,
    /// What it is made if no common unit fits.
    typical: f32,
}

impl Measure {
    /// `is_oversize` says that furniture or sills would be larger than life in metres.
    fn unit(&self, is_oversize: bool) -> Unit {
        let fitting = |range: &RangeInclusive<f32>| -> Vec<_> {
            let fits = |(_, metres): &(&str, f32)| {
                self.length == 0.0 || range.contains(&(self.length * metres))
            };
            UNITS.into_iter().filter(fits).collect()
        };
        let (usual, possible) = (fitting(&self.usual), fitting(&self.possible));
        let three_figures = format!("{:.2e}", self.typical / self.length);
        let own = ("no common unit", three_figures.parse().unwrap_or(1.0));
        let may_be_metres = possible.contains(&UNITS[0]);
        let ranked = match (usual.contains(&UNITS[0]), may_be_metres) {
            (true, _) if is_oversize && usual.len() > 1 => vec![usual[1], UNITS[0]],
            (true, _) => usual,
            (false, true) if is_oversize => vec![usual.first().copied().unwrap_or(own), UNITS[0]],
            (false, true) => [&UNITS[..1], &usual].concat(),
            (false, false) if possible.is_empty() => vec![own, UNITS[0]],
            (false, false) if usual.is_empty() => vec![possible[0], own],
            (false, false) => usual,
        };
        let makes = |scale: f32| format!("{} of {:.2} m", self.name, self.length * scale);
        let (name, scale) = ranked[0];
        let runner_up = ranked.get(1).map(|&(name, scale)| {
            (format!("{name} (`scale = {scale}`)"), format!("that would make {}", makes(scale)))
        });
        Unit { name, scale, evidence: format!("which makes {}", makes(scale)), runner_up }
    }
}

/// Whether some common unit makes `height` that of a room.
pub fn suits_a_room(height: f32) -> bool {
    UNITS.iter().any(|(_, metres)| ALL_CEILINGS.contains(&(height * metres)))
}

/// `tops` are the heights of its furniture.
pub fn of_room(height: f32, tops: Vec<f32>) -> Unit {
    let (usual, possible) = (USUAL_CEILINGS, ALL_CEILINGS);
    // Eight feet read as a hall of 8 m, but its seats and tables would stand above the waist.
    let is_feet = USUAL_CEILINGS.contains(&(height * UNITS[4].1))
        && quantile(tops, 0.3).is_some_and(|top| (1.2..2.7).contains(&top));
    Measure { name: "a ceiling height", length: height, usual, possible, typical: 2.7 }
        .unit(is_feet)
}

pub fn of_item(size: Vec3) -> Unit {
    let (length, usual) = (size.max_element(), 0.05..=12.0);
    let measure =
        Measure { name: "a longest side", length, possible: usual.clone(), usual, typical: 2.0 };
    // Any unit suits some prop, so there is no more to say for one than for another.
    let unit = measure.unit(false);
    Unit { runner_up: unit.runner_up.filter(|_| unit.scale != 1.0), ..unit }
}

/// `panes` are its sheets of glass in the model's units, and the building runs from the level `base` to `top`.
pub fn of_building(panes: &[Rectangle], base: f32, top: f32) -> Unit {
    let height = top - base;
    let sill = span_of(panes.iter().map(|pane| pane.bottom() - base))[0];
    if let Some(storey) = storey_height(panes, [base, top]) {
        // The usual height of a sill above the floors that rise evenly from the base.
        let sills = panes
            .iter()
            .map(|pane| (pane.bottom() - base + 0.05 * storey).rem_euclid(storey) - 0.05 * storey);
        let has_high_sills = quantile(sills, 0.5).is_some_and(|sill| sill > HIGHEST_SILL);
        // Real buildings with tall storeys are broad or low. A narrow stack of them is a town house.
        let [low, high] = bounds_of(panes.iter().flat_map(|pane| pane.bounds()));
        let size = (high - low) / storey;
        let is_oversize = has_high_sills || (size.y > 3.2 && size.x.max(size.z) < 4.0);
        let (usual, possible) = (2.4..=4.2, 2.2..=7.0);
        return Measure { name: "a storey", length: storey, usual, possible, typical: 3.0 }
            .unit(is_oversize);
    }
    // One sheet of glass may run up a whole tower.
    let is_curtain_wall = panes.iter().any(|pane| pane.size.y > 0.75 * height);
    let possible = 2.4..=if is_curtain_wall { 230.0 } else { 30.0 };
    let measure =
        Measure { name: "a height", length: height, usual: 2.4..=12.0, possible, typical: 3.0 };
    let is_tall = quantile(panes.iter().map(|pane| pane.size.y), 0.5).is_some_and(|it| it > 3.0);
    measure.unit(is_tall && sill > 2.0 * HIGHEST_SILL)
}

/// The least shift upwards at which the rows of panes fall on each other again, if they do.
fn storey_height(panes: &[Rectangle], [low, high]: [f32; 2]) -> Option<f32> {
    const LEVELS: usize = 2048;
    let step = (high - low) / LEVELS as f32;
    // The width of glass at each level.
    let mut profile = vec![0.0_f32; LEVELS];
    for pane in panes {
        let [from, to] =
            [pane.bottom(), pane.top()].map(|y| (((y - low) / step) as usize).min(LEVELS));
        profile[from..to].iter_mut().for_each(|level| *level += pane.size.x);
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
    // The lights of one window repeat too, but over a small part of the height and with thin gaps.
    let [sill, head] = span_of(panes.iter().flat_map(|pane| [pane.bottom(), pane.top()]));
    let glazed = profile.iter().filter(|&&width| width > 0.0).count() as f32 * step;
    let is_one_row = head - sill < 0.6 * (high - low) && glazed > 0.8 * (head - sill);
    (!is_one_row).then_some(peak as f32 * step)
}
