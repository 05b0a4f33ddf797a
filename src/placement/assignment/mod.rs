//! Room assignment: which room goes behind each window, when its lamps are on, and which curtains
//! it has.
//!
//! The caller finds the room-sized spaces ([`Slot`]) and their glass ([`Opening`]);
//! [`Assignment::plan`] decides the rest. Every choice is drawn from the building's identity and
//! the slot's facade, storey and bay, so the order of the slots changes nothing.

mod choice;
mod dressing;
mod fit;
mod lighting;
mod open_plan;
#[cfg(test)]
mod tests;
pub mod usage;

use anyhow::{Result, ensure};
use glam::{DQuat, DVec3, Vec2, Vec3};

use crate::hash::Chance;
use crate::interiors::{Curtain, Frame};
use crate::rooms::Offer;
use crate::scene::world::{Room, Window};
use choice::Choice;
use fit::Extent;
pub use fit::FREE_ENLARGEMENT;
pub use lighting::{Hours, Lamps};

/// The settings of room assignment for one building.
#[derive(Clone, Copy, Debug)]
pub struct Assignment<'a> {
    pub chance: Chance,
    /// The rooms that it draws on, as indices into the offers.
    pub rooms: &'a [usize],
    /// Pairs of slots that are neighbours although on different facades, as round a corner.
    pub adjoining: &'a [[usize; 2]],
    /// The least scale at which a room still counts as fitting its slot.
    pub least_scale: f32,
    /// Whether a room behind tall glass gains height, instead of being enlarged.
    pub heightens: bool,
    /// The share of rooms that are lived in, 0..1. Shops are the last to fall empty.
    pub occupancy: f32,
    pub power: bool,
    pub hours: Hours,
    /// The hours by which dusk is later than usual.
    pub dusk_delay: f32,
    pub frame: Frame,
    /// A linear albedo.
    pub frame_colour: Vec3,
    /// `None` lets each room have what suits it.
    pub curtain: Option<Curtain>,
}

/// What a slot is meant for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Purpose {
    /// Trade at street level, if the building's rooms include any; otherwise whatever suits.
    #[default]
    Any,
    /// Anything but trade.
    Private,
    /// A stair, landing or lobby.
    Hall,
    /// The offer with this index, whatever the rules say.
    Exactly(usize),
    /// The offer with this index, which was modelled in place: it is not moved, scaled, mirrored or
    /// tinted.
    InPlace(usize),
}

/// A room-sized space behind a facade. Slot space is laid out as room space is: the middle of the
/// floor's front edge is the origin, and the front faces +Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slot {
    /// Which of a model's separate buildings it is in. The first has the assignment's own hours.
    pub building: u32,
    /// With `storey` and `bay`, unique in the building.
    pub facade: i32,
    /// Counts upwards in steps of one.
    pub storey: i32,
    /// Counts along the facade, either way, in steps of any size.
    pub bay: i32,
    pub street_level: bool,
    pub top_floor: bool,
    pub purpose: Purpose,
    /// Where slot space has its origin in the world.
    pub position: DVec3,
    /// Radians from +Z towards +X: the way that its front faces.
    pub yaw: f32,
    /// The width, height and depth that a room may take up, in metres.
    pub space: Vec3,
    pub lamps: Lamps,
    /// Replaces the choice of whether its room is mirrored.
    pub mirrored: Option<bool>,
}

/// A window's glass, in the space of its slot. It must lie on or behind the slot's front.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Opening {
    /// An index into the slots.
    pub slot: u32,
    /// The middle of the upright rectangle around the glass.
    pub centre: Vec3,
    /// Level, of unit length and towards the open air.
    pub normal: Vec3,
    pub size: Vec2,
    /// Replaces the building's frame.
    pub frame: Option<Frame>,
    /// Replaces the building's frame colour.
    pub frame_colour: Option<Vec3>,
    /// Replaces the room's curtain.
    pub curtain: Option<Curtain>,
    /// Replaces how far the curtain is open, 0..1.
    pub openness: Option<f32>,
}

impl Opening {
    /// Glass that faces the front and overrides nothing.
    pub fn new(slot: u32, centre: Vec3, size: Vec2) -> Self {
        Self {
            slot,
            centre,
            normal: Vec3::Z,
            size,
            frame: None,
            frame_colour: None,
            curtain: None,
            openness: None,
        }
    }
}

