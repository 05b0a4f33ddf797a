//! Bakes the far tiers: depth layers, their mask, the sheets of colour and the flat table.

use std::sync::Arc;

use anyhow::Result;

use crate::gpu::{Buffer, Gpu};
use crate::interior::layers::BakeShape;
use crate::render::layout::{
    Address, BakeJob, CHANNELS, FLAT_COLUMNS, FLAT_ROWS, FLAT_SLICES, FURNITURE_SHEETS, PAIRS,
    SHELL_FACES, SheetArgs,
};
use crate::render::shaders;

/// Texels along each side of a tile of the mask.
const TILE: u32 = 8;
const TEXELS_AT_ONCE: u32 = 1 << 19;

pub struct DepthLayers {
    pub depth: Buffer,
    pub mask: Buffer,
    /// Filled when the shell is shaded.
    pub relief: Buffer,
    pub first_pair: Buffer,
    pub whole_depth: Buffer,
    _fronts: Buffer,
}

/// Gives the job its layers.
pub fn peel(gpu: &Arc<Gpu>, job: &mut BakeJob) -> Result<DepthLayers> {
    let texels = job.bake.far.texels.pow(2);
    let tiles = texels / TILE.pow(2);
    let words = |count: u32| Buffer::new::<u32>(gpu, count as usize);
    let (depth, mask) = (words(texels * PAIRS / 2)?, words(tiles)?);
    let relief = words(SHELL_FACES * job.bake.far.shell_texels.pow(2) / 4)?;
    let (first_pair, whole_depth, fronts) =
        (words(texels)?, words(texels)?, words(texels * FURNITURE_SHEETS)?);
    (job.bake.depth, job.bake.mask, job.bake.relief) =
        ((&depth).into(), (&mask).into(), (&relief).into());
    (job.bake.first_pair, job.bake.whole_depth, job.fronts) =
        ((&first_pair).into(), (&whole_depth).into(), (&fronts).into());
    gpu.run(|commands| {
        commands.set_constants(job);
        commands.fill(&relief, 0);
        commands.barrier();
        commands.in_pieces(0..texels, TEXELS_AT_ONCE, |commands, piece| {
            commands.trace(&shaders::BAKE_PEEL, piece, &())
        })?;
        commands.barrier();
        commands.compute(&shaders::BAKE_MASK, 0..tiles, &())
    })?;
    Ok(DepthLayers { depth, mask, relief, first_pair, whole_depth, _fronts: fronts })
}

/// The shell's sheets or the furniture's, with their mips.
pub fn shade(gpu: &Arc<Gpu>, job: &BakeJob, shape: &BakeShape, is_shell: bool) -> Result<Vec<u32>> {
    let (side, sheets) = if is_shell {
        (shape.shell_side(), SHELL_FACES)
    } else {
        (shape.side, shape.furniture_sheets())
    };
    let level_texels = |level: usize| sheets * (side >> level).pow(2);
    let levels = shape.levels() as usize;
    let texels_before = |level: usize| u64::from((0..level).map(level_texels).sum::<u32>());
    let coverage = Buffer::new::<f32>(gpu, texels_before(levels) as usize)?;
    let colours = Buffer::new::<u32>(gpu, texels_before(levels) as usize * CHANNELS as usize)?;
    let place = |level: usize| -> (Address, Address) {
        let bytes = 4 * texels_before(level);
        (
            (colours.address() + bytes * u64::from(CHANNELS)).into(),
            (coverage.address() + bytes).into(),
        )
    };
    let args = |level: usize, other: usize| {
        let ((texels, coverage), (other_texels, other_coverage)) = (place(level), place(other));
        let (side, is_shell, has_other) = (side >> level, is_shell.into(), (other < levels).into());
        SheetArgs {
            texels,
            coverage,
            other_texels,
            other_coverage,
            side,
            sheets,
            is_shell,
            has_other,
        }
    };
    gpu.run(|commands| {
        commands.set_constants(job);
        commands.barrier();
        commands.in_pieces(0..level_texels(0), TEXELS_AT_ONCE, |commands, piece| {
            commands.trace(&shaders::BAKE_SHEETS, piece, &args(0, 0))
        })?;
        for level in 1..levels {
            commands.barrier();
            commands.compute(
                &shaders::BAKE_SHRINK,
                0..level_texels(level),
                &args(level, level - 1),
            )?;
        }
        for level in (0..levels).rev() {
            commands.barrier();
            commands.compute(
                &shaders::BAKE_DILATE,
                0..level_texels(level),
                &args(level, level + 1),
            )?;
        }
        Ok(())
    })?;
    colours.read()
}

pub fn flat_table(gpu: &Arc<Gpu>, job: &BakeJob) -> Result<Vec<u32>> {
    let entries = FLAT_COLUMNS * FLAT_ROWS * FLAT_SLICES;
    let table = Buffer::new::<u32>(gpu, (entries * CHANNELS) as usize)?;
    gpu.run(|commands| {
        commands.set_constants(job);
        commands.barrier();
        commands.trace(&shaders::BAKE_FLAT, 0..entries, &Address::from(&table))
    })?;
    table.read()
}
