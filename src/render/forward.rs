//! A scene's windows, lit through a whole day, as the forward shader's data.

use std::collections::BTreeMap;

use anyhow::Result;
use glam::{DVec3, Vec3Swizzles};

use super::frame::FramePlan;
use super::sample::Sample;
use super::{Mode, Renderer, Settings};
use crate::interiors::bake::Patience;
use crate::interiors::{ForwardData, ForwardPacker};
use crate::scene::shot::Shot;

const TASK: &str = "lighting windows";
/// Rooms are lit with the camera among them, in squares of this many metres, so that their rays meet full detail.
const SQUARE: f64 = 60.0;

impl Renderer {
    /// Positions are relative to the point that comes with the data.
    pub(crate) fn forward_data(&mut self, settings: &Settings) -> Result<(ForwardData, DVec3)> {
        let scenery = self.scenery.clone();
        let world = &scenery.world;
        let building = (&world.rooms[..], &world.windows[..], &world.pictured[..]);
        let daylight = |hour| world.sky.at_hour(hour, None);
        let mut packer =
            ForwardPacker::new(&mut self.interiors, building, &settings.shading(), daylight)?;
        self.bake()?;
        // The parallax tier gets every kind's radiosity system, whatever the pool's size. The
        // exported rooms have no people to take light from them.
        let settings = Settings { mode: Mode::Parallax, people: false, ..settings.clone() };
        let sizes = vec![0.0; world.room_kinds.len()];
        self.interiors.stream(&sizes, &settings.shading(), Patience::ForAll)?;

        let mut squares = BTreeMap::<[i32; 2], Vec<u32>>::new();
        for (index, window) in (0..).zip(&world.windows) {
            let place = (world.rooms[window.room as usize].position - scenery.anchor).xz() / SQUARE;
            squares.entry(place.round().as_ivec2().into()).or_default().push(index);
        }
        let (mut view, keys) = (self.view([1, 1])?, ForwardPacker::key_hours().len());
        for (square, windows) in squares.values().enumerate() {
            let mut rooms =
                Vec::from_iter(windows.iter().map(|&it| world.windows[it as usize].room));
            rooms.sort_unstable();
            rooms.dedup();
            let positions = rooms.iter().map(|&room| world.rooms[room as usize].position);
            let eye = positions.sum::<DVec3>() / rooms.len() as f64;
            for (key, hour) in ForwardPacker::key_hours().enumerate() {
                self.listener.progress(TASK, square * keys + key, squares.len() * keys);
                let shot = Shot { hour, ..Shot::new("", eye, eye + DVec3::Z) };
                let plan = FramePlan::new(&scenery, &shot, &settings, Sample::CENTRE);
                for rooms in rooms.chunks(ForwardPacker::ROOMS_AT_ONCE) {
                    plan.submit_room_light(&mut self.interiors, &mut view, &self.building, rooms)?;
                    packer.keep_solutions(key, &view.interiors, &self.building, rooms)?;
                }
                packer.keep_light(key, &view.interiors, self.building.window_ids(), windows)?;
            }
        }
        self.listener.progress(TASK, squares.len() * keys, squares.len() * keys);
        Ok((packer.finish()?, scenery.anchor))
    }
}
