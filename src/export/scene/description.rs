//! `lamplight.json`: what an engine needs to light the buildings as their windows are lit.

use glam::DVec3;
use serde_json::{Value, json};

use super::materials::EMISSION;
use super::{LIGHT, MODEL, TABLES};
use crate::scene::Scene;
use crate::scene::shot::Shot;

const VERSION: u32 = 1;
/// One for every five minutes.
const DAYLIGHTS: u16 = 288;

pub fn of(scene: &Scene, origin: DVec3) -> Value {
    let world = &scene.world;
    let shot = |&Shot {
                    ref name, eye, target, fov, shift, roll, ortho, hour, brighten, ..
                }| {
        json!({
            "name": name, "eye": eye - origin, "target": target - origin, "fov": fov, "shift": shift,
            "roll": roll, "ortho": ortho, "hour": hour, "brighten": brighten,
        })
    };
    let daylight = |step: u16| {
        let hour = 24.0 * f32::from(step) / f32::from(DAYLIGHTS);
        let it = world.sky.at_hour(hour, None);
        json!({ "hour": hour, "to_sun": it.to_sun, "sun_lux": it.sun_lux, "level_lux": it.level_lux(), "white": it.white })
    };
    json!({
        "version": VERSION,
        "model": MODEL,
        "tables": TABLES,
        "light": LIGHT,
        "origin": origin,
        "emission": EMISSION,
        "windows": world.windows.len(),
        "rooms": world.rooms.len(),
        "kinds": Vec::from_iter(world.room_kinds.iter().map(|it| json!({ "name": it.name, "size": it.size }))),
        "shots": Vec::from_iter(scene.shots.iter().map(shot)),
        "daylight": Vec::from_iter((0..DAYLIGHTS).map(daylight)),
    })
}
