//! The light of a room's lamps, emissive surfaces and screens.

use std::f32::consts::PI;

use anyhow::Result;
use bytemuck::cast_slice;
use glam::Vec3A;

use super::discs::take_peaks;
use super::level::Level;
use super::radiosity::{Field, LINKS, Light, Radiosity};
use super::rays::{Sources, TexelRays};
use super::{BOUNCES, Survey, brightness, sum_of};
use crate::interiors::bake::charts::Charts;
use crate::interiors::bake::data::CacheLevel;
use crate::interiors::bake::texels::pack_colour;
use crate::interiors::layout::{DirectLight, LightDisc, SHADED_LAMPS, TAG_SCREEN};

/// The shadow rays that a texel sends to each kind of source.
const LAMP_RAYS: u32 = 16;
const DISC_RAYS: u32 = 32;
const SCREEN_RAYS: u32 = 12;
/// Within this many texels' spacings, links take over from the discs of bounced light.
const NEAR_SPACINGS: f32 = 1.5;
/// Metres between the fine texels of direct light, and the most texels, at the default size: for
/// a room with only emissive surfaces, for one whose baked lamps are all soft, and for any other.
const FOR_EMITTERS: (f32, f32) = (0.04, 90_000.0);
const FOR_SOFT_LAMPS: (f32, f32) = (0.03, 100_000.0);
const FOR_LAMPS: (f32, f32) = (0.02, 250_000.0);
/// The radius in metres from which a lamp is soft.
const SOFT_RADIUS: f32 = 0.06;
/// A chart gets fine texels if baked direct light is this share of its lamplight anywhere.
const NOTICED_SHARE: f32 = 0.15;

/// Each field has the lamps' term and then the screens'.
pub struct Lamplight {
    /// Straight from the lamps and the emissive surfaces.
    pub direct: Field<2>,
    /// The part of that from the discs.
    pub of_discs: Field<2>,
    /// The part from emissive surfaces that are too large and dim to be discs.
    pub of_broad: Field<2>,
    pub bounced: Field<2>,
    /// The lamps' term but for their own direct light, times its mean slope along each axis.
    pub slopes: Field<2>,
    discs: [Vec<LightDisc>; 2],
}

impl Lamplight {
    pub fn solve(rays: &TexelRays, survey: &Survey, radiosity: &Radiosity) -> Result<Self> {
        let direct_from = |sources, count| rays.direct(&survey.on_gpu, sources, count);
        let mut emitted = [false, true].map(|is_screen| {
            let own = survey
                .paints
                .iter()
                .map(|it| it.emission * f32::from((it.tag & TAG_SCREEN != 0) == is_screen));
            own.map(|radiance| Vec3A::from(radiance) * PI).collect::<Vec<_>>()
        });
        let discs = emitted.each_mut().map(|light| {
            let steady = light.clone();
            take_peaks(survey, light, &steady)
        });
        let broad: Field<2> = emitted[0].iter().zip(&emitted[1]).map(|(&a, &b)| [a, b]).collect();
        let of_broad = radiosity.gather(&broad, 0..LINKS);
        let of_lamps = direct_from(Sources::Lamps(0..rays.job.kind.lamp_count), LAMP_RAYS)?;
        let of_emitters = direct_from(Sources::Discs(&discs[0]), DISC_RAYS / 2)?;
        let of_screens = direct_from(Sources::Discs(&discs[1]), SCREEN_RAYS / 2)?;
        let of_discs =
            pairs(&of_emitters, &of_screens, |a, b| [a.shadowed, b.shadowed].map(Vec3A::from));
        let mut direct = sum_of(&of_discs, &of_broad);
        direct.iter_mut().zip(&of_lamps).for_each(|(sum, it)| sum[0] += Vec3A::from(it.shadowed));

        // Shades and the ceiling over a lamp are sources in their own right, for the last bounce.
        let lamps_of = |field: &Field<2>| field.iter().map(|it| it[0]).collect::<Vec<_>>();
        let mut outgoing = radiosity.converge(Light::Lamps, &direct, BOUNCES);
        let (mut rest, first) =
            (lamps_of(&outgoing), radiosity.converge(Light::Lamps, &direct, &[]));
        let peaks = take_peaks(survey, &mut rest, &lamps_of(&first));
        let near = NEAR_SPACINGS * survey.spacing;
        let of_peaks = direct_from(Sources::FarDiscs(&peaks, near), DISC_RAYS)?;
        let taken: Vec<_> = outgoing.iter().zip(&rest).map(|(all, rest)| all[0] - *rest).collect();
        let of_near_peaks = radiosity.gather_near(&survey.points, &taken, near);
        outgoing.iter_mut().zip(rest).for_each(|(both, rest)| both[0] = rest);
        let mut bounced = radiosity.gather(&outgoing, 0..LINKS);
        for ((sum, far), near) in bounced.iter_mut().zip(&of_peaks).zip(of_near_peaks) {
            sum[0] += Vec3A::from(far.shadowed) + near;
        }

        let found = |target: u32| {
            outgoing
                .get(target as usize)
                .map_or(Vec3A::ZERO, |it| it[0] + broad[target as usize][0])
        };
        let mut slopes = radiosity.slopes(found);
        for (slope, lights) in slopes.iter_mut().zip(of_peaks.iter().zip(&of_emitters)) {
            for (light, axis) in [(lights.0, 0), (lights.0, 1), (lights.1, 0), (lights.1, 1)] {
                slope[axis] += Vec3A::from(light.shadowed) * light.slope[axis];
            }
        }
        Ok(Self { direct, of_discs, of_broad, bounced, slopes, discs })
    }

