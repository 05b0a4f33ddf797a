//! What the scene file asks of single windows and buildings, which it names by a point.

use std::collections::{HashMap, HashSet};

use anyhow::{Context, Result};
use glam::DVec3;

use super::plan::Plan;
use crate::interiors::hash::Chance;
use crate::rooms::Catalogue;
use crate::scene::file::{CityEntry, WindowEntry};

/// A window, known by its building's identity and by indices into its pieces and their panes.
pub type WindowKey = (Chance, usize, usize);

#[derive(Debug, Default)]
pub struct Wishes<'a> {
    /// Each with the room that it names, as an index into [`Catalogue::entries`].
    pub windows: HashMap<WindowKey, (&'a WindowEntry, Option<usize>)>,
    /// The identities of the buildings that have no power.
    pub outages: HashSet<Chance>,
}

impl<'a> Wishes<'a> {
    pub fn find(
        plan: &Plan,
        entry: &'a CityEntry,
        catalogue: &Catalogue,
        warnings: &mut Vec<String>,
    ) -> Result<Self> {
        let mut wishes = Self::default();
        let mut nearest = |table: &str, point: DVec3| -> Result<Option<WindowKey>> {
            let found = nearest_window(plan, point)?;
            if found.is_none() {
                warnings.push(format!("`city.{table}`: no building is within a block of {point}"));
            }
            Ok(found)
        };
        for window in &entry.windows {
            let room = window.room.as_deref().map(|name| catalogue.find(name)).transpose();
            let room =
                room.with_context(|| format!("in the `city.window` near {}", window.near))?;
            wishes.windows.extend(nearest("window", window.near)?.map(|key| (key, (window, room))));
        }
        for outage in &entry.outages {
            wishes.outages.extend(nearest("outage", outage.near)?.map(|(building, ..)| building));
        }
        Ok(wishes)
    }
}

fn nearest_window(plan: &Plan, point: DVec3) -> Result<Option<WindowKey>> {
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
    Ok(candidates.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, key)| key))
}