impl<'a> Assignment<'a> {
    /// A powered building, mostly lived in, with its own hours, mixed curtains and no frames.
    pub fn new(chance: Chance, rooms: &'a [usize]) -> Self {
        Self {
            chance,
            rooms,
            adjoining: &[],
            least_scale: 0.85,
            heightens: false,
            occupancy: 0.7,
            power: true,
            hours: Hours::drawn(chance),
            dusk_delay: 0.0,
            frame: Frame::None,
            frame_colour: Vec3::splat(0.8),
            curtain: None,
        }
    }

    /// One room for each slot and one window for each opening, both in the order given. A room's
    /// `kind` is an index into `offers`, and a window's `room` one into the rooms.
    ///
    /// A room encloses its slot's glass, and keeps within the slot's space if it then can. With
    /// [`Self::heightens`], windows may reach above its ceiling, which the caller must then raise.
    pub fn plan(
        &self,
        offers: &[Offer],
        slots: &[Slot],
        openings: &[Opening],
    ) -> Result<(Vec<Room>, Vec<Window>)> {
        ensure!(
            slots.is_empty() || !self.rooms.is_empty(),
            "there is no room to put behind the windows"
        );
        let extents = Extent::of_slots(slots.len(), openings);
        let mut choices = choice::choose(self, offers, slots, &extents);
        for (choice, slot) in choices.iter_mut().zip(slots) {
            let may_turn = !matches!(slot.purpose, Purpose::InPlace(_));
            choice.mirrored = slot.mirrored.filter(|_| may_turn).unwrap_or(choice.mirrored);
        }
        let occupied = lighting::occupied(self, slots, &choices);
        let rooms = (0..slots.len()).map(|n| self.room(&slots[n], &choices[n], occupied[n]));
        let windows = openings.iter().map(|opening| {
            let slot = opening.slot as usize;
            self.window(opening, &choices[slot], &extents[slot])
        });
        Ok((rooms.collect(), windows.collect()))
    }

    /// For each slot, a hash that the rooms of one flat, one shop or one floor of offices share.
    pub fn households(
        &self,
        offers: &[Offer],
        slots: &[Slot],
        openings: &[Opening],
    ) -> Vec<Chance> {
        let choices = choice::choose(self, offers, slots, &Extent::of_slots(slots.len(), openings));
        let household = |(slot, choice)| lighting::household(self.chance, slot, choice);
        slots.iter().zip(&choices).map(household).collect()
    }

    /// The hash from which a slot's choices are drawn.
    fn chance_of(&self, slot: &Slot) -> Chance {
        let address = [slot.facade, slot.storey, slot.bay];
        address.into_iter().fold(self.chance, |chance, part| chance.part(i64::from(part)))
    }

    fn room(&self, slot: &Slot, choice: &Choice, occupied: bool) -> Room {
        let shift = DVec3::X * f64::from(choice.fit.shift);
        let look = choice.look;
        let (lamp_tint, tint, colours) = match slot.purpose {
            Purpose::InPlace(_) => (Vec3::ONE, Vec3::ONE, 0),
            _ => (
                lighting::lamp_tint(self, slot, choice),
                subtle_tint(look.about("tint")),
                look.bits(),
            ),
        };
        Room {
            kind: choice.offer as u32,
            position: slot.position + DQuat::from_rotation_y(f64::from(slot.yaw)) * shift,
            yaw: slot.yaw,
            scale: choice.fit.scale,
            mirrored: choice.mirrored,
            lamp_tint: slot.lamps.tint(lamp_tint),
            tint,
            schedule: lighting::schedule(self, slot, choice, occupied),
            id: choice.chance.bits() & !0xFF | colours & 0xFF,
        }
    }

    fn window(&self, opening: &Opening, choice: &Choice, extent: &Extent) -> Window {
        let mirror = Vec3::new(if choice.mirrored { -1.0 } else { 1.0 }, 1.0, 1.0);
        Window {
            room: opening.slot,
            centre: (opening.centre - Vec3::X * choice.fit.shift) * mirror / choice.fit.scale,
            normal: opening.normal * mirror,
            size: opening.size / choice.fit.scale,
            dressing: dressing::dress(self, opening, choice, extent),
        }
    }
}

/// Enough to tell two copies of a room apart, and too little to be seen as coloured light.
fn subtle_tint(chance: Chance) -> Vec3 {
    let tint = Vec3::from_array([0, 1, 2].map(|channel| chance.part(channel).between(0.88, 1.0)));
    // Green follows the other two, since a cast of green or magenta looks like a fault.
    let tint = tint.with_y(0.35 * (tint.x + tint.z) + 0.3 * tint.y);
    tint / tint.max_element()
}
