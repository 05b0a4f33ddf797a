//! Scaling and sliding a room so that it encloses its glass and keeps to its slot.

use glam::Vec3;

use super::Opening;
use crate::import::limits;

/// Metres of wall beside the glass and above it, where the slot has room for them.
const MARGIN: f32 = 0.1;

/// A room up to this much larger than life passes unnoticed behind tall windows.
pub const FREE_ENLARGEMENT: f32 = 1.15;

/// The box around a slot's glass, in slot space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub low: Vec3,
    pub high: Vec3,
    /// Whether any glass faces -X, and +X.
    sides: [bool; 2],
}

impl Extent {
    pub fn of_slots(count: usize, openings: &[Opening]) -> Vec<Self> {
        let mut extents: Vec<Option<Self>> = vec![None; count];
        for opening in openings {
            let half =
                (Vec3::Y.cross(opening.normal).abs() * opening.size.x).with_y(opening.size.y) / 2.0;
            let (low, high) = (opening.centre - half, opening.centre + half);
            let extent =
                extents[opening.slot as usize].get_or_insert(Self { low, high, sides: [false; 2] });
            extent.low = extent.low.min(low);
            extent.high = extent.high.max(high);
            extent.sides[0] |= opening.normal.x < -0.9;
            extent.sides[1] |= opening.normal.x > 0.9;
        }
        let blind = Self { low: Vec3::ZERO, high: Vec3::ZERO, sides: [false; 2] };
        extents.into_iter().map(|extent| extent.unwrap_or(blind)).collect()
    }

    /// Whether there is glass, and all of it lies in the slot's front.
    pub fn is_flat(&self) -> bool {
        self.high.x > self.low.x && self.low.z > -0.02
    }

    /// The size of the smallest room that encloses it.
    fn least_room(&self) -> Vec3 {
        Vec3::new(self.high.x - self.low.x, self.high.y, -self.low.z)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    pub scale: f32,
    /// Metres along slot-space X from the slot's middle to the room's.
    pub shift: f32,
    /// 1 for a room of its true size within its slot, and greater by the factors by which it is
    /// shrunk, is enlarged, or overruns the slot.
    pub strain: f32,
}

impl Fit {
    pub fn new(size: Vec3, space: Vec3, glass: &Extent) -> Self {
        let least = (glass.least_room() / size).max_element();
        let roomy = ((glass.least_room() + Vec3::new(2.0, 1.0, 1.0) * MARGIN) / size).max_element();
        let most = (space / size).min_element();
        let scale = roomy.max(1.0).min(most).max(least);
        let overrun = (size * scale / space).max(Vec3::ONE);
        // An overrun in depth can show outside the building; the others are behind walls.
        let strain = (1.0 / scale).max(scale / FREE_ENLARGEMENT).max(1.0)
            * overrun.x
            * overrun.y
            * overrun.z.powi(4);
        Self { scale, shift: shift(size.x * scale, space.x, glass), strain }
    }

    /// As [`Self::new`], but where the height of the glass would call for a noticeably larger room,
    /// the room is fitted in plan alone, for its ceiling to be raised.
    pub fn heightening(size: Vec3, space: Vec3, glass: &Extent) -> Self {
        let plan = Extent { high: glass.high.with_y(0.0), ..*glass };
        let fit = Self::new(size, space.with_y(f32::INFINITY), &plan);
        let excess = glass.high.y / (size.y * fit.scale.max(1.0) * FREE_ENLARGEMENT);
        if excess > 1.0 && glass.high.y / fit.scale < *limits::ROOM_SIDE.end() {
            // A room that was modelled tall enough is still preferred.
            Self { strain: fit.strain * excess.sqrt(), ..fit }
        } else {
            Self::new(size, space, glass)
        }
    }
}

/// Centres a room on its glass, or puts its side against a corner pane.
fn shift(width: f32, space: f32, glass: &Extent) -> f32 {
    let (leftmost, rightmost) = (glass.high.x - width / 2.0, glass.low.x + width / 2.0);
    let slack = (space - width).abs() / 2.0;
    let preferred = match glass.sides {
        [true, false] => rightmost,
        [false, true] => leftmost,
        _ => ((leftmost + rightmost) / 2.0).clamp(-slack, slack),
    };
    preferred.max(leftmost).min(rightmost)
}