    /// The fine level of the cache, which is empty if all direct light is traced. `scale` is the
    /// factor on the number of texels along a line, and `radii` are those of the lamps.
    pub fn direct_level(
        &self,
        rays: &TexelRays,
        charts: &Charts,
        survey: &Survey,
        radii: &[f32],
        scale: f32,
    ) -> Result<CacheLevel> {
        let kind = &rays.job.kind;
        let baked_lamps = kind.traced_lamp_count..kind.lamp_count;
        if baked_lamps.is_empty() && self.discs.iter().all(Vec::is_empty) {
            return Ok(CacheLevel::default());
        }
        let of_lamps = rays.direct(&survey.on_gpu, Sources::Lamps(baked_lamps.clone()), 4)?;
        let mut is_noticed = vec![false; charts.charts.len()];
        for (index, texel) in
            survey.level.texels.iter().enumerate().filter(|&(at, _)| survey.is_open[at])
        {
            let total = |field: &Field<2>| brightness(field[index][0] + field[index][1]);
            let baked = total(&self.of_discs) + brightness(of_lamps[index].shadowed.into());
            is_noticed[texel.chart as usize] |=
                baked > NOTICED_SHARE * (total(&self.direct) + total(&self.bounced));
        }
        let soft_lamps = radii.iter().filter(|&&radius| radius >= SOFT_RADIUS).count();
        let (spacing, budget) = match baked_lamps.len() {
            0 => FOR_EMITTERS,
            count if count <= soft_lamps => FOR_SOFT_LAMPS,
            _ => FOR_LAMPS,
        };
        let budget = ((budget * scale * scale) as usize).max(survey.level.texels.len());
        let spacing_of = |chart: usize, factor: f32| {
            let fine = spacing / scale * factor;
            if is_noticed[chart] { fine } else { fine.max(survey.spacing) }
        };
        let level = Level::new(charts, &survey.reached, budget, spacing_of);
        let (points, clips, _) = rays.locate(&level, false)?;

        let last_shaded = kind.lamp_count.min(SHADED_LAMPS);
        let shaded =
            rays.direct(&points, Sources::Lamps(baked_lamps.start..last_shaded), LAMP_RAYS)?;
        let unshaded =
            rays.direct(&points, Sources::Lamps(last_shaded..kind.lamp_count), 3 * LAMP_RAYS)?;
        let emitters = rays.direct(&points, Sources::Discs(&self.discs[0]), DISC_RAYS)?;
        let screens = rays.direct(&points, Sources::Discs(&self.discs[1]), SCREEN_RAYS)?;
        let mut lux = pairs(&emitters, &screens, |a, b| [a.shadowed, b.shadowed].map(Vec3A::from));
        lux.iter_mut().zip(&unshaded).for_each(|(sum, it)| sum[0] += Vec3A::from(it.shadowed));
        level.smooth_sharply(&clips, 2, 1.0, &mut lux);
        let mut lamps: Field<2> =
            shaded.iter().map(|it| [it.shadowed, it.unshadowed].map(Vec3A::from)).collect();
        level.smooth_sharply(&clips, 1, 1.5, &mut lamps);
        let texel = |((&clip, [emitters, screens]), [shadowed, unshadowed]): (
            (&u32, [Vec3A; 2]),
            [Vec3A; 2],
        )| {
            let visibility = shadowed / unshadowed.max(Vec3A::splat(1e-12));
            let [a, b, c] =
                [emitters, screens, visibility].map(|colour| pack_colour(colour.into()));
            [clip, a, b, c]
        };
        let texels = clips.iter().zip(lux).zip(lamps).flat_map(texel).collect();
        Ok(CacheLevel { patches: cast_slice(&level.patches).to_vec(), texels })
    }
}

fn pairs(
    a: &[DirectLight],
    b: &[DirectLight],
    join: fn(&DirectLight, &DirectLight) -> [Vec3A; 2],
) -> Field<2> {
    a.iter().zip(b).map(|(a, b)| join(a, b)).collect()
}
