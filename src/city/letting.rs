//! A building's rooms and panes, handed to [`Tenancy`] as slots and openings.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use glam::DVec3;

use super::assembly::{Address, Assembly, Piece};
use super::kit::{Kit, Pane, RoomSpace};
use super::wishes::Wishes;
use crate::interiors::window::Curtain;
use crate::placement::assignment::{Opening, Purpose, Slot, Tenancy};
use crate::rooms::Offer;
use crate::scene::world::{Room, Window};

const COMMERCIAL: &str = "commercial";

/// Slots that draw on the same rooms.
#[derive(Default)]
struct Lease {
    slots: Vec<Slot>,
    openings: Vec<Opening>,
    /// Pieces, each with the index of its first opening.
    pieces: Vec<(usize, u32)>,
}

/// A set of rooms, and the uses that are allowed.
type Terms<'a> = (&'a str, &'a [String]);

/// A room's `kind` is an index into the offers, and a window's `room` one into `rooms`.
#[derive(Default)]
pub struct Tenants {
    pub rooms: Vec<Room>,
    pub windows: Vec<Window>,
}

pub struct Letting<'a> {
    pub offers: &'a [Offer],
    pub kit: &'a Kit,
    pub wishes: &'a Wishes<'a>,
    pub occupancy: f32,
}

impl Letting<'_> {
    /// Adds the building's rooms and windows, and returns the first window of each piece.
    pub fn move_in(
        &self,
        tenants: &mut Tenants,
        building: &Assembly,
        power: bool,
    ) -> Result<Vec<u32>> {
        let mut first_windows = vec![0; building.pieces.len()];
        for ((set, uses), lease) in self.leases(building) {
            let rooms = candidates(self.offers, set, uses);
            let tenancy = Tenancy {
                // Shops are the last to fall empty.
                occupancy: 1.0 - (1.0 - self.occupancy).powi(if set == COMMERCIAL { 4 } else { 1 }),
                power,
                frame: building.frame,
                frame_colour: building.tints[2],
                ..Tenancy::new(building.chance, &rooms)
            };
            let (rooms, windows) = tenancy.plan(self.offers, &lease.slots, &lease.openings)?;
            for (piece, first_opening) in lease.pieces {
                first_windows[piece] = tenants.windows.len() as u32 + first_opening;
            }
            let first_room = tenants.rooms.len() as u32;
            tenants.windows.extend(
                windows.iter().map(|window| Window { room: first_room + window.room, ..*window }),
            );
            tenants.rooms.extend(rooms);
        }
        Ok(first_windows)
    }

    fn leases(&self, building: &Assembly) -> BTreeMap<Terms<'_>, Lease> {
        let mut leases = BTreeMap::<Terms, Lease>::new();
        let mut slots = HashMap::<Address, (Terms, usize)>::new();
        for (index, piece) in building.pieces.iter().enumerate() {
            let module = &self.kit.modules[piece.module];
            if let Some(room) = &module.room {
                let terms = (room.set.as_str(), room.uses.as_slice());
                let lease = leases.entry(terms).or_default();
                slots.insert(piece.address, (terms, lease.slots.len()));
                lease.slots.push(slot(piece, room));
            }
            if module.panes.is_empty() {
                continue;
            }
            // A flank is added after the front whose room it looks into.
            let (terms, slot) = slots[&piece.address];
            let lease = leases.entry(terms).or_default();
            lease.pieces.push((index, lease.openings.len() as u32));
            for (pane_index, pane) in module.panes.iter().enumerate() {
                let mut opening = opening(piece, pane, slot as u32, &lease.slots[slot]);
                let key = (building.chance, index, pane_index);
                if let Some(&(wish, room)) = self.wishes.windows.get(&key) {
                    opening.frame = wish.frame.or(opening.frame);
                    opening.curtain = wish.curtains.or(opening.curtain);
                    opening.openness = wish.opening;
                    let purpose = &mut lease.slots[slot].purpose;
                    *purpose = room.map_or(*purpose, Purpose::Exactly);
                }
                lease.openings.push(opening);
            }
        }
        leases
    }
}

/// Of the rooms that are in some set: those with one of the uses, or else those in this set, or
/// else all. A scene file can take a built-in room away by giving its name to another.
fn candidates(offers: &[Offer], set: &str, uses: &[String]) -> Vec<usize> {
    let rank = |offer: &Offer| {
        let has_use = uses.contains(&offer.usage);
        let in_set = offer.sets.iter().any(|other| other == set);
        (!offer.sets.is_empty(), has_use, has_use || in_set)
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
