//! Solves a room's light on its own surfaces. The GPU traces the rays, and the CPU bounces the light
//! along them. The results are the surface cache, and coarser copies of it for the far tiers.

mod bounce_model;
mod discs;
mod elements;
mod form_factors;
mod front;
mod lamplight;
mod level;
mod radiosity;
mod rays;
mod sites;
mod volumes;

use std::f32::consts::PI;
use std::sync::Arc;

use anyhow::Result;
use bytemuck::{cast, cast_slice, cast_slice_mut};
use glam::{UVec2, UVec3, Vec2, Vec3, Vec3A, Vec4};
use rayon::prelude::*;

use self::elements::{BakedLight, ElementGrid};
pub use self::front::FrontLight;
use self::lamplight::Lamplight;
use self::level::{EASILY_MISSED, Level, Reach};
use self::radiosity::{Field, LINKS, Light, Radiosity};
use self::rays::{Points, TexelRays};
use self::volumes::{Air, Volume, shell_maps};
use super::charts::Charts;
use super::data::{BakeShape, CacheLevel, Elements, Irradiance, SurfaceCache};
use super::texels::{pack_colour, pack_shares};
use crate::gpu::{Buffer, Gpu};
use crate::interiors::kind_on_gpu::KindOnGpu;
use crate::interiors::layout::{
    BATCHES, BakeJob, BatchDaylight, GROUND_SHARE, GpuCacheExtras, LINK_FRONT, NONE,
    PROBE_SCALE_RANGE, SUN_TERMS, TexelPaint, TexelPoint,
};
use crate::mesh::luminance;

/// The least metres between the texels of bounced light at the default bake size: on what things
/// stand on, whose contact shadows need it, and on all else.
const SPACING: f32 = 0.06;
const UPRIGHT_SPACING: f32 = 0.085;
const MOST_TEXELS: f32 = 32_000.0;
const WALKS: f32 = 60_000.0;
/// About how many cells the room is cut into at that size: for the shell's light maps, and for
/// the volumes of irradiance, of daylight by the side walls and of bounced sunlight.
const SHELL_CELLS: f32 = 32_000.0;
const VOLUME_CELLS: f32 = 1_400.0;
const SIDE_CELLS: f32 = 200.0;
const SUN_CELLS: f32 = 170.0;
const MOST_CELLS_ALONG: u32 = 127;

/// How many links each bounce but the last follows. Early bounces are averaged by the later ones,
/// so they need few.
const BOUNCES: &[usize] = &[16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 16, 32, 32, 64];
const SUN_BOUNCES: &[usize] = &[8, 8, 8, 8, 8, 8, 16];
const SUN_LINKS: usize = 64;
const SMOOTHING_PASSES: u32 = 3;

/// The coarse texels, and what the rays have found of them.
pub struct Survey {
    size: Vec3,
    /// The usual metres between texels.
    spacing: f32,
    /// One for each chart.
    reached: Vec<Reach>,
    level: Level,
    clips: Vec<u32>,
    paints: Vec<TexelPaint>,
    air: Air,
    /// One for each texel, then the points on the front, and then those of `air`.
    points: Vec<TexelPoint>,
    on_gpu: Points,
    /// For each of the same, whether it is neither shut in nor covered.
    is_open: Vec<bool>,
}

/// `detail` is the bake size over the default size.
pub fn charts(room: &KindOnGpu, detail: f32) -> Charts {
    let scale = scale_of(detail);
    Charts::new(room, (MOST_TEXELS * scale * scale / 3.0) as usize, 0.55 * SPACING / scale)
}

/// The factor on the number of texels along a line. A small bake is asked for to save time, most of
/// which goes into the light.
fn scale_of(detail: f32) -> f32 {
    if detail < 1.0 { detail.powf(0.6) } else { detail.sqrt() }
}

