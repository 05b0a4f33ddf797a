//! Lays out open-plan floors: runs of bays behind a flat stretch of glass, with no walls between.

use glam::DVec3;

use super::choice::Choice;
use super::fit::{Extent, Fit};
use super::usage::Usage;
use super::{Assignment, Purpose, Slot};
use crate::hash::Chance;
use crate::rooms::Offer;

/// Metres of wall between two panes, beyond which the floor is divided there.
const WIDEST_PIER: f32 = 1.2;
/// Metres at each side of a bay that hold no furniture, so that two bays may overlap there.
const AISLE: f32 = 0.45;
/// All the bays of a floor share one scale, within this range.
const SCALES: [f32; 2] = [0.9, 1.2];
/// The factor by which a bay may be deeper than its slot. Only its core stands back there.
const DEPTH_LEEWAY: f32 = 1.3;
/// A run of at least so many slots may have a meeting room at either end, and this often does.
const LONG_RUN: usize = 5;
const MEETING_ROOM_CHANCE: f32 = 0.4;

/// Counts the tenants upwards, from any number. Each has two to four floors.
fn tenant_number(building: Chance, slot: &Slot) -> i32 {
    let tenants = building.about("tenant");
    (slot.storey + tenants.part(0).index(48) as i32).div_euclid(2 + tenants.index(3) as i32)
}

/// The hash that a tenant's floors share.
pub fn tenant(building: Chance, slot: &Slot) -> Chance {
    building.about("tenants").part(tenant_number(building, slot).into())
}

/// The stretch of a floor that one slot must fill, in metres along the facade from the slot's middle.
type Cell = [f32; 2];

pub struct OpenPlan<'a> {
    pub assignment: &'a Assignment<'a>,
    pub offers: &'a [Offer],
    /// The open-plan rooms among those that the building draws on.
    pub bays: Vec<usize>,
    pub slots: &'a [Slot],
    pub extents: &'a [Extent],
}

impl OpenPlan<'_> {
    /// The choices for those slots of a row that become bays. `row` runs along the slots' +X.
    pub fn lay_out(&self, row: &[usize]) -> Vec<(usize, Choice)> {
        let runs = row.chunk_by(|&left, &right| self.gap(left, right).is_some());
        runs.flat_map(|run| self.fill(self.without_meeting_rooms(run))).collect()
    }

    /// The metres between the glass of two slots, if a floor can run from one into the other.
    fn gap(&self, left: usize, right: usize) -> Option<f32> {
        let suits = |n: usize| {
            let (slot, glass) = (&self.slots[n], &self.extents[n]);
            matches!(slot.purpose, Purpose::Any | Purpose::Private)
                && (!slot.street_level || slot.top_floor)
                && glass.is_flat()
        };
        let (a, b) = (&self.slots[left], &self.slots[right]);
        let apart = (b.position - a.position).rotate_y(-f64::from(a.yaw));
        let gap = apart.x as f32 + self.extents[right].low.x - self.extents[left].high.x;
        let is_in_line =
            apart.with_x(0.0).abs_diff_eq(DVec3::ZERO, 0.005) && (a.yaw - b.yaw).abs() < 1e-3;
        (suits(left) && suits(right) && is_in_line && a.building == b.building && gap < WIDEST_PIER)
            .then_some(gap)
    }

    fn without_meeting_rooms<'r>(&self, run: &'r [usize]) -> &'r [usize] {
        let has_others = self.assignment.rooms.len() > self.bays.len();
        let is_closed = |n: usize| {
            let draw = self.assignment.chance_of(&self.slots[n]).about("meeting room").unit();
            usize::from(has_others && run.len() >= LONG_RUN && draw < MEETING_ROOM_CHANCE)
        };
        &run[is_closed(run[0])..run.len() - is_closed(run[run.len() - 1])]
    }

    fn fill(&self, run: &[usize]) -> Vec<(usize, Choice)> {
        let half_gap = |pair: Option<&[usize]>| {
            pair.and_then(|pair| self.gap(pair[0], pair[1])).unwrap_or(0.0) / 2.0
        };
        let cell = |place: usize| -> (usize, Cell) {
            let glass = &self.extents[run[place]];
            let before = place.checked_sub(1).and_then(|first| run.get(first..=place));
            let ends = [
                glass.low.x - half_gap(before),
                glass.high.x + half_gap(run.get(place..=place + 1)),
            ];
            (run[place], ends)
        };
        let cells: Vec<_> = (0..run.len()).map(cell).collect();
        let scale = self.best_scale(&cells);
        let choices: Vec<_> = cells.iter().map(|&(n, cell)| self.choose(n, cell, scale)).collect();
        // A bay by itself would be a closed room.
        let has_neighbour = |place: usize| {
            [place.wrapping_sub(1), place + 1]
                .iter()
                .any(|&other| choices.get(other).is_some_and(Option::is_some))
        };
        let joined = (0..run.len()).filter(|&place| has_neighbour(place));
        joined.filter_map(|place| Some((run[place], choices[place]?))).collect()
    }

    /// That at which most cells have a bay, and of those the nearest to life size.
    fn best_scale(&self, cells: &[(usize, Cell)]) -> f32 {
        const TRIED_CELLS: usize = 8;
        let exact = cells.iter().take(TRIED_CELLS).flat_map(|(_, [low, high])| {
            self.bays.iter().map(move |&bay| (high - low) / self.offers[bay].size.x)
        });
        let rank = |scale: f32| {
            let fits =
                |&&(n, cell): &&_| self.bays.iter().any(|&bay| self.fits(bay, n, cell, scale));
            (cells.iter().filter(fits).count(), -(scale.ln().abs()))
        };
        let tried = exact.filter(|scale| (SCALES[0]..=SCALES[1]).contains(scale));
        tried.fold(1.0, |best, scale| if rank(scale) > rank(best) { scale } else { best })
    }

    fn fits(&self, bay: usize, n: usize, [low, high]: Cell, scale: f32) -> bool {
        let size = self.offers[bay].size * scale;
        let is_high_enough = self.assignment.heightens || size.y >= self.extents[n].high.y;
        (-1e-3..=2.0 * AISLE * scale).contains(&(size.x - (high - low)))
            && is_high_enough
            && size.z <= DEPTH_LEEWAY * self.slots[n].space.z
    }

    /// Bays with the same `sets` have one look, and tenants take the looks in turn.
    fn choose(&self, n: usize, cell: Cell, scale: f32) -> Option<Choice> {
        let slot = &self.slots[n];
        let (chance, look) =
            (self.assignment.chance_of(slot), tenant(self.assignment.chance, slot));
        let mut looks: Vec<_> = self.bays.iter().map(|&bay| &self.offers[bay].sets).collect();
        looks.dedup();
        let sets = looks[tenant_number(self.assignment.chance, slot) as usize % looks.len()];
        let rank = |&bay: &usize| (self.offers[bay].sets == *sets, chance.part(bay as i64).bits());
        let offer = (self.bays.iter().copied())
            .filter(|&bay| self.fits(bay, n, cell, scale))
            .max_by_key(rank)?;
        Some(Choice {
            chance,
            look,
            offer,
            usage: Usage::OpenPlan,
            fit: Fit { scale, shift: cell[0].midpoint(cell[1]), strain: 1.0 },
            mirrored: chance.about("mirror").unit() < 0.5,
            place_in_row: 0,
        })
    }
}
