//! Which rooms are lit, when, and in what colour.

use glam::{Mat3, Vec3};

use super::choice::Choice;
use super::open_plan::tenant;
use super::usage::Usage;
use super::{Assignment, Slot};
use crate::hash::Chance;
use crate::interiors::Schedule;

/// The most hours by which a room lags its building's `Hours` in switching on, and off.
const ON_DELAY: f32 = 1.3;
const OFF_DELAY: f32 = 2.5;

/// The colour temperature that the camera sees as white, in kelvin.
const WHITE_BALANCE: f32 = 3900.0;

/// Stops by which lamps are dimmed in all rooms but offices, so that a room keeps its colours
/// beside a dark street.
pub const DIMMING: f32 = 0.5;

/// The luminance of linear sRGB's primaries (ITU-R BT.709).
pub const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// When a building's first room is lit in the evening, and when its first goes dark.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hours {
    pub on: f32,
    pub off: f32,
}

impl Hours {
    /// Such that rooms come on between 18:00 and 20:00, and go off between 22:00 and 02:00.
    pub fn drawn(building: Chance) -> Self {
        Self {
            on: building.about("on").between(18.0, 20.0 - ON_DELAY),
            off: building.about("off").between(22.0, 26.0 - OFF_DELAY),
        }
    }
}

/// What the scene file asks of a room's lamps.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lamps {
    pub lit: Option<bool>,
    pub stops: f32,
    pub colour: Option<Vec3>,
}

impl Lamps {
    pub(super) fn tint(self, usual: Vec3) -> Vec3 {
        self.colour.map_or(usual, |colour| colour * usual.dot(LUMINANCE)) * self.stops.exp2()
    }
}

/// The hash of the one of a model's buildings that a slot is in.
fn own_building(model: Chance, slot: &Slot) -> Chance {
    if slot.building == 0 { model } else { model.about("building").part(slot.building.into()) }
}

/// A hash shared by the rooms that are occupied together: a shop, a floor of offices, or a flat.
pub fn household(model: Chance, slot: &Slot, choice: &Choice) -> Chance {
    if choice.usage.is_trade() {
        return choice.chance;
    }
    let floor = own_building(model, slot).about("floor").part(i64::from(slot.storey));
    if choice.usage.is_workplace() {
        return floor;
    }
    let rooms_in_flat = 2 + floor.index(2);
    floor.part(i64::from(slot.facade)).part((choice.place_in_row / rooms_in_flat) as i64)
}

/// For each slot, whether anyone lives or works there.
///
/// Households are occupied in a random order until the occupancy is reached. Unlike an independent
/// draw for each, this gives even a small building nearly the share that was asked for.
pub fn occupied(assignment: &Assignment, slots: &[Slot], choices: &[Choice]) -> Vec<bool> {
    let mut queue: Vec<((bool, u32), usize)> = (slots.iter().zip(choices))
        .map(|(slot, choice)| {
            (!choice.usage.is_trade(), household(assignment.chance, slot, choice).bits())
        })
        .zip(0..)
        .collect();
    queue.sort_unstable();
    let rounding = f64::from(assignment.chance.about("occupancy").unit());
    let mut vacant = f64::from(assignment.occupancy) * slots.len() as f64;
    let mut occupied = vec![false; slots.len()];
    for rooms in queue.chunk_by(|a, b| a.0 == b.0) {
        for &(_, slot) in rooms {
            occupied[slot] = rounding * (rooms.len() as f64) < vacant;
        }
        vacant -= rooms.len() as f64;
    }
    occupied
}

pub fn schedule(assignment: &Assignment, slot: &Slot, choice: &Choice, occupied: bool) -> Schedule {
    if let Some(lit) = slot.lamps.lit {
        return if lit { Schedule::Always } else { Schedule::Never };
    }
    if !(assignment.power && occupied) {
        return Schedule::Never;
    }
    if matches!(choice.usage, Usage::Display | Usage::Lobby) {
        return Schedule::Always;
    }
    let shared = household(assignment.chance, slot, choice);
    let delay = |topic| 0.3 * shared.about(topic).unit() + 0.7 * choice.look.about(topic).unit();
    let hours = if slot.building == 0 {
        assignment.hours
    } else {
        Hours::drawn(own_building(assignment.chance, slot))
    };
    let on = if choice.usage.is_trade() || choice.usage.is_workplace() {
        7.0 + 1.5 * delay("on")
    } else {
        hours.on + assignment.dusk_delay + ON_DELAY * delay("on")
    };
    // However late a summer's dusk is, a room is lit for a while.
    let off = (hours.off + OFF_DELAY * delay("off")).max(on + 1.5);
    Schedule::Daily { on: on.rem_euclid(24.0), off: off.rem_euclid(24.0) }
}

pub fn lamp_tint(assignment: &Assignment, slot: &Slot, choice: &Choice) -> Vec3 {
    let own = choice.chance.about("lamp");
    let (kelvin, spread) = match choice.usage {
        Usage::Office | Usage::OpenPlan => {
            // A tenant has one kind of tube.
            let tubes = tenant(assignment.chance, slot).about("lamp");
            let uneven = if choice.is_bay() { 0.0 } else { own.between(-0.5, 0.5) };
            let stops = tubes.part(1).between(-0.4, 0.4) + uneven;
            return lamp_colour(tubes.between(3600.0, 5800.0)) * stops.exp2();
        }
        Usage::Shop | Usage::Display | Usage::Lobby => (own.between(3200.0, 4600.0), 0.2),
        Usage::Kitchen | Usage::Bathroom => (own.between(3000.0, 4400.0), 0.4),
        Usage::Pub | Usage::Restaurant => (own.between(2700.0, 3100.0), 0.2),
        _ if own.part(1).unit() < 0.1 => (own.between(3800.0, 5200.0), 0.5),
        _ => (own.between(2700.0, 3500.0), 0.6),
    };
    let stops = own.part(2).between(-spread, spread) - DIMMING;
    lamp_colour(kelvin) * stops.exp2()
}

/// A black body as the camera sees it, in linear sRGB of unit luminance.
pub fn lamp_colour(kelvin: f32) -> Vec3 {
    let colour = black_body(kelvin) / black_body(WHITE_BALANCE);
    colour / colour.dot(LUMINANCE)
}

/// Linear sRGB at any brightness, for 1000 to 15000 K. The rational fit to the Planckian locus in
/// CIE 1960 (u, v) is Krystek's, "An algorithm to calculate correlated colour temperature" (1985).
fn black_body(kelvin: f32) -> Vec3 {
    let quadratic = |a: f32, b: f32, c: f32| a + kelvin * (b + kelvin * c);
    let u = quadratic(0.860_117_7, 1.541_182_5e-4, 1.286_412e-7)
        / quadratic(1.0, 8.424_202e-4, 7.081_452e-7);
    let v = quadratic(0.317_398_73, 4.228_062_6e-5, 4.204_817e-8)
        / quadratic(1.0, -2.897_418e-5, 1.614_560_5e-7);
    let xyz = Vec3::new(3.0 * u, 2.0 * v, 4.0 - u - 10.0 * v);
    // IEC 61966-2-1.
    let rgb_from_xyz = Mat3::from_cols_array_2d(&[
        [3.2406, -0.9689, 0.0557],
        [-1.5372, 1.8758, -0.2040],
        [-0.4986, 0.0415, 1.0570],
    ]);
    rgb_from_xyz * xyz
}