/// Bakes the light, and writes its measures to `shape`. The probe and its scales are left out.
pub fn solve(
    gpu: &Arc<Gpu>,
    room: &KindOnGpu,
    charts: &Charts,
    detail: f32,
    shape: &mut BakeShape,
) -> Result<(Irradiance, SurfaceCache, Elements, FrontLight, Survey)> {
    let (scale, words) = (scale_of(detail), charts.words());
    let chart_words = Buffer::with(gpu, &words)?;
    let mut rays = TexelRays { gpu, job: BakeJob { kind: room.record, ..BakeJob::default() } };
    rays.job.bake.cache.charts = (&chart_words).into();
    let grid = ElementGrid::new(room.record.size, scale);
    rays.job.bake.radiosity.cells = grid.cells;
    let mut survey = Survey::new(&rays, charts, scale)?;
    let (links, batches) = rays.link(&survey.on_gpu, &survey.level, &survey.clips)?;
    let is_linked = survey.points.iter().map(|point| point.normal != Vec3::ZERO).collect();
    let (paints, texels) = (survey.paints.clone(), survey.level.texels.clone());
    let radiosity = Radiosity { links, paints: &paints, texels: &texels, is_linked };
    survey.is_open = radiosity.are_open();
    survey
        .is_open
        .iter_mut()
        .zip(&survey.clips)
        .for_each(|(is_open, &clip)| *is_open &= clip != NONE);
    // The filter would wash out the shade close to other things, where noise does not show anyway.
    for (texel, closeness) in survey.level.texels.iter_mut().zip(radiosity.closeness(3.0)) {
        texel.most_passes =
            texel.most_passes.min((SMOOTHING_PASSES as f32 + 0.9 - 12.0 * closeness) as u32);
    }

    let batches = || batches.par_chunks(BATCHES as usize);
    let daylight_of = |batches: &[BatchDaylight]| {
        std::array::from_fn(|term| Vec3A::splat(batches.iter().map(|it| it.terms[term]).sum()))
    };
    let direct_day: Field<6> = batches().map(daylight_of).collect();
    let outgoing = radiosity.converge(Light::Day, &direct_day, BOUNCES);
    let bounced_day = radiosity.gather(&outgoing, 0..LINKS);
    let overcast = |terms: &[Vec3A; 6]| terms[0] + GROUND_SHARE * terms[1];
    let day_slopes = radiosity.slopes(|target| match target.checked_sub(LINK_FRONT) {
        Some(code) => Vec3A::splat([PI, PI * GROUND_SHARE][code as usize % 2]),
        None => overcast(&outgoing[target as usize]),
    });
    let sun_of = |batches: &[BatchDaylight]| {
        std::array::from_fn(|term| Vec3A::splat(batches[term / 2].sun[term % 2]))
    };
    let direct_sun: Field<{ SUN_TERMS as usize }> = batches().map(sun_of).collect();
    let sun =
        radiosity.gather(&radiosity.converge(Light::Day, &direct_sun, SUN_BOUNCES), 0..SUN_LINKS);
    let lamps = Lamplight::solve(&rays, &survey, &radiosity)?;
    // The inside of a closed thing has texels if a walk began there, but no light.
    for (at, is_open) in survey.is_open.iter_mut().enumerate() {
        let lux =
            direct_day[at][0] + bounced_day[at][0] + lamps.direct[at][0] + lamps.bounced[at][0];
        *is_open &= brightness(lux) > 1e-4;
    }
    shape.bounces = [
        bounce_model::fit(&survey, |at| [overcast(&direct_day[at]), overcast(&bounced_day[at])]),
        bounce_model::fit(&survey, |at| [lamps.direct[at][0], lamps.bounced[at][0]]),
    ];

    let mut day = sum_of(&direct_day, &bounced_day);
    let mut night = sum_of(&lamps.bounced, &lamps.of_broad);
    let mut extras: Field<4> = (0..texels.len())
        .map(|at| {
            let [u, v] = lamps.slopes[at]
                .map(|slope| slope / (night[at][0] + lamps.of_discs[at][0] + 1e-20));
            let by_day = Vec2::from(day_slopes[at].map(brightness))
                / (brightness(overcast(&day[at])) + 1e-20);
            [by_day.extend(0.0).into(), u, v, sun[at].iter().sum()]
        })
        .collect();
    let (level, clips) = (&survey.level, &survey.clips);
    level.smooth(clips, SMOOTHING_PASSES, &mut day);
    level.smooth(clips, SMOOTHING_PASSES, &mut night);
    level.smooth(clips, SMOOTHING_PASSES, &mut extras);

    size_volumes(room, scale, shape);
    let terms = shape.light_terms as usize;
    let unshaded = sum_of(&night, &lamps.of_discs);
    let all: Field<4> = day
        .iter()
        .zip(&unshaded)
        .map(|(day, night)| [day[0], day[1], night[0], night[1]])
        .collect();
    let sides: Field<4> = day.iter().map(|&[_, _, sides @ ..]| sides).collect();
    let sun = Volume::new(&survey, &sun, shape.sun_nodes);
    let irradiance = Irradiance {
        shell: shell_maps(&survey, &all, shape.shell_nodes, terms),
        volume: Volume::new(&survey, &all, shape.light_nodes).words(terms),
        sun: sun.words(SUN_TERMS as usize),
        sides: Volume::new(&survey, &sides, shape.side_nodes).words(sides[0].len()),
        probe: Vec::new(),
    };

    let pack = |colour: Vec3A| pack_colour(colour.into());
    let texel = |at: usize| [clips[at], pack(day[at][0]), pack(day[at][1]), pack(night[at][0])];
    let sun_factor = |at: usize| {
        let (Some([.., sunlit]), point) = (extras.get(at), &survey.points[at]) else { return 1.0 };
        (brightness(*sunlit) / brightness(sun.total_at(point.position, point.normal)).max(1e-12))
            .min(4.0)
    };
    let extra = |at: usize| {
        let [by_day, u, v, _] = extras[at];
        let gradients = [by_day.x, by_day.y, u.x, v.x, u.y, v.y, u.z, v.z]
            .map(|it| (it * 127.0 / 4.0).round() as i8);
        GpuCacheExtras {
            screens: pack(night[at][1]),
            gradients: cast(gradients),
            probe_scale: pack_shares(Vec4::splat(PROBE_SCALE_RANGE.powf(-0.5))),
            sun_factor: sun_factor(at),
        }
    };
    let cache = SurfaceCache {
        charts: words,
        bounced: CacheLevel {
            patches: cast_slice(&level.patches).to_vec(),
            texels: (0..texels.len()).flat_map(texel).collect(),
        },
        extras: cast_slice(&(0..texels.len()).into_par_iter().map(extra).collect::<Vec<_>>())
            .to_vec(),
        sides: sides[..texels.len()].iter().flatten().copied().map(pack).collect(),
        direct: lamps.direct_level(&rays, charts, &survey, &room.source.lamp_radii, scale)?,
    };
    let front = front_light(texels.len(), &day, &night, &lamps);
    let baked = |at: usize| BakedLight {
        day: day[at],
        bounced_day: bounced_day[at].iter().sum(),
        lamps: lamps.direct[at][0] + lamps.bounced[at][0],
        bounced_lamps: night[at][0],
        sun_factor: sun_factor(at),
    };
    // A bay is lit along its whole floor, and painted light does not change with a room's walls.
    let is_solved = room.record.is_open_plan == 0 && room.record.is_prelit == 0;
    let elements = is_solved.then(|| grid.elements(&survey, &radiosity.links, baked));
    Ok((irradiance, cache, elements.unwrap_or_default(), front, survey))
}

