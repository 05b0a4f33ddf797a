//! A building's rooms and panes, handed to [`Assignment`] as slots and openings.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use glam::DVec3;

use super::assembly::{Address, Assembly, Piece};
use super::kit::{Kit, Pane, RoomSpace};
use super::overrides::Overrides;
use crate::interiors::Curtain;
use crate::placement::assignment::{Assignment, Opening, Purpose, Slot};
use crate::placement::direction::{self, Aim, Part, Planned};
use crate::rooms::Offer;

const COMMERCIAL: &str = "commercial";

/// Slots that draw on the same rooms.
#[derive(Default)]
struct SlotGroup {
    slots: Vec<Slot>,
    openings: Vec<Opening>,
    /// Pieces, each with the index of its first opening.
    pieces: Vec<(usize, u32)>,
}

/// A set of rooms, and the uses that are allowed.
type RoomFilter<'a> = (&'a str, &'a [String]);

pub struct Assigner<'a> {
    pub offers: &'a [Offer],
    pub kit: &'a Kit,
    pub overrides: &'a Overrides<'a>,
    pub occupancy: f32,
    pub dusk_delay: f32,
}

impl Assigner<'_> {
    /// Adds the building's rooms and windows, and returns the first window of each piece.
    pub fn assign(
        &self,
        assigned: &mut Planned,
        building: &Assembly,
        power: bool,
    ) -> Result<Vec<u32>> {
        let groups = self.groups(building);
        let rooms =
            Vec::from_iter(groups.keys().map(|(set, uses)| candidates(self.offers, set, uses)));
        // For each piece, its part and its first opening there.
        let (mut parts, mut places) = (Vec::new(), vec![None; building.pieces.len()]);
        for (((set, _), SlotGroup { slots, openings, pieces }), rooms) in
            groups.into_iter().zip(&rooms)
        {
            let assignment = Assignment {
                // Shops are the last to fall empty.
                occupancy: 1.0 - (1.0 - self.occupancy).powi(if set == COMMERCIAL { 4 } else { 1 }),
                power,
                dusk_delay: self.dusk_delay,
                frame: building.frame,
                frame_colour: building.tints[2],
                ..Assignment::new(building.chance, rooms)
            };
            pieces
                .into_iter()
                .for_each(|(piece, first)| places[piece] = Some((parts.len(), first)));
            parts.push(Part { assignment, slots, openings });
        }
        let directions = self.overrides.windows.get(&building.chance).into_iter().flatten();
        let aims = directions.filter_map(|&([piece, pane], ref direction)| {
            places[piece].map(|(part, first)| Aim {
                direction,
                part,
                opening: first as usize + pane,
            })
        });
        let mut firsts = Vec::new();
        for mut planned in direction::plan(self.offers, parts, aims.collect())? {
            let first_window = assigned.windows.len() as u32;
            firsts.push(first_window);
            planned.renumber(assigned.rooms.len() as u32, first_window);
            assigned.rooms.extend(planned.rooms);
            assigned.windows.extend(planned.windows);
            assigned.pictured.extend(planned.pictured);
            assigned.is_named.extend(planned.is_named);
        }
        Ok(places
            .iter()
            .map(|place| place.map_or(0, |(part, first)| firsts[part] + first))
            .collect())
    }

    fn groups(&self, building: &Assembly) -> BTreeMap<RoomFilter<'_>, SlotGroup> {
        let mut groups = BTreeMap::<RoomFilter, SlotGroup>::new();
        let mut slots = HashMap::<Address, (RoomFilter, usize)>::new();
        for (index, piece) in building.pieces.iter().enumerate() {
            let module = &self.kit.modules[piece.module];
            if let Some(room) = &module.room {
                let filter = (room.set.as_str(), room.uses.as_slice());
                let group = groups.entry(filter).or_default();
                slots.insert(piece.address, (filter, group.slots.len()));
                group.slots.push(slot(piece, room));
            }
            if module.panes.is_empty() {
                continue;
            }
            // A flank is added after the front whose room it looks into.
            let (filter, slot) = slots[&piece.address];
            let group = groups.entry(filter).or_default();
            group.pieces.push((index, group.openings.len() as u32));
            let opening = |pane| opening(piece, pane, slot as u32, &group.slots[slot]);
            group.openings.extend(module.panes.iter().map(opening));
        }
        groups
    }
}

/// Of the rooms that are in some set: those with one of the uses, or else those in this set, or
/// else all. A scene file can take a built-in room away by giving its name to another.
fn candidates(offers: &[Offer], set: &str, uses: &[String]) -> Vec<usize> {
    let rank = |offer: &Offer| {
        let has_use = uses.contains(&offer.usage);
        let in_set = offer.sets.iter().any(|other| other == set);
        (!offer.is_variant, !offer.sets.is_empty(), has_use, has_use || in_set)
    };
    let best = offers.iter().map(rank).max();
    (0..offers.len()).filter(|&index| Some(rank(&offers[index])) == best).collect()
}

fn slot(piece: &Piece, room: &RoomSpace) -> Slot {
    let Address { facade, storey, bay, street_level, top_floor } = piece.address;
    let outwards = piece.world_from_module.transform_vector3(DVec3::Z);
    let purpose = match (room.hall, room.set == COMMERCIAL) {
        (true, _) => Purpose::Hall,
        (false, true) => Purpose::Any,
        (false, false) => Purpose::Private,
    };
    Slot {
        facade,
        storey,
        bay,
        street_level,
        top_floor,
        purpose,
        position: piece.world_from_module.transform_point3(room.origin),
        yaw: outwards.x.atan2(outwards.z) as f32,
        space: room.space,
        ..Slot::default()
    }
}

fn opening(piece: &Piece, pane: &Pane, slot_index: u32, slot: &Slot) -> Opening {
    let turned_to_slot = |vector: DVec3| vector.rotate_y(-f64::from(slot.yaw)).as_vec3();
    let centre = piece.world_from_module.transform_point3(pane.centre) - slot.position;
    let normal =
        piece.world_from_module.transform_vector3(DVec3::Z.rotate_y(pane.yaw.to_radians()));
    Opening {
        normal: turned_to_slot(normal),
        frame: pane.frame,
        frame_colour: pane.painted.then_some(piece.tints[1]),
        curtain: pane.bare.then_some(Curtain::None),
        ..Opening::new(slot_index, turned_to_slot(centre), pane.size)
    }
}
