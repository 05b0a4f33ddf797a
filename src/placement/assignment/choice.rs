//! Which room goes into each slot.

use glam::{DQuat, DVec3};

use super::fit::{Extent, Fit};
use super::open_plan::OpenPlan;
use super::usage::{Suitability, Usage};
use super::{Assignment, Purpose, Slot};
use crate::hash::Chance;
use crate::rooms::Offer;

/// The least factor in strain that separates one grade of misfit from the next.
const GRADE_STEP: f32 = 1.12;

/// Metres by which two slots must overlap to be one above the other.
const LEAST_OVERLAP: f64 = 0.11;

#[derive(Clone, Copy, Debug)]
pub struct Choice {
    /// The hash from which all of the room's other choices are drawn.
    pub chance: Chance,
    /// The same for its colours, blinds and lamps. The bays of one tenant share it.
    pub look: Chance,
    pub offer: usize,
    pub usage: Usage,
    pub fit: Fit,
    pub mirrored: bool,
    /// How many slots come before it on its facade and storey.
    pub place_in_row: usize,
}

impl Choice {
    /// Whether it is one of the bays of an open-plan floor.
    pub fn is_bay(&self) -> bool {
        self.look != self.chance
    }
}

/// What speaks against a candidate room. Candidates are compared field by field, in this order.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
struct Faults {
    out_of_place: bool,
    gross_misfit: u32,
    repeats_neighbour: bool,
    unwanted: bool,
    misfit: u32,
    /// Breaks ties at random, weighted by how common the room's use is.
    tie_break: f32,
}

/// One choice for each slot, made from the ground up and along each facade.
pub fn choose(
    assignment: &Assignment,
    offers: &[Offer],
    slots: &[Slot],
    extents: &[Extent],
) -> Vec<Choice> {
    let usages: Vec<_> = offers.iter().map(|offer| Usage::named(&offer.usage)).collect();
    let bays = assignment.rooms.iter().copied().filter(|&offer| usages[offer] == Usage::OpenPlan);
    let open_plan = OpenPlan { assignment, offers, bays: bays.collect(), slots, extents };
    let chooser = Chooser { assignment, offers, usages };
    let mut order: Vec<usize> = (0..slots.len()).collect();
    order.sort_unstable_by_key(|&n| (slots[n].facade, slots[n].storey, slots[n].bay, n));

    // Rooms that the user names come first, so that their neighbours can differ from them.
    let mut choices: Vec<Option<Choice>> = (slots.iter().zip(extents))
        .map(|(slot, glass)| {
            matches!(slot.purpose, Purpose::Exactly(_)).then(|| chooser.best(slot, glass, &[], 0))
        })
        .collect();
    let level = |n: usize| (slots[n].facade, slots[n].storey);
    let rows = order.chunk_by(|&a, &b| level(a) == level(b));
    let rows: Vec<Row> = rows.map(|members| Row::new(slots, members)).collect();
    for row in rows.iter().filter(|_| !open_plan.bays.is_empty()) {
        let along: Vec<usize> = row.sorted.iter().map(|&(_, place)| row.members[place]).collect();
        for (n, choice) in open_plan.lay_out(&along) {
            choices[n] = Some(choice);
        }
    }
    let mut pairs: Vec<[usize; 2]> =
        assignment.adjoining.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).collect();
    pairs.sort_unstable();
    let (mut neighbours, mut stacked) = (Vec::new(), Vec::new());
    for (index, Row { members: row, .. }) in rows.iter().enumerate() {
        let near_rows = &rows[index.saturating_sub(1)..rows.len().min(index + 2)];
        for (place, &n) in row.iter().enumerate() {
            if choices[n].is_some_and(|choice| choice.is_bay()) {
                continue;
            }
            let beside = &row[place.saturating_sub(1)..row.len().min(place + 2)];
            stacked.clear();
            near_rows.iter().for_each(|other| other.add_stacked(slots, &slots[n], &mut stacked));
            let paired = (pairs[pairs.partition_point(|pair| pair[0] < n)..].iter())
                .map_while(|[this, other]| (*this == n).then_some(other));
            neighbours.clear();
            neighbours.extend(
                beside.iter().chain(&stacked).chain(paired).filter_map(|&other| choices[other]),
            );
            choices[n] = Some(chooser.best(&slots[n], &extents[n], &neighbours, place));
        }
    }
    choices.into_iter().flatten().collect()
}

/// The slots of one facade and storey, indexed by position.
struct Row<'a> {
    /// In the order of their bays; not empty.
    members: &'a [usize],
    /// The direction in which the facade runs.
    axis: DVec3,
    /// Each member's position along `axis` and its place in `members`, ascending.
    sorted: Vec<(f64, usize)>,
    widest: f32,
}

impl<'a> Row<'a> {
    fn new(slots: &[Slot], members: &'a [usize]) -> Self {
        let axis = DVec3::X.rotate_y(f64::from(slots[members[0]].yaw));
        let mut sorted: Vec<_> =
            members.iter().map(|&n| slots[n].position.dot(axis)).zip(0..).collect();
        sorted.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let widest = members.iter().map(|&n| slots[n].space.x).fold(0.0, f32::max);
        Self { members, axis, sorted, widest }
    }