/// The front's points start at `first`. `night` has all lamplight but that of lamps and discs.
fn front_light(first: usize, day: &Field<6>, night: &Field<2>, lamps: &Lamplight) -> FrontLight {
    let parts = |at: usize| {
        let emitted = lamps.of_discs[at][0] + lamps.of_broad[at][0];
        let [of_lamps, of_screens] = [0, 1].map(|it| night[at][it] + lamps.of_discs[at][it]);
        ([day[at][0], day[at][1], of_lamps, of_screens], lamps.direct[at][0] - emitted)
    };
    let (soft, direct): (Vec<_>, Vec<_>) = (first..first + front::COUNT).map(parts).unzip();
    FrontLight::new(&soft, &direct)
}

impl Survey {
    /// Writes the factors that correct the probe to `cache`. `job` has that cache and the probe.
    pub fn scale_probe(
        &self,
        gpu: &Arc<Gpu>,
        job: BakeJob,
        cache: &mut SurfaceCache,
    ) -> Result<()> {
        let found = TexelRays { gpu, job }.reflections(&self.level, &self.on_gpu)?;
        let mut pairs: Field<4> =
            found.into_iter().map(|colours| colours.map(Vec3A::from)).collect();
        self.level.smooth(&self.clips, SMOOTHING_PASSES, &mut pairs);
        let extras: &mut [GpuCacheExtras] = cast_slice_mut(&mut cache.extras);
        for (extras, [lamps, probed_lamps, day, probed_day]) in extras.iter_mut().zip(pairs) {
            let scale = (lamps.extend(brightness(day)) + 1e-12)
                / (probed_lamps.extend(brightness(probed_day)) + 1e-12);
            extras.probe_scale = pack_shares((scale / PROBE_SCALE_RANGE).map(f32::sqrt));
        }
        Ok(())
    }

