//! The passes that exist because of interiors: classification and the tiers.

use anyhow::Result;

use super::{pixel_threads, raster};
use crate::gpu::Commands;
use crate::render::frame::Pass;
use crate::render::layout::{
    BASELINE_CLASSIC, BASELINE_DUAL, BASELINE_SINGLE, LIST_PLAIN, LIST_ROOMS, TIER_FLAT,
    TIER_PARALLAX, TIER_TRACED,
};
use crate::render::{Mode, ParallaxStage, Targets, shaders};

/// The names of these passes.
pub const NAMES: [&str; 4] = ["classify", "flat", "parallax", "traced"];

/// Its lists are counted with those of `outdoors::light`, which must come before the tiers.
pub fn classify(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    commands.pass("classify");
    commands.compute_counted(&shaders::ROOM_LIGHT, &targets.launches, LIST_ROOMS, &())?;
    let threads = pixel_threads(targets.size.with_x(targets.size.x.div_ceil(32) * 8));
    let clears = u32::from(pass.settings.parallax_stage == ParallaxStage::Fragment);
    commands.compute(&shaders::CLASSIFY, threads, &clears)
}

/// The parallax tier, or the baseline that stands in for it, and the flat one.
pub fn far(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    parallax(commands, pass, targets)?;
    match pass.settings.mode {
        Mode::Flat => commands.pass("flat"),
        // Both tiers wait mostly on memory, so they run side by side, which a timestamp between
        // them would prevent. They share no target but the AOV.
        Mode::Hybrid if pass.settings.lamps_aov => commands.barrier(),
        Mode::Hybrid => {}
        _ => return Ok(()),
    }
    commands.compute_counted(&shaders::FLAT, &targets.launches, TIER_FLAT, &())
}

fn parallax(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    let baseline = match pass.settings.mode {
        Mode::Hybrid | Mode::Parallax => None,
        Mode::Classic => Some(BASELINE_CLASSIC),
        Mode::Single => Some(BASELINE_SINGLE),
        Mode::Dual => Some(BASELINE_DUAL),
        Mode::Traced | Mode::Flat | Mode::Reference => return Ok(()),
    };
    commands.pass("parallax");
    let sizes = &targets.launches;
    let [ours, theirs] = if rooms_have_sun(pass) {
        [&shaders::PARALLAX, &shaders::BASELINE]
    } else {
        [&shaders::PARALLAX_SUNLESS, &shaders::BASELINE_SUNLESS]
    };
    match (baseline, pass.settings.parallax_stage) {
        (Some(method), _) => commands.compute_counted(theirs, sizes, TIER_PARALLAX, &method),
        (None, ParallaxStage::Compute) => commands.compute_counted(ours, sizes, TIER_PARALLAX, &()),
        (None, ParallaxStage::Fragment) => raster::panes(commands, targets),
    }
}

pub fn traced(commands: &mut Commands, pass: &Pass, targets: &mut Targets) -> Result<()> {
    if !matches!(pass.settings.mode, Mode::Hybrid | Mode::Traced) {
        return Ok(());
    }
    commands.pass("traced");
    let [full, plain] = if rooms_have_sun(pass) {
        [&shaders::TRACED, &shaders::TRACED_PLAIN]
    } else {
        [&shaders::TRACED_SUNLESS, &shaders::TRACED_PLAIN_SUNLESS]
    };
    commands.trace_counted(full, &targets.launches, TIER_TRACED, &())?;
    commands.trace_counted(plain, &targets.launches, LIST_PLAIN, &())
}

fn rooms_have_sun(pass: &Pass) -> bool {
    pass.settings.sun_in_rooms && pass.constants.sky.sun_lux.x > 0.0
}
