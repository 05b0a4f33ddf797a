//! The path tracer's pass.

use anyhow::Result;

use super::pixel_threads;
use crate::gpu::Commands;
use crate::render::{Targets, shaders};

const PATHS_AT_ONCE: u32 = 1 << 19;

pub fn trace(commands: &mut Commands, targets: &mut Targets) -> Result<()> {
    commands.pass("reference");
    commands.in_pieces(pixel_threads(targets.size), PATHS_AT_ONCE, |commands, piece| {
        commands.trace(&shaders::REFERENCE, piece, &())
    })
}
