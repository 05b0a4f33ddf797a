//! The exposure of the picture on display.

use super::settings::Settings;
use crate::mesh::luminance;
use crate::scene::room_finder::RoomFinder;
use crate::scene::shot::Shot;
use crate::scene::sky::white_at;

/// Metres from the nearest window at which the exposure is wholly the room's.
const EASING_METRES: f32 = 1.5;
/// A room's white: a share of the street's, the cd/m² under which the eye adapts no further, and
/// those that its lamps add.
const DAYLIGHT_INDOORS: f32 = 0.12;
const DARK_WHITE: f32 = 9.0;
const LAMPLIT_WHITE: f32 = 80.0;

/// The factor on a picture that has the hour's exposure, in which `white` cd/m² are 1. It depends
/// on the camera alone, so any frame of a path can be drawn by itself.
pub fn gain(rooms: &RoomFinder, shot: &Shot, white: f32, settings: &Settings) -> f32 {
    if let Some(ev100) = settings.exposure {
        return white / white_at(ev100);
    }
    let Some(inside) = rooms.around_eye(shot) else {
        return 1.0;
    };
    let lamps = luminance(inside.room.lamp_tint) * inside.room.schedule.level(shot.hour);
    let street = white * shot.brighten.exp2();
    let indoors = DAYLIGHT_INDOORS + (DARK_WHITE + LAMPLIT_WHITE * lamps) / street;
    let depth = (inside.to_glass as f32 / EASING_METRES).min(1.0);
    indoors.powf(-depth * depth * (3.0 - 2.0 * depth))
}
