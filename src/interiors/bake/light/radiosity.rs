//! Bounces light between texels along their links, which are traced once and serve every bounce of
//! every term.

use std::ops::Range;

use glam::{Vec2, Vec3A};
use rayon::prelude::*;

use super::level::Texel;
use crate::interiors::layout::{
    BATCH_LINKS, BATCHES, LINK_LOST, LINK_SKY, LINK_TARGET, TAG_PRELIT, TexelPaint,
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
                if target < LINK_SKY {
                    sums.iter_mut().zip(&outgoing[target as usize]).for_each(|(sum, it)| *sum += *it);
                }
            }
            sums.map(|sum| sum / count.max(1) as f32)
        };
        self.links_of().map(gather).collect()
    }

    /// What each texel sends out of the `direct` and the `bounced` light on both its sides.
    pub fn reflect<const N: usize>(&self, light: Light, direct: &[[Vec3A; N]], bounced: &[[Vec3A; N]]) -> Field<N> {
        let reflect = |(own, (paint, texel)): (usize, (&TexelPaint, &Texel))| {
            if light == Light::Lamps && paint.tag & TAG_PRELIT != 0 {
                return [Vec3A::ZERO; N];
            }
            let [reflected, back, stained] = [paint.reflected, paint.back, paint.stained].map(Vec3A::from);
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
    pub fn converge<const N: usize>(&self, light: Light, direct: &[[Vec3A; N]], link_counts: &[usize]) -> Field<N> {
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

    /// For each texel, the mean of its links' slopes times the luminance that they find. `found`
    /// takes a link's target, which may be the sky or the ground.
    pub fn slopes(&self, found: impl Fn(u32) -> f32 + Sync) -> Vec<Vec2> {
        let slope = |link: u32| Vec2::new(((link as i32) << 6 >> 26) as f32, (link as i32 >> 26) as f32) / 8.0;
        let mean = |links: &[u32]| {
            let kept = links.iter().filter(|&link| link & LINK_TARGET != LINK_LOST);
            let count = kept.clone().count().max(1) as f32;
            kept.map(|&link| slope(link) * found(link & LINK_TARGET)).sum::<Vec2>() / count
        };
        self.links_of().map(mean).collect()
    }

    /// Whether each texel is in the open, and not inside a piece of furniture.
    pub fn are_open(&self) -> Vec<bool> {
        let found = |links: &[u32]| links.iter().filter(|&link| link & LINK_TARGET != LINK_LOST).count();
        self.links_of().map(|links| 2 * found(links) > LINKS).collect()
    }
}
