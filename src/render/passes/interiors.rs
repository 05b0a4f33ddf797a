//! The passes that exist because of interiors: classification and the tiers.

use anyhow::Result;

use super::{pixel_threads, raster};
use crate::gpu::Commands;
use crate::render::frame::Pass;
use crate::render::layout::{
    BASELINE_CLASSIC, BASELINE_DUAL, BASELINE_SINGLE, TIER_FLAT, TIER_PARALLAX, TIER_TRACED, TIERS,
};
use crate::render::{Mode, ParallaxStage, Targets, shaders};

/// The names of these passes.
pub const NAMES: [&str; 4] = ["classify", "flat", "parallax", "traced"];

pub fn classify(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    commands.pass("classify");
    commands.compute(&shaders::ROOM_LIGHT, 0..pass.world.source.rooms.len() as u32, &())?;
    commands.barrier();
    commands.compute(&shaders::CLASSIFY, pixel_threads(targets.size), &())?;
    commands.barrier();
    commands.compute(&shaders::TIER_LAUNCHES, 0..TIERS, &())
}

pub fn flat(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    if !matches!(pass.settings.mode, Mode::Hybrid | Mode::Flat) {
        return Ok(());
    }
    commands.pass("flat");
    commands.compute_counted(&shaders::FLAT, &targets.tier_launches, TIER_FLAT, &())
}

/// Or the baseline that stands in for it.
pub fn parallax(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    let baseline = match pass.settings.mode {
        Mode::Hybrid | Mode::Parallax => None,
        Mode::Classic => Some(BASELINE_CLASSIC),
        Mode::Single => Some(BASELINE_SINGLE),
        Mode::Dual => Some(BASELINE_DUAL),
        Mode::Traced | Mode::Flat | Mode::Reference => return Ok(()),
    };
    commands.pass("parallax");
    let sizes = &targets.tier_launches;
    match (baseline, pass.settings.parallax_stage) {
        (Some(method), _) => {
            commands.compute_counted(&shaders::BASELINE, sizes, TIER_PARALLAX, &method)
        }
        (None, ParallaxStage::Compute) => {
            commands.compute_counted(&shaders::PARALLAX, sizes, TIER_PARALLAX, &())
        }
        (None, ParallaxStage::Fragment) => raster::panes(commands, pass, targets),
    }
}

pub fn traced(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    if !matches!(pass.settings.mode, Mode::Hybrid | Mode::Traced) {
        return Ok(());
    }
    commands.pass("traced");
    let is_plain = !pass.settings.reflections && !pass.settings.motion;
    let shader = if is_plain { &shaders::TRACED_PLAIN } else { &shaders::TRACED };
    commands.trace_counted(shader, &targets.tier_launches, TIER_TRACED, &())
}
