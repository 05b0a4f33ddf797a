//! The exposure and the white balance of the picture on display.

use glam::Vec3;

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
/// The share of its lamps' colour that the eye discounts in a room that they alone light.
const ADAPTATION: f32 = 0.85;

/// The factor on each channel of a picture that has the hour's exposure, in which `white` cd/m² are 1. It depends
/// on the camera alone, so any frame of a path can be drawn by itself.
pub fn gain(rooms: &RoomFinder, shot: &Shot, white: f32, settings: &Settings) -> Vec3 {
    if let Some(ev100) = settings.exposure {
        return Vec3::splat(white / white_at(ev100));
    }
    let Some(inside) = rooms.around_eye(shot) else {
        return Vec3::ONE;
    };
    let brightness = luminance(inside.room.lamp_tint);
    let lamps = LAMPLIT_WHITE * brightness * inside.room.schedule.level(shot.hour);
    let street = white * shot.brighten.exp2();
    let indoors = DAYLIGHT_INDOORS + (DARK_WHITE + lamps) / street;
    // A lamp of a pure colour is meant to look so, and is discounted no more than a candle.
    let colour =
        (inside.room.lamp_tint / brightness.max(1e-9)).clamp(Vec3::splat(0.4), Vec3::splat(1.5));
    let cast = Vec3::ONE.lerp(colour / luminance(colour), ADAPTATION * lamps / (street * indoors));
    let depth = (inside.to_glass as f32 / EASING_METRES).min(1.0);
    (indoors * cast).powf(-depth * depth * (3.0 - 2.0 * depth))
}
