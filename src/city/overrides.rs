//! The scene file's overrides for single windows and buildings, which it names by a point.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use glam::DVec3;

use super::plan::Plan;
use crate::hash::Chance;
use crate::placement::direction::Direction;
use crate::placement::{WINDOW_REACH, check_near};
use crate::rooms::Catalogue;
use crate::scene::file::CityEntry;

/// The most metres from an outage's point to a window. The point may be deep inside its building.
const OUTAGE_REACH: f64 = 50.0;

/// A window, known by its building's identity and by indices into its pieces and their panes.
type WindowKey = (Chance, usize, usize);

#[derive(Debug, Default)]
pub struct Overrides<'a> {
    /// By building, and in the file's order. Each has indices into the building's pieces and their panes.
    pub windows: HashMap<Chance, Vec<([usize; 2], Direction<'a>)>>,
    /// The identities of the buildings that have no power.
    pub outages: HashSet<Chance>,
}

impl<'a> Overrides<'a> {
    pub fn find(plan: &Plan, entry: &'a CityEntry, catalogue: &mut Catalogue) -> Result<Self> {
        let mut overrides = Self::default();
        for window in &entry.windows {
            let place = "in `city.window`";
            let direction = Direction::new(window, catalogue).context(place)?;
            let (building, piece, pane) =
                nearest_window(plan, window.near, WINDOW_REACH).context(place)?;
            overrides.windows.entry(building).or_default().push(([piece, pane], direction));
        }
        for outage in &entry.outages {
            let key = nearest_window(plan, outage.near, OUTAGE_REACH);
            overrides.outages.insert(key.context("in `city.outage`")?.0);
        }
        Ok(overrides)
    }
}

/// It is an error if none is within `reach` metres.
fn nearest_window(plan: &Plan, point: DVec3, reach: f64) -> Result<WindowKey> {
    let mut candidates = Vec::new();
    for cell in plan.cells_near(point) {
        for building in plan.block(cell)?.buildings {
            for (piece_index, piece) in building.pieces.iter().enumerate() {
                for (pane_index, pane) in plan.kit.modules[piece.module].panes.iter().enumerate() {
                    let distance = piece.world_from_module.transform_point3(pane.centre) - point;
                    candidates
                        .push((distance.length(), (building.chance, piece_index, pane_index)));
                }
            }
        }
    }
    let (distance, key) = (candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)))
        .with_context(|| format!("no building is within a block of `near = {point}`"))?;
    check_near(point, distance, reach, "world metres")?;
    Ok(key)
}
