//! The ray-traced passes that find what each texel of the surface cache sees.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use bytemuck::Pod;
use glam::Vec3;

use super::discs::with_neighbours;
use super::level::{Level, Reach};
use super::sites::typical_site;
use crate::gpu::{Access, Buffer, ConstantsSet, Gpu, TracingShader};
use crate::interiors::bake::charts::{Chart, Charts};
use crate::interiors::layout::{
    Address, BATCH_LINKS, BATCHES, BakeJob, BatchDaylight, ChartVisits, DirectArgs, DirectLight,
    GpuCacheLevel, LightDisc, LinkArgs, PointArgs, ProbeScaleArgs, TexelPaint, TexelPoint,
    WalkArgs,
};
use crate::interiors::shaders;

const THREADS_AT_ONCE: u32 = 1 << 17;

/// Where the texels of a level send their rays from.
pub struct Points {
    pub buffer: Buffer,
    pub count: usize,
}

/// What a pass over [`Points`] takes its light from.
pub enum Sources<'a> {
    /// A range of the room's lamps, in the GPU's order.
    Lamps(Range<u32>),
    Discs(&'a [LightDisc]),
    /// The same without what [`super::radiosity::Radiosity::gather_near`] finds within these metres.
    FarDiscs(&'a [LightDisc], f32),
}

pub struct TexelRays<'a> {
    pub gpu: &'a Arc<Gpu>,
    /// Its cache has the triangles' chart words.
    pub job: BakeJob,
}

impl TexelRays<'_> {
    /// What the walks have found of each chart.
    pub fn walk(&self, charts: &Charts, walks: u32) -> Result<Vec<Reach>> {
        let mut visits = Buffer::zeroed::<ChartVisits>(self.gpu, charts.charts.len())?;
        let args = WalkArgs { visits: (&visits).into() };
        // Scraps are small and need several hits each, whose places a second run records.
        let has_scraps = charts.charts.iter().any(|chart| chart.is_scraps);
        let (walks, runs) = if has_scraps { (3 * walks, 2) } else { (walks, 1) };
        for _ in 0..runs {
            self.run(&self.job, &shaders::BAKE_WALKS, walks as usize, &args, [&mut visits])?;
        }
        let reach = |(found, chart): (ChartVisits, &Chart)| Reach {
            sides: found.sides.map(|side| side != 0),
            views: found.views as f32 / (runs * walks) as f32,
            open_site: chart.is_scraps.then(|| typical_site(charts, chart, &found.hits)).flatten(),
        };
        Ok(visits.read()?.into_iter().zip(&charts.charts).map(reach).collect())
    }

    /// The texels' points and clip words, and their paints if wanted.
    pub fn locate(
        &self,
        level: &Level,
        wants_paints: bool,
    ) -> Result<(Points, Vec<u32>, Vec<TexelPaint>)> {
        let (sites, count) = (Buffer::with(self.gpu, &level.sites)?, level.sites.len());
        let mut buffer = Buffer::new::<TexelPoint>(self.gpu, count)?;
        let patches = Buffer::with(self.gpu, &level.patches)?;
        let mut clips = Buffer::new::<u32>(self.gpu, count)?;
        let mut paints = Buffer::new::<TexelPaint>(self.gpu, if wants_paints { count } else { 0 })?;
        let args = PointArgs {
            sites: (&sites).into(),
            points: (&buffer).into(),
            patches: (&patches).into(),
            clips: (&clips).into(),
            paints: if wants_paints { (&paints).into() } else { Address::default() },
        };
        self.run(
            &self.job,
            &shaders::BAKE_POINTS,
            count,
            &args,
            [&mut buffer, &mut clips, &mut paints],
        )?;
        Ok((Points { buffer, count }, clips.read()?, paints.read()?))
    }

    /// Each point's links to the texels of `level`, and its direct daylight by batch.
    pub fn link(
        &self,
        points: &Points,
        level: &Level,
        clips: &[u32],
    ) -> Result<(Vec<u32>, Vec<BatchDaylight>)> {
        let texels: Vec<[u32; 4]> = clips.iter().map(|&clip| [clip, 0, 0, 0]).collect();
        let (patches, texels) =
            (Buffer::with(self.gpu, &level.patches)?, Buffer::with(self.gpu, &texels)?);
        let mut job = self.job;
        job.bake.cache.bounced =
            GpuCacheLevel { patches: (&patches).into(), texels: (&texels).into() };
        let threads = points.count * BATCHES as usize;
        let mut links = Buffer::new::<u32>(self.gpu, threads * BATCH_LINKS as usize)?;
        let mut daylight = Buffer::new::<BatchDaylight>(self.gpu, threads)?;
        let args = LinkArgs {
            points: (&points.buffer).into(),
            links: (&links).into(),
            daylight: (&daylight).into(),
        };
        self.run(&job, &shaders::BAKE_LINKS, threads, &args, [&mut links, &mut daylight])?;
        Ok((links.read()?, daylight.read()?))
    }

    /// Each point sends about this many shadow `rays`.
    pub fn direct(&self, points: &Points, sources: Sources, rays: u32) -> Result<Vec<DirectLight>> {
        let near = if let Sources::FarDiscs(_, near) = sources { near } else { 0.0 };
        let (discs, range) = match sources {
            Sources::Lamps(range) => (None, range),
            Sources::Discs(discs) | Sources::FarDiscs(discs, _) => {
                let discs = with_neighbours(discs, &self.job.kind);
                (Some(Buffer::with(self.gpu, &discs)?), 0..discs.len() as u32)
            }
        };
        if range.is_empty() {
            return Ok(vec![DirectLight::default(); points.count]);
        }
        let mut results = Buffer::new::<DirectLight>(self.gpu, points.count)?;
        let args = DirectArgs {
            points: (&points.buffer).into(),
            discs: discs.as_ref().map(Into::into).unwrap_or_default(),
            results: (&results).into(),
            first: range.start,
            end: range.end,
            rays,
            near,
        };
        self.run(&self.job, &shaders::BAKE_DIRECT, points.count, &args, [&mut results])?;
        results.read()
    }

    /// For each texel, the true reflection of lamplight and the probe's, and the same for daylight.
    /// The job must have the whole cache, and the probe.
    pub fn reflections(&self, level: &Level, points: &Points) -> Result<Vec<[Vec3; 4]>> {
        let (sites, count) = (Buffer::with(self.gpu, &level.sites)?, level.sites.len());
        let mut results = Buffer::new::<[Vec3; 4]>(self.gpu, count)?;
        let args = ProbeScaleArgs {
            sites: (&sites).into(),
            points: (&points.buffer).into(),
            results: (&results).into(),
        };
        self.run(&self.job, &shaders::BAKE_PROBE_SCALE, count, &args, [&mut results])?;
        results.read()
    }

    /// Each pass is a submission, which orders it after the last.
    fn run<const N: usize>(
        &self,
        job: &BakeJob,
        shader: &TracingShader,
        threads: usize,
        args: &impl Pod,
        mut written: [&mut Buffer; N],
    ) -> Result<()> {
        self.gpu.submit(|commands| {
            commands.set_constants(ConstantsSet::Interiors, job)?;
            commands.in_pieces(0..threads as u32, THREADS_AT_ONCE, |commands, piece| {
                let access =
                    written.iter_mut().fold(Access::default(), |access, it| access.write(*it));
                commands.trace(shader, piece, args, access)
            })
        })?;
        Ok(())
    }
}
