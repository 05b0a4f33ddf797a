//! The baker's ray-traced passes over the room's triangles, once its light is solved.

use std::sync::Arc;

use anyhow::Result;
use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3};

use super::BakeTexture;
use super::boxes::Brick;
use super::texels::pack_halves;
use crate::gpu::{Access, Buffer, ConstantsSet, Gpu, TracingShader};
use crate::interiors::layout::{
    BakeBox, BakeJob, BoxArgs, FLAT_AZIMUTHS, FLAT_BANDS, FLAT_CHANNELS, FLAT_COLUMNS,
    FLAT_ELEVATIONS, FLAT_ROWS, FlatArgs, PROBE_SIDE, TileCheck, TileTexel,
};
use crate::interiors::shaders;

const THREADS_AT_ONCE: u32 = 1 << 19;
/// For each entry of the flat table, the lamp map and the probe, at the default size.
const FLAT_SAMPLES: f32 = 64.0;
const LAMP_MAP_SAMPLES: f32 = 24.0;
const PROBE_SAMPLES: f32 = 64.0;

/// How many of the survey's rays ended on one face of a cell.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sightings {
    pub fronts: u32,
    /// Hits on back faces, which an open or inside-out mesh shows.
    pub backs: u32,
}

impl Sightings {
    pub fn total(self) -> u32 {
        self.fronts + self.backs
    }
}

pub struct Rays<'a> {
    pub gpu: &'a Arc<Gpu>,
    pub job: BakeJob,
    /// Shell within this many metres of a face of the room's box gets no brick.
    pub flush: f32,
}

impl Rays<'_> {
    /// Counts the visibility rays that end on each face of each cell.
    pub fn survey(&self, rays: u32) -> Result<Vec<[Sightings; 6]>> {
        let cells = self.job.bake.far.cells.element_product() as usize;
        self.trace_boxes(&shaders::BAKE_SURVEY, rays, &[], cells)
    }

    /// For each column of each brick, the levels that are solid.
    pub fn carve(&self, bricks: &[Brick]) -> Result<Vec<[u32; 64]>> {
        let boxes: Vec<BakeBox> = (bricks.iter())
            .map(|&Brick { bounds: [low, high], .. }| BakeBox { low, high, ..BakeBox::default() })
            .collect();
        self.trace_boxes(&shaders::BAKE_CARVE, 3 * 64 * boxes.len() as u32, &boxes, boxes.len())
    }

    pub fn shade(&self, boxes: &[BakeBox]) -> Result<Vec<[TileTexel; 64]>> {
        self.trace_boxes(&shaders::BAKE_TILES, 64 * boxes.len() as u32, boxes, boxes.len())
    }

    /// The job must have the brick map, with its tiles.
    pub fn check(&self, rays: u32) -> Result<Vec<TileCheck>> {
        self.trace_boxes(&shaders::BAKE_CHECK, rays, &[], rays as usize)
    }

    /// Daylight and lamplight for each texel of the probe's sharpest map.
    pub fn probe(&self, detail: f32) -> Result<Vec<[Vec3; 2]>> {
        let texels = PROBE_SIDE * PROBE_SIDE;
        let mut map = Buffer::new::<[Vec3; 2]>(self.gpu, texels as usize)?;
        let args = FlatArgs {
            texels: (&map).into(),
            samples: (PROBE_SAMPLES * detail) as u32,
            ..FlatArgs::default()
        };
        self.gpu.submit(|commands| {
            commands.set_constants(ConstantsSet::Interiors, &self.job)?;
            commands.trace(&shaders::BAKE_PROBE, 0..texels, &args, Access::writing(&mut map))
        })?;
        map.read()
    }

    /// The flat table without its irradiance, and the bounced share of its lamplight. `detail` is the
    /// bake's size over the default.
    pub fn flat_table(&self, detail: f32) -> Result<(Vec<u32>, f32)> {
        let band = FLAT_COLUMNS * FLAT_ROWS * FLAT_AZIMUTHS;
        let mut table = Buffer::new::<u32>(self.gpu, (band * FLAT_BANDS * FLAT_CHANNELS) as usize)?;
        let mut bounced = Buffer::zeroed::<Vec2>(self.gpu, (band * FLAT_BANDS) as usize)?;
        let samples = (FLAT_SAMPLES * detail) as u32;
        // A sun entry averages the whole front, and not just one part of it, so it gets more
        // samples.
        let passes = [
            (&shaders::BAKE_FLAT, FLAT_ELEVATIONS, samples),
            (&shaders::BAKE_FLAT_SUN, FLAT_CHANNELS, 4 * samples),
        ];
        self.gpu.submit(|commands| {
            commands.set_constants(ConstantsSet::Interiors, &self.job)?;
            commands.fill(&mut table, 0);
            passes.into_iter().try_for_each(|(shader, bands, samples)| {
                let args =
                    FlatArgs { texels: (&table).into(), samples, bounced: (&bounced).into() };
                commands.in_pieces(0..band * bands, THREADS_AT_ONCE / samples, |commands, piece| {
                    commands.trace(
                        shader,
                        piece,
                        &args,
                        Access::writing(&mut table).write(&mut bounced),
                    )
                })
            })
        })?;
        let sums: Vec2 = bounced.read::<Vec2>()?.into_iter().sum();
        Ok((table.read()?, sums.y / sums.x.max(1e-20)))
    }

    /// Bakes the lamp map, in half precision.
    pub fn lamp_map(&self, detail: f32) -> Result<Vec<u32>> {
        let texels = BakeTexture::LAMP_MAP_SIZE.element_product();
        let mut map = Buffer::new::<f32>(self.gpu, texels as usize)?;
        let args = FlatArgs {
            texels: (&map).into(),
            samples: (LAMP_MAP_SAMPLES * detail) as u32,
            ..FlatArgs::default()
        };
        self.gpu.submit(|commands| {
            commands.set_constants(ConstantsSet::Interiors, &self.job)?;
            commands.in_pieces(0..texels, THREADS_AT_ONCE / args.samples, |commands, piece| {
                commands.trace(&shaders::BAKE_LAMP_MAP, piece, &args, Access::writing(&mut map))
            })
        })?;
        Ok(pack_halves(&map.read()?))
    }

    /// Returns `count` results, which start as zero.
    fn trace_boxes<T: Pod>(
        &self,
        shader: &TracingShader,
        threads: u32,
        boxes: &[BakeBox],
        count: usize,
    ) -> Result<Vec<T>> {
        let (boxes, mut results) =
            (Buffer::with(self.gpu, boxes)?, Buffer::new::<T>(self.gpu, count)?);
        let args =
            BoxArgs { boxes: (&boxes).into(), results: (&results).into(), flush: self.flush };
        self.gpu.submit(|commands| {
            commands.set_constants(ConstantsSet::Interiors, &self.job)?;
            commands.fill(&mut results, 0);
            commands.in_pieces(0..threads, THREADS_AT_ONCE, |commands, piece| {
                commands.trace(shader, piece, &args, Access::writing(&mut results))
            })
        })?;
        results.read()
    }
}