    fn new(rays: &TexelRays, charts: &Charts, scale: f32) -> Result<Self> {
        let size = rays.job.kind.size;
        let mut reached = rays.walk(charts, (WALKS * scale.max(0.7).powi(2)) as u32)?;
        for (Reach { sides, .. }, chart) in reached.iter_mut().zip(&charts.charts) {
            let is_reached = sides.contains(&true);
            // A small emitter must not be lost by chance, and a mover may turn any side to the light.
            if (chart.is_translucent && is_reached)
                || (chart.emits && !is_reached && chart.area < EASILY_MISSED)
            {
                *sides = [true; 2];
            }
            sides[0] |= charts.facets[chart.facets[0] as usize].place[0] > 0;
        }
        let budget = (MOST_TEXELS * scale * scale) as usize;
        let level = Level::new(charts, &reached, budget, |chart, factor| {
            let chart = &charts.charts[chart];
            let usual = if chart.face == 2 { SPACING } else { UPRIGHT_SPACING };
            usual * factor / scale
        });
        let spacing = (UPRIGHT_SPACING * level.factor * 1.2 / scale).min(0.25 * size.min_element());
        let (located, clips, paints) = rays.locate(&level, true)?;
        let mut points: Vec<TexelPoint> = located.buffer.read()?;
        points.extend(front::points(size));
        let air = Air::new(size, scale, &mut points);
        let on_gpu = Points { buffer: Buffer::with(rays.gpu, &points)?, count: points.len() };
        Ok(Self {
            size,
            spacing,
            reached,
            level,
            clips,
            paints,
            air,
            points,
            on_gpu,
            is_open: Vec::new(),
        })
    }
}

fn size_volumes(room: &KindOnGpu, scale: f32, shape: &mut BakeShape) {
    let size = room.record.size;
    let grid = |cells: f32| {
        let along = size * scale * (cells / size.element_product()).cbrt();
        along.round().as_uvec3().clamp(UVec3::splat(2), UVec3::splat(MOST_CELLS_ALONG)) + 1
    };
    // Drivers pad the last side of a texture to a power of two.
    let snap = |side: u32| 1 << (side as f32).log2().round() as u32;
    let volume = |cells: f32| grid(cells).with_z(snap(grid(cells).z));
    let nodes = grid(SHELL_CELLS);
    shape.shell_nodes =
        UVec2::new((nodes.x.max(nodes.z) + 8).max(16) / 16 * 16, snap(nodes.y.max(nodes.z)));
    [shape.light_nodes, shape.side_nodes, shape.sun_nodes] =
        [VOLUME_CELLS, SIDE_CELLS, SUN_CELLS].map(volume);
    shape.light_terms = room.record.terms.ilog2() + 1;
}

fn brightness(colour: Vec3A) -> f32 {
    luminance(colour.into())
}

fn sum_of<const N: usize>(a: &Field<N>, b: &Field<N>) -> Field<N> {
    a.iter().zip(b).map(|(a, b)| std::array::from_fn(|term| a[term] + b[term])).collect()
}
