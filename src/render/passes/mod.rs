//! The passes. Each launches the shaders of `glsl/passes/` that it names.

pub mod interiors;
pub mod outdoors;
pub mod post;
pub mod raster;
pub mod reference;

use std::ops::Range;

use anyhow::Result;
use glam::UVec2;

use super::layout::LAUNCHES;
use super::shaders;
use crate::gpu::Commands;

/// Lets later passes launch a thread for each entry of the lists that earlier ones have made.
fn count_launches(commands: &mut Commands) -> Result<()> {
    commands.barrier();
    commands.compute(&shaders::LAUNCHES, 0..LAUNCHES, &())?;
    commands.barrier();
    Ok(())
}

/// The threads that `pixel_of` in `glsl/bound/launch.glsl` spreads over a picture.
fn pixel_threads(size: UVec2) -> Range<u32> {
    0..size.x.next_multiple_of(8) * size.y.next_multiple_of(8)
}
