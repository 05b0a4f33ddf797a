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
mod pool;
mod probe;
mod queue;
mod raster;
mod rays;
mod residency;
mod sets;
mod snapshot;
pub(super) mod texels;
mod tiles;

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{UVec3, Vec3};

pub(super) use self::baker::Baked;
use self::baker::Light;
pub use self::baker::{Baker, FreshBake, KindBake};
pub use self::baselines::Baseline;
use self::boxes::Cells;
use self::charts::Charts;
pub use self::data::{
    Atlases, Bake, BakeShape, BounceModel, COARSE_TEXELS, Elements, FINE_TEXELS, Flat, Grid,
    Irradiance, SurfaceCache,
};
pub use self::lods::Simplify;
pub use self::on_gpu::BakeTexture;
pub(super) use self::on_gpu::{BakeOnGpu, bare_record};
pub use self::pool::Patience;
pub(super) use self::pool::Pool;
pub use self::queue::TASK;
use self::rays::Rays;
pub use self::snapshot::{Snapshot, SnapshotTexel};
pub use self::texels::{decompress, unpack_colour};
use super::kind_on_gpu::KindOnGpu;
use super::layout::{self, BakeJob, GpuRoomKind};
use crate::gpu::Gpu;

/// Roughly the texels across a room, unless a user asks for another number.
pub const DEFAULT_SIZE: u32 = 256;
const LARGEST_SIZE: u32 = 1024;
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
        size.is_power_of_two() && (32..=LARGEST_SIZE).contains(&size),
        "the bake size must be 32, 64, 128, 256, 512 or 1024, not {size}"
    );
    Ok(())
}

fn detail_of(side: u32) -> f32 {
    side as f32 / DEFAULT_SIZE as f32
}

/// The bytes that the far tiers may take at this size.
fn budget_bytes(side: u32) -> usize {
    (BUDGET_BYTES * detail_of(side).powi(2)) as usize
}

fn rays_in<'a>(gpu: &'a Arc<Gpu>, room: &KindOnGpu, lit: &BakeOnGpu) -> Rays<'a> {
    let job = BakeJob { kind: room.record, bake: lit.record, ..BakeJob::default() };
    Rays { gpu, job, flush: Cells { size: job.bake.far.size, count: job.bake.far.cells }.flush() }
}

fn bake(gpu: &Arc<Gpu>, room: &KindOnGpu, side: u32) -> Result<Bake> {
    let detail = detail_of(side);
    let mut shape = shape_of(&room.record, detail);
    let charts = light::charts(room, detail);
    let (mut irradiance, mut cache, elements, front, survey) =
        light::solve(gpu, room, &charts, detail, &mut shape)?;
    // The probe is shaded with the cache, and the cache then learns how to correct the probe.
    let mut lit = BakeOnGpu::of_cache(gpu, &shape, &cache)?;
    irradiance.probe = probe::prefilter(&rays_in(gpu, room, &lit).probe(detail)?);
    lit.add_irradiance(gpu, &shape, &irradiance)?;
    survey.scale_probe(gpu, rays_in(gpu, room, &lit).job, &mut cache)?;
    lit = BakeOnGpu::of_cache(gpu, &shape, &cache)?;
    lit.add_irradiance(gpu, &shape, &irradiance)?;

    let rays = rays_in(gpu, room, &lit);
    let (mut table, bounced_share) = rays.flat_table(detail)?;
    front.write(&mut table);
    shape.bounced_share = bounced_share;
    let flat = Flat { table, lamp_map: rays.lamp_map(detail)? };
    let textures = BakeTexture::of_irradiance(&shape, &irradiance)
        .into_iter()
        .chain(BakeTexture::of_flat(&flat));
    let spent = textures.map(|texture| texture.padded_bytes()).sum();
    let (grid, atlases) = bricks(gpu, room, &charts, lit, side, spent, &mut shape)?;
    Ok(Bake { shape, grid, atlases, irradiance, cache, elements, flat })
}

/// Bricks and atlases of twice the `side`, in the light of a bake of that side. The rest is empty.
fn finer_bake(gpu: &Arc<Gpu>, room: &KindOnGpu, side: u32, light: &Light) -> Result<Bake> {
    let cells = shape_of(&room.record, detail_of(2 * side)).cells;
    let mut shape = BakeShape { cells, ..light.shape };
    let mut lit = BakeOnGpu::of_cache(gpu, &shape, &light.cache)?;
    lit.add_irradiance(gpu, &shape, &light.irradiance)?;
    let charts = light::charts(room, detail_of(side));
    let (grid, atlases) = bricks(gpu, room, &charts, lit, 2 * side, 0, &mut shape)?;
    Ok(Bake { shape, grid, atlases, ..Bake::default() })
}

/// What the parallax tier marches through, in the budget of this `side` less the bytes that are `spent`.
fn bricks(
    gpu: &Arc<Gpu>,
    room: &KindOnGpu,
    charts: &Charts,
    mut lit: BakeOnGpu,
    side: u32,
    spent: usize,
    shape: &mut BakeShape,
) -> Result<(Grid, Atlases)> {
    let (rays, area) = (rays_in(gpu, room, &lit), detail_of(side).powi(2));
    let cells = Cells { size: shape.size, count: shape.cells };
    let seen = rays.survey((SURVEY_RAYS * area) as u32)?;
    let mut bricks = boxes::bricks(&room.source, &charts.panel_triangles(), cells);
    bricks.retain(|brick| seen[brick.cell].iter().any(|face| face.total() > 0));
    let (mut grid, bricks) = grid::carve(&rays, cells, bricks)?;

    let lists =
        [&grid.cells, &grid.runs, &grid.bricks, &grid.depths].map(|words| size_of_val(&words[..]));
    let left = budget_bytes(side).saturating_sub(spent + lists.iter().sum::<usize>());
    let tiles =
        tiles::paint(&rays, cells, charts, &bricks, &seen, left / atlases::TILE_BYTES, &mut grid)?;
    lit.add_grid(gpu, &grid)?;
    let checks = rays_in(gpu, room, &lit).check((CHECK_RAYS * area) as u32)?;
    Ok((grid, atlases::pack(&tiles, &checks, shape)))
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
