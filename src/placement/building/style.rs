//! The rooms that a building draws on, and their sizes.

use anyhow::{Result, ensure};
use glam::Vec3;

use super::pane::Pane;
use crate::geometry::solid::Solid;
use crate::placement::assignment::usage::Usage;
use crate::rooms::Catalogue;
use crate::scene::file::BuildingEntry;

/// A building is an office block if it is this many metres high and its walls this much glass.
const OFFICE_HEIGHT: f32 = 12.0;
const OFFICE_GLAZING: f32 = 0.45;

/// A building lower than this many metres may have rural rooms.
const HOUSE_HEIGHT: f32 = 10.0;

#[derive(Clone, Debug)]
pub struct Style {
    /// Indices into the catalogue; not empty.
    pub rooms: Vec<usize>,
    /// Whether they were picked from sets, rather than listed or made by the user.
    pub is_guessed: bool,
    /// The median and the greatest width, height and depth of those rooms.
    pub typical: Vec3,
    pub largest: Vec3,
    /// The greatest ratio of height to depth.
    pub steepest: f32,
}

impl Style {
    pub fn new(
        catalogue: &Catalogue,
        entry: &BuildingEntry,
        solid: &Solid,
        panes: &[Pane],
    ) -> Result<Self> {
        let offers = catalogue.entries();
        let all = catalogue.choices(&entry.rooms)?;
        ensure!(!all.is_empty(), "there is no room to put behind the panes");
        let within = |sets: &[&str]| -> Vec<usize> {
            let is_within =
                |&n: &usize| offers[n].sets.iter().any(|set| sets.contains(&set.as_str()));
            all.iter().copied().filter(is_within).collect()
        };
        let sets = suited_sets(solid, panes);
        let suited = within(sets);
        let is_guessed = entry.rooms.is_empty()
            && !suited.is_empty()
            && all.iter().all(|&n| !offers[n].sets.is_empty());
        let (rooms, mut upstairs) = if is_guessed {
            (within(&[sets, &["commercial"]].concat()), suited)
        } else {
            (all.clone(), all)
        };
        // Bays adapt to the slots that the other rooms' sizes lead to.
        let is_closed = |n: &usize| Usage::named(&offers[*n].usage) != Usage::OpenPlan;
        if upstairs.iter().any(is_closed) {
            upstairs.retain(is_closed);
        }
        let median = |axis: usize| {
            let mut sides: Vec<f32> = upstairs.iter().map(|&n| offers[n].size[axis]).collect();
            sides.sort_by(f32::total_cmp);
            sides[(sides.len() - 1) / 2]
        };
        Ok(Self {
            typical: Vec3::from_array([0, 1, 2].map(median)),
            largest: rooms.iter().map(|&n| offers[n].size).fold(Vec3::ZERO, Vec3::max),
            steepest: upstairs
                .iter()
                .map(|&n| offers[n].size.y / offers[n].size.z)
                .fold(0.0, f32::max),
            rooms,
            is_guessed,
        })
    }

    /// The least scale at which a room still fits. The built-in ones have some leeway, for variety.
    pub fn least_scale(&self) -> f32 {
        if self.is_guessed { 0.85 } else { 0.98 }
    }
}

fn suited_sets(solid: &Solid, panes: &[Pane]) -> &'static [&'static str] {
    let size = solid.bounds[1] - solid.bounds[0];
    let glass: f32 = panes.iter().flat_map(|pane| &pane.facets).map(|facet| facet.area).sum();
    if size.y >= OFFICE_HEIGHT && glass >= OFFICE_GLAZING * 2.0 * (size.x + size.z) * size.y {
        &["office"]
    } else if size.y < HOUSE_HEIGHT {
        &["town", "rural"]
    } else {
        &["town"]
    }
}
