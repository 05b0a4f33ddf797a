//! Bounces light between texels along their links, which are traced once and serve every bounce of
//! every term.

use std::ops::Range;

use glam::Vec3A;
use rayon::prelude::*;

use super::level::Texel;
use crate::interiors::layout::{
    BATCH_LINKS, BATCHES, LINK_FRONT, LINK_LOST, LINK_TARGET, TAG_PRELIT, TexelPaint, TexelPoint,
};

pub const LINKS: usize = (BATCHES * BATCH_LINKS) as usize;

/// A colour for each of `N` terms at each texel. Light that leaves a texel is its radiance times π,
/// and so is in lux too.
pub type Field<const N: usize> = Vec<[Vec3A; N]>;

/// Which kind of light is bounced.
#[derive(Clone, Copy, PartialEq)]
pub enum Light {
    /// Its direct part was found by links, which leave the tint of a clear surface to its texels.
    Day,
    /// Its direct part has that tint already. Prelit surfaces do not reflect it.
    Lamps,
}

pub struct Radiosity<'a> {
    /// [`LINKS`] for each texel, and then for any points that only gather.
    pub links: Vec<u32>,
    pub paints: &'a [TexelPaint],
    pub texels: &'a [Texel],
    /// For each of the same, whether it has links.
    pub is_linked: Vec<bool>,
}

impl Radiosity<'_> {
    fn links_of(&self) -> impl IndexedParallelIterator<Item = &[u32]> {
        let rows = self.links.par_chunks(LINKS).zip(&self.is_linked);
        rows.map(|(links, &is_linked)| if is_linked { links } else { &[] })
    }

    /// The irradiance from `outgoing` along some of each texel's links.
    pub fn gather<const N: usize>(&self, outgoing: &[[Vec3A; N]], range: Range<usize>) -> Field<N> {
        let gather = |links: &[u32]| {
            let (mut sums, mut count) = ([Vec3A::ZERO; N], 0_u32);
            for link in links.get(range.clone()).unwrap_or_default() {
                let target = link & LINK_TARGET;
                count += u32::from(target != LINK_LOST);
                if target < LINK_FRONT {
                    sums.iter_mut()
                        .zip(&outgoing[target as usize])
                        .for_each(|(sum, it)| *sum += *it);
                }
            }
            sums.map(|sum| sum / count.max(1) as f32)
        };
        self.links_of().map(gather).collect()
    }

    /// The irradiance from `outgoing` along the links that are shorter than `near` metres. They count
    /// in full up to half of that. A disc stands badly for a surface so close.
    pub fn gather_near(&self, points: &[TexelPoint], outgoing: &[Vec3A], near: f32) -> Vec<Vec3A> {
        let gather = |(links, point): (&[u32], &TexelPoint)| {
            let (mut sum, mut count) = (Vec3A::ZERO, 0_u32);
            for target in links.iter().map(|link| link & LINK_TARGET) {
                count += u32::from(target != LINK_LOST);
                if let Some(&light) = outgoing.get(target as usize).filter(|it| **it != Vec3A::ZERO)
                {
                    let distance = points[target as usize].position.distance(point.position);
                    sum += light * (2.0 - 2.0 * distance / near).clamp(0.0, 1.0);
                }
            }
            sum / count.max(1) as f32
        };
        self.links_of().zip(points).map(gather).collect()
    }

    /// What each texel sends out of the `direct` and the `bounced` light on both its sides.
    pub fn reflect<const N: usize>(
        &self,
        light: Light,
        direct: &[[Vec3A; N]],
        bounced: &[[Vec3A; N]],
    ) -> Field<N> {
        let reflect = |(own, (paint, texel)): (usize, (&TexelPaint, &Texel))| {
            if light == Light::Lamps && paint.tag & TAG_PRELIT != 0 {
                return [Vec3A::ZERO; N];
            }
            let [reflected, back, stained] =
                [paint.reflected, paint.back, paint.stained].map(Vec3A::from);
            let of_direct = if light == Light::Day { back + stained } else { back };
            let other = texel.opposite as usize;
            std::array::from_fn(|term| {
                reflected * (direct[own][term] + bounced[own][term])
                    + of_direct * direct[other][term]
                    + (back + stained) * bounced[other][term]
            })
        };
        self.paints.par_iter().zip(self.texels).enumerate().map(reflect).collect()
    }

    /// What each texel sends out after a bounce for each of `link_counts`.
    pub fn converge<const N: usize>(
        &self,
        light: Light,
        direct: &[[Vec3A; N]],
        link_counts: &[usize],
    ) -> Field<N> {
        let mut outgoing = self.reflect(light, direct, &vec![[Vec3A::ZERO; N]; direct.len()]);
        let mut first: usize = 0;
        for &count in link_counts {
            // Only aligned runs of links are stratified.
            first = first.next_multiple_of(count) % LINKS;
            outgoing = self.reflect(light, direct, &self.gather(&outgoing, first..first + count));
            first += count;
        }
        outgoing
    }

    /// For each texel, the mean of the light that its links find, times their slopes along each
    /// axis. `found` takes a link's target, which may be the sky or the ground.
    pub fn slopes(&self, found: impl Fn(u32) -> Vec3A + Sync) -> Field<2> {
        let mean = |links: &[u32]| {
            let (mut sums, mut count) = ([Vec3A::ZERO; 2], 0_u32);
            for &link in links.iter().filter(|&link| link & LINK_TARGET != LINK_LOST) {
                let (light, bits) = (found(link & LINK_TARGET) / 8.0, link as i32);
                sums = [
                    sums[0] + light * (bits << 6 >> 26) as f32,
                    sums[1] + light * (bits >> 26) as f32,
                ];
                count += 1;
            }
            sums.map(|sum| sum / count.max(1) as f32)
        };
        self.links_of().map(mean).collect()
    }

    /// For each texel, the share of its links that end within `reach` of its own spacings.
    pub fn closeness(&self, reach: f32) -> Vec<f32> {
        let share = |(links, own): (&[u32], &Texel)| {
            let hits =
                links.iter().filter_map(|link| self.texels.get((link & LINK_TARGET) as usize));
            let near = hits.filter(|it| {
                it.position.distance_squared(own.position) < (reach * own.spacing).powi(2)
            });
            near.count() as f32 / LINKS as f32
        };
        self.links_of().zip(self.texels).map(share).collect()
    }

    /// Whether each texel is in the open, and not inside a piece of furniture.
    pub fn are_open(&self) -> Vec<bool> {
        let found =
            |links: &[u32]| links.iter().filter(|&link| link & LINK_TARGET != LINK_LOST).count();
        self.links_of().map(|links| 2 * found(links) > LINKS).collect()
    }
}