    /// Adds the members that are directly above or below `slot`, in the order of their bays.
    fn add_stacked(&self, slots: &[Slot], slot: &Slot, found: &mut Vec<usize>) {
        let first = &slots[self.members[0]];
        if slot.facade != first.facade || slot.storey.abs_diff(first.storey) != 1 {
            return;
        }
        let middle = slot.position.dot(self.axis);
        let reach = f64::from((slot.space.x + self.widest) / 2.0 + slot.space.z);
        let from = self.sorted.partition_point(|&(at, _)| at < middle - reach);
        let near = self.sorted[from..].iter().take_while(|&&(at, _)| at <= middle + reach);
        let start = found.len();
        found.extend(
            near.map(|&(_, place)| place)
                .filter(|&place| overlaps_in_plan(slot, &slots[self.members[place]])),
        );
        found[start..].sort_unstable();
        found[start..].iter_mut().for_each(|place| *place = self.members[*place]);
    }
}

fn overlaps_in_plan(slot: &Slot, other: &Slot) -> bool {
    let apart = (other.position - slot.position).with_y(0.0);
    let reach = f64::from(slot.space.x + other.space.x) / 2.0 - LEAST_OVERLAP;
    let near = apart.length() < reach + f64::from(slot.space.z);
    near && apart.dot(DQuat::from_rotation_y(f64::from(slot.yaw)) * DVec3::X).abs() < reach
}

struct Chooser<'a> {
    assignment: &'a Assignment<'a>,
    offers: &'a [Offer],
    usages: Vec<Usage>,
}

impl Chooser<'_> {
    fn best(&self, slot: &Slot, glass: &Extent, neighbours: &[Choice], place: usize) -> Choice {
        let chance = self.assignment.chance_of(slot);
        let look = chance;
        if let Purpose::InPlace(offer) = slot.purpose {
            let (usage, fit) = (self.usages[offer], Fit { scale: 1.0, shift: 0.0, strain: 1.0 });
            return Choice {
                chance,
                look,
                offer,
                usage,
                fit,
                mirrored: false,
                place_in_row: place,
            };
        }
        let fit_of = if self.assignment.heightens { Fit::heightening } else { Fit::new };
        let candidates = match &slot.purpose {
            Purpose::Exactly(offer) => std::slice::from_ref(offer),
            _ => self.assignment.rooms,
        };
        let lots = chance.about("room");
        let judge = |offer: usize| {
            let fit = fit_of(self.offers[offer].size, slot.space, glass);
            let repeats = neighbours.iter().any(|neighbour| neighbour.offer == offer);
            (self.faults(slot, offer, fit, repeats, lots.part(offer as i64)), offer, fit)
        };
        let (_, offer, fit) = (candidates[1..].iter().map(|&offer| judge(offer)))
            .fold(judge(candidates[0]), |best, next| if next.0 < best.0 { next } else { best });
        // If a room must repeat a neighbour, it is mirrored the other way.
        let twin = neighbours.iter().find(|neighbour| neighbour.offer == offer);
        let mirrored = twin.map_or(chance.about("mirror").unit() < 0.5, |twin| !twin.mirrored);
        Choice {
            chance,
            look,
            offer,
            usage: self.usages[offer],
            fit,
            mirrored,
            place_in_row: place,
        }
    }

    fn faults(&self, slot: &Slot, offer: usize, fit: Fit, repeats: bool, lot: Chance) -> Faults {
        let suitability = self.usages[offer].suitability(slot);
        let weight = self.usages[offer].frequency(slot) / fit.strain.powi(4);
        let leeway = 1.0 / self.assignment.least_scale;
        Faults {
            out_of_place: suitability == Suitability::OutOfPlace,
            // Beyond twice the leeway, repeating a neighbour is the lesser fault.
            gross_misfit: grade(fit.strain, leeway.powi(2)),
            repeats_neighbour: repeats,
            unwanted: suitability != Suitability::Wanted,
            misfit: grade(fit.strain, leeway),
            // A weighted random pick: the least of exponential variates falls to each candidate in
            // proportion to its rate.
            tie_break: -(1.0 - lot.unit()).ln() / weight,
        }
    }
}

/// The grade of misfit: 0 for a strain within `leeway`, and one more for each further factor of it.
fn grade(strain: f32, leeway: f32) -> u32 {
    if strain <= leeway { 0 } else { (strain / leeway).log(leeway.max(GRADE_STEP)).ceil() as u32 }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_rows_index_finds_what_a_scan_of_it_would() {
        let slot = |n: i64| {
            let draw = |part, low, high| Chance::new(3).part(n).part(part).between(low, high);
            Slot {
                storey: (n % 2) as i32,
                position: Vec3::new(draw(0, 0.0, 200.0), 0.0, draw(1, 0.0, 9.0)).as_dvec3(),
                yaw: draw(2, -1.0, 1.0),
                space: Vec3::new(draw(3, 2.0, 9.0), 3.0, draw(4, 2.0, 9.0)),
                ..Slot::default()
            }
        };
        let slots: Vec<Slot> = (0..200).map(slot).collect();
        let upper: Vec<usize> = (1..200).step_by(2).collect();
        let row = Row::new(&slots, &upper);
        for slot in slots.iter().step_by(2) {
            let mut found = Vec::new();
            row.add_stacked(&slots, slot, &mut found);
            let scanned = upper.iter().copied().filter(|&n| overlaps_in_plan(slot, &slots[n]));
            assert_eq!(found, scanned.collect::<Vec<_>>());
        }
    }
}
