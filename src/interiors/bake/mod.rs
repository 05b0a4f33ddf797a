//! From a room's triangles to its bake, and that bake as data for other engines.
//!
//! Rays run on the GPU, and the CPU sorts what they find.

mod atlases;
mod baker;
mod baselines;
mod boxes;
mod cache;
mod charts;
mod data;
mod grid;
mod light;
mod lods;
mod on_gpu;
mod panels;
mod probe;
mod queue;
mod raster;
mod rays;
mod sets;
mod snapshot;
pub(super) mod texels;
mod tiles;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{UVec3, Vec3};

pub use self::baker::{Baker, FreshBake, KindBake};
pub use self::baselines::Baseline;
use self::boxes::Cells;
pub use self::data::{
    Atlases, Bake, BakeShape, BounceModel, COARSE_TEXELS, FINE_TEXELS, Flat, Grid, Irradiance,
    SurfaceCache,
};
pub use self::lods::Simplify;
pub use self::on_gpu::BakeTexture;
pub(super) use self::on_gpu::{BakeOnGpu, bare_record};
pub use self::queue::TASK;
use self::rays::Rays;
pub use self::snapshot::{Snapshot, SnapshotTexel};
pub use self::texels::{decompress, unpack_colour};
use super::kind_on_gpu::KindOnGpu;
use super::layout::{self, BakeJob, GpuRoomKind};
use crate::gpu::Gpu;

/// Roughly the texels across a room, unless a user asks for another number.
pub const DEFAULT_SIZE: u32 = 256;
/// What is added to albedo in [`Atlases::fine`].
pub const ALBEDO_BIAS: f32 = layout::ALBEDO_BIAS;
/// How many faces of a room have a map in [`Irradiance::shell`].
pub const SHELL_FACES: u32 = layout::SHELL_FACES;
/// The index of the sky among a bake's light terms.
pub const TERM_SKY: u32 = layout::TERM_SKY;

/// The tiles of the shell's five faces at the default bake size. This sets the size of a cell.
const SHELL_TILES: f32 = 2600.0;
/// The bytes that the far tiers may take at the default size: 2 MiB less the padding of its atlases.
const BUDGET_BYTES: f32 = 2.05e6;
/// The visibility rays, at the default size, that find which faces of bricks are worth a tile.
const SURVEY_RAYS: f32 = 400_000.0;
/// The rays that then compare the bricks with the real triangles.
const CHECK_RAYS: f32 = 600_000.0;
const MOST_CELLS_ALONG: u32 = 192;

/// Refuses a size that a bake cannot have.
///
/// # Errors
///
/// Unless it is a power of two from 32 to 1024.
pub fn check_size(size: u32) -> Result<()> {
    ensure!(
        size.is_power_of_two() && (32..=1024).contains(&size),
        "the bake size must be 32, 64, 128, 256, 512 or 1024, not {size}"
    );
    Ok(())
}

fn bake(gpu: &Arc<Gpu>, room: &KindOnGpu, side: u32) -> Result<Bake> {
    let detail = side as f32 / DEFAULT_SIZE as f32;
    let mut shape = shape_of(&room.record, detail);
    let charts = light::charts(room, detail);
    let (mut irradiance, mut cache, survey) = light::solve(gpu, room, &charts, detail, &mut shape)?;
    let cells = Cells { size: shape.size, count: shape.cells };
    let rays_in = |lit: &BakeOnGpu| {
        let job = BakeJob { kind: room.record, bake: lit.record, ..BakeJob::default() };
        Rays { gpu, job, flush: cells.flush() }
    };
    // The probe is shaded with the cache, and the cache then learns how to correct the probe.
    let mut lit = BakeOnGpu::of_cache(gpu, &shape, &cache)?;
    irradiance.probe = probe::prefilter(&rays_in(&lit).probe(detail)?);
    lit.add_irradiance(gpu, &shape, &irradiance)?;
    survey.scale_probe(gpu, rays_in(&lit).job, &mut cache)?;
    lit = BakeOnGpu::of_cache(gpu, &shape, &cache)?;
    lit.add_irradiance(gpu, &shape, &irradiance)?;

    let rays = rays_in(&lit);
    let (table, bounced_share) = rays.flat_table(detail)?;
    shape.bounced_share = bounced_share;
    let flat = Flat { table, lamp_map: rays.lamp_map(detail)? };

    let seen = rays.survey((SURVEY_RAYS * detail * detail) as u32)?;
    let mut bricks = boxes::bricks(&room.source, &charts.panel_triangles(), cells);
    bricks.retain(|brick| seen[brick.cell].iter().any(|face| face.total() > 0));
    let (mut grid, bricks) = grid::carve(&rays, cells, bricks)?;

    let textures = BakeTexture::of_irradiance(&shape, &irradiance)
        .into_iter()
        .chain(BakeTexture::of_flat(&flat));
    let lists =
        [&grid.cells, &grid.runs, &grid.bricks, &grid.depths].map(|words| size_of_val(&words[..]));
    let spent = textures.map(|texture| texture.padded_bytes()).chain(lists).sum();
    let left = ((BUDGET_BYTES * detail * detail) as usize).saturating_sub(spent);
    let tiles =
        tiles::paint(&rays, cells, &charts, &bricks, &seen, left / atlases::TILE_BYTES, &mut grid)?;
    lit.add_grid(gpu, &grid)?;
    let checks = rays_in(&lit).check((CHECK_RAYS * detail * detail) as u32)?;
    let atlases = atlases::pack(&tiles, &checks, &mut shape);
    Ok(Bake { shape, grid, atlases, irradiance, cache, flat })
}

fn shape_of(kind: &GpuRoomKind, detail: f32) -> BakeShape {
    let Vec3 { x: width, y: height, z: depth } = kind.size;
    // The tiles of floor and ceiling are two cells deep, so the two count as one.
    let area = (2.0 * depth + width) * height + width * depth;
    let cells = (kind.size * detail * (SHELL_TILES / area).sqrt()).round().as_uvec3();
    BakeShape {
        size: kind.size,
        is_open_plan: kind.is_open_plan,
        cells: cells.clamp(UVec3::ONE, UVec3::splat(MOST_CELLS_ALONG)),
        ..BakeShape::default()
    }
}
