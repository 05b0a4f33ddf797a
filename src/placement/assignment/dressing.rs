//! Curtains that suit a room.

use glam::Vec3;

use super::choice::Choice;
use super::fit::Extent;
use super::usage::Usage;
use super::{Assignment, Opening};
use crate::hash::Chance;
use crate::interiors::{Curtain, Dressing};

/// Linear albedos: claret, bottle green, navy, old gold, rust, teal, plum.
const VELVETS: &[[f32; 3]] = &[
    [0.22, 0.02, 0.03],
    [0.03, 0.11, 0.06],
    [0.03, 0.05, 0.14],
    [0.42, 0.26, 0.06],
    [0.33, 0.09, 0.03],
    [0.03, 0.13, 0.15],
    [0.13, 0.04, 0.10],
];
/// Oatmeal, ivory, sage, duck egg, ochre, old rose, stone.
const LINENS: &[[f32; 3]] = &[
    [0.64, 0.56, 0.43],
    [0.80, 0.76, 0.66],
    [0.38, 0.45, 0.33],
    [0.42, 0.54, 0.56],
    [0.66, 0.47, 0.18],
    [0.60, 0.38, 0.33],
    [0.50, 0.48, 0.44],
];
/// White, ivory, cream.
const NETS: &[[f32; 3]] = &[[0.85, 0.85, 0.83], [0.84, 0.81, 0.73], [0.82, 0.76, 0.62]];
/// White, cream, parchment, pale grey, honey.
const BLINDS: &[[f32; 3]] = &[
    [0.82, 0.82, 0.79],
    [0.80, 0.74, 0.60],
    [0.70, 0.60, 0.43],
    [0.58, 0.59, 0.60],
    [0.52, 0.34, 0.16],
];
/// White, silver, slate.
const OFFICE_BLINDS: &[[f32; 3]] = &[[0.80, 0.80, 0.79], [0.60, 0.61, 0.63], [0.36, 0.38, 0.41]];

/// Glass lower or narrower than this many metres, such as a fanlight, is left bare.
const LEAST_SIDE: f32 = 0.45;

/// The share of rooms whose curtains are drawn most of the way.
const DRAWN_SHARE: f32 = 0.07;

pub fn dress(
    assignment: &Assignment,
    opening: &Opening,
    choice: &Choice,
    glass: &Extent,
) -> Dressing {
    let room = choice.chance.about("curtain");
    // A window is seeded by its position, to the decimetre, so that the order of windows does not
    // matter.
    let place = ((opening.centre - glass.low) * 10.0 + 0.37).floor().as_i64vec3();
    let window = room.part(place.x).part(place.y).part(place.z);
    let usual = || {
        if opening.size.min_element() < LEAST_SIDE {
            Curtain::None
        } else {
            suited(choice.usage, choice.look.about("curtain").part(1))
        }
    };
    let curtain = opening.curtain.or(assignment.curtain).unwrap_or_else(usual);
    // All rooms of an office block share one choice of blinds.
    let shared =
        if choice.usage.is_workplace() { assignment.chance.about("curtain") } else { room };
    Dressing {
        frame: opening.frame.unwrap_or(assignment.frame),
        frame_colour: opening.frame_colour.unwrap_or(assignment.frame_colour),
        curtain,
        curtain_colour: Vec3::from_array(*shared.part(2).pick(palette(curtain, choice.usage))),
        opening: opening.openness.unwrap_or_else(|| openness(curtain, room.part(3), window)),
        seed: window.bits(),
    }
}

fn suited(usage: Usage, chance: Chance) -> Curtain {
    use Curtain::{Cafe, Lace, Linen, None, Roller, Slatted, Velvet, Vertical};
    let options: &[Curtain] = match usage {
        Usage::Living | Usage::Dining | Usage::Other => {
            &[Velvet, Velvet, Velvet, Linen, Linen, Linen, Lace, Roller, None]
        }
        Usage::Bedroom => &[Linen, Linen, Linen, Velvet, Velvet, Roller, Roller, Lace],
        Usage::Study => &[Slatted, Slatted, Velvet, Linen, Roller, None],
        Usage::Kitchen => &[Roller, Roller, Cafe, Slatted, None, None],
        Usage::Bathroom => &[Roller, Cafe, Slatted],
        Usage::Stair | Usage::Landing => &[None, None, None, Lace],
        Usage::Office => &[None, None, None, Roller, Slatted, Slatted, Vertical],
        Usage::OpenPlan => &[None, None, Roller, Roller, Slatted],
        Usage::Lobby | Usage::Shop | Usage::Display | Usage::Restaurant | Usage::Pub => &[None],
    };
    *chance.pick(options)
}

fn palette(curtain: Curtain, usage: Usage) -> &'static [[f32; 3]] {
    match curtain {
        Curtain::Velvet => VELVETS,
        Curtain::Linen => LINENS,
        Curtain::None | Curtain::Lace | Curtain::Cafe => NETS,
        _ if usage.is_workplace() => OFFICE_BLINDS,
        Curtain::Roller | Curtain::Slatted | Curtain::Vertical => BLINDS,
    }
}

/// A room's windows are drawn about as far as each other, and most leave the room on show.
fn openness(curtain: Curtain, room: Chance, window: Chance) -> f32 {
    let (low, high, unevenness) = match curtain {
        Curtain::None => return 1.0,
        Curtain::Cafe => return room.between(0.1, 0.4),
        _ if room.part(1).unit() < DRAWN_SHARE => (0.1, 0.4, 0.05),
        Curtain::Lace => (0.5, 0.85, 0.04),
        Curtain::Velvet | Curtain::Linen => (0.66, 0.92, 0.04),
        Curtain::Roller | Curtain::Slatted | Curtain::Vertical => (0.62, 0.9, 0.09),
    };
    room.between(low, high) + window.between(-unevenness, unevenness)
}
