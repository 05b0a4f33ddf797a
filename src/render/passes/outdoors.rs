//! The passes that light what is outside the rooms, and finish each pixel.

use anyhow::Result;

use super::pixel_threads;
use crate::gpu::Commands;
use crate::render::frame::Pass;
use crate::render::{Targets, shaders};

pub fn surfaces(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("surfaces");
    commands.compute(&shaders::SURFACES, pixel_threads(targets.size), &())
}

pub fn window_light(commands: &mut Commands, pass: &Pass) -> Result<()> {
    commands.pass("window_light");
    let windows = pass.world.source.windows.len() as u32;
    commands.trace(&shaders::WINDOW_LIGHT, 0..2 * windows, &windows)
}

pub fn light(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("outdoor_light");
    commands.trace(&shaders::OUTDOOR_LIGHT, pixel_threads(targets.size), &())
}

pub fn compose(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("compose");
    commands.compute(&shaders::COMPOSE, pixel_threads(targets.size), &())
}
