//! One level of the surface cache: the texels of every side of a chart that light can reach.

use std::collections::HashMap;

use glam::{IVec3, UVec2, Vec2, Vec3, Vec3A};
use rayon::prelude::*;

use super::sites::{Patch, Site, at};
use crate::interiors::bake::charts::{Chart, Charts};
use crate::interiors::layout::{GpuPatch, NONE, PATCH_IS_BORROWED, TexelSite};

/// A side of fewer square metres may have been missed by the walks by chance.
pub const EASILY_MISSED: f32 = 0.02;
/// Such a side borrows a texel from within about this many metres.
const BORROWING_REACH: f32 = 0.15;
/// In a clip word: a clip distance of under one texel.
const CLIPPED: u8 = 128;

/// How light and sight get to a chart.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Whether its front and its back get texels.
    pub sides: [bool; 2],
    /// The share of the rays through the room's windows that end on it.
    pub views: f32,
    /// For scraps, whose middle may be covered: a point that the walks have met.
    pub open_site: Option<Site>,
}

/// What the CPU knows of a texel.
#[derive(Clone, Copy, Default)]
pub struct Texel {
    pub chart: u32,
    pub position: Vec3,
    /// In square metres.
    pub area: f32,
    /// The texel on the other side of the same point, or texel 0.
    pub opposite: u32,
    /// The difference in index to the next row.
    pub row: u32,
    /// Metres to its nearest neighbour.
    pub spacing: f32,
    /// The most passes of the filter that it takes.
    pub most_passes: u32,
}

/// Texel 0 has no site, and stays dark.
pub struct Level {
    /// On the spacing of the charts that are in full view.
    pub factor: f32,
    pub patches: Vec<GpuPatch>,
    pub sites: Vec<TexelSite>,
    pub texels: Vec<Texel>,
}

impl Level {
    /// `spacing_of` takes a chart's index and a factor, which grows from 1 until there are at most
    /// `budget` texels. It is larger for a chart that the windows hardly show.
    pub fn new(
        charts: &Charts,
        reach: &[Reach],
        budget: usize,
        spacing_of: impl Fn(usize, f32) -> f32,
    ) -> Self {
        let reached: &[_] = &Vec::from_iter(reach.iter().map(|it| it.sides));
        let sparseness = sparseness(charts, reach);
        let patches = |factor: f32| -> Vec<Patch> {
            let patch = |(index, chart): (usize, _)| {
                Patch::new(chart, spacing_of(index, factor * sparseness[index]))
            };
            charts.charts.iter().enumerate().map(patch).collect()
        };
        let fits = |&factor: &f32| {
            let sides = reached.iter().map(|sides| sides.iter().filter(|&&it| it).count());
            patches(factor).iter().zip(sides).map(|(it, sides)| it.len() * sides).sum::<usize>()
                <= budget
        };
        let factor = (0..85).map(|step| 1.07_f32.powi(step)).find(fits).unwrap_or(300.0);
        let patches = patches(factor);
        let sites: Vec<_> = (patches.par_iter().zip(&charts.charts).zip(reach))
            .map(|((patch, chart), reach)| match reach.open_site {
                Some(site) => vec![Some(site)],
                None if reach.sides.contains(&true) => patch.sites(charts, chart),
                None => Vec::new(),
            })
            .collect();

        let no_site = TexelSite { mesh: NONE, ..TexelSite::default() };
        let mut level = Self {
            factor,
            patches: Vec::new(),
            sites: vec![no_site],
            texels: vec![Texel::default()],
        };
        for (chart, ((patch, sites), sides)) in patches.iter().zip(sites).zip(reached).enumerate() {
            let (start, count) = (level.texels.len() as u32, patch.len() as u32);
            let firsts = [start, start + count * u32::from(sides[0])];
            for side in (0..2).filter(|&side| sides[side]) {
                for (index, site) in (0..).zip(&sites) {
                    let opposite = if sides[1 - side] { firsts[1 - side] + index } else { 0 };
                    // On a curved chart, the filter would also mix the light of different directions.
                    let most_passes = if charts.charts[chart].is_flat() { u32::MAX } else { 1 };
                    let spacing = patch.spacing.min_element();
                    let texel = Texel {
                        chart: chart as u32,
                        opposite,
                        row: patch.size.x,
                        spacing,
                        most_passes,
                        ..Texel::default()
                    };
                    let Some(site) = site else {
                        level.sites.push(no_site);
                        level.texels.push(texel);
                        continue;
                    };
                    let facet = &charts.facets[site.facet as usize];
                    level.sites.push(TexelSite {
                        mesh: facet.place[0],
                        triangle: facet.place[1],
                        barycentrics: site.barycentrics,
                        is_back: side as u32,
                        offset: site.offset,
                        spacing: patch.spacing,
                        edges: edges(patch.size, index),
                    });
                    level.texels.push(Texel {
                        position: at(facet.corners, site.barycentrics),
                        area: site.area,
                        ..texel
                    });
                }
            }
            level.patches.push(GpuPatch {
                low: patch.low,
                texels_per_metre: Vec2::ONE / patch.spacing,
                size: patch.size.x | patch.size.y << 16,
                first: [0, 1]
                    .map(|side| if sides[side] { firsts[side] } else { PATCH_IS_BORROWED }),
            });
        }
        level.lend(charts);
        level
    }

    /// Gives each small side with no texels the nearest one that faces the same way.
    fn lend(&mut self, charts: &Charts) {
        let cell = |position: Vec3| (position / BORROWING_REACH).floor().as_ivec3();
        let mut lenders = HashMap::new();
        for (index, (texel, site)) in self.texels.iter().zip(&self.sites).enumerate() {
            if site.mesh != NONE {
                let face = charts.charts[texel.chart as usize].face ^ site.is_back;
                lenders.entry((cell(texel.position), face)).or_insert(index);
            }
        }
        let small = self
            .patches
            .par_iter_mut()
            .zip(&charts.charts)
            .filter(|(_, it)| it.area < EASILY_MISSED);
        small.for_each(|(patch, chart)| {
            let middle = chart.bounds[0].midpoint(chart.bounds[1]);
            for (side, first) in
                (0..).zip(&mut patch.first).filter(|(_, it)| **it == PATCH_IS_BORROWED)
            {
                let around =
                    (0..27).map(|n| cell(middle) + IVec3::new(n % 3, n / 3 % 3, n / 9) - 1);
                let found = around.filter_map(|cell| lenders.get(&(cell, chart.face ^ side)));
                let gap = |index: &&usize| {
                    self.texels[**index].position.distance_squared(middle).to_bits()
                };
                *first |= found.min_by_key(gap).map_or(0, |&index| index as u32);
            }
        });
    }

    /// A point that sees none of its four texels reads them all the same, as where two curved things
    /// pass through each other. So each hidden texel takes the values of a neighbour: the darkest, since
    /// a wall may stand between that and the point.
    fn dilate<const N: usize>(&self, clips: &[u32], values: &mut [[Vec3A; N]]) {
        const PASSES: usize = 3;
        let mut is_known = Vec::from_iter(clips.iter().map(|&clip| clip != NONE));
        for _ in 0..PASSES {
            let lent = |index: usize| {
                let (row, edges) = (self.texels[index].row as isize, self.sites[index].edges);
                let ways = [1, -1, row, -row].into_iter().zip(edges.to_le_bytes());
                let neighbours = ways
                    .filter(|&(_, edge)| edge == 0)
                    .map(|(step, _)| index.wrapping_add_signed(step));
                let total = |other: &usize| values[*other].iter().sum::<Vec3A>().element_sum();
                let darkest = neighbours
                    .filter(|&other| is_known[other])
                    .min_by(|a, b| total(a).total_cmp(&total(b)))?;
                Some((index, values[darkest]))
            };
            let is_hidden = |&index: &usize| !is_known[index] && self.sites[index].mesh != NONE;
            for (index, lent) in
                Vec::from_iter((0..self.texels.len()).filter(is_hidden).filter_map(lent))
            {
                (values[index], is_known[index]) = (lent, true);
            }
        }
    }

    /// Takes the noise out of each texel's values, with `passes` of a binomial filter along each
    /// axis. A texel is filtered only between two neighbours that it sees, so nothing crosses a
    /// wall, and a steady gradient keeps its ends. Hidden texels are filled in first.
    pub fn smooth<const N: usize>(&self, clips: &[u32], passes: u32, values: &mut [[Vec3A; N]]) {
        self.dilate(clips, values);
        let sees = |texel: usize, way: usize| clips[texel].to_le_bytes()[way] < CLIPPED;
        for (pass, axis) in (0..passes).flat_map(|pass| [(pass, 0), (pass, 1)]) {
            let filtered = |(index, texel): (usize, &Texel)| {
                let step = if axis == 0 { 1 } else { texel.row as usize };
                let (up, down) = (2 * axis, 2 * axis + 1);
                let is_open = sees(index, up)
                    && sees(index, down)
                    && sees(index + step, down)
                    && sees(index - step, up);
                if !is_open || pass >= texel.most_passes {
                    return values[index];
                }
                let [before, own, after] =
                    [index - step, index, index + step].map(|it| &values[it]);
                std::array::from_fn(|term| 0.5 * own[term] + 0.25 * (before[term] + after[term]))
            };
            let filtered: Vec<_> = self.texels.par_iter().enumerate().map(filtered).collect();
            values[..filtered.len()].copy_from_slice(&filtered);
        }
    }

    /// As [`Self::smooth`], but then adds back `gain` times what smoothing again would take away
    /// (Tukey's twicing). At 1 a penumbra keeps its width, and more makes up for the blur of reading
    /// between texels.
    pub fn smooth_sharply<const N: usize>(
        &self,
        clips: &[u32],
        passes: u32,
        gain: f32,
        values: &mut [[Vec3A; N]],
    ) {
        self.smooth(clips, passes, values);
        let mut again = values.to_vec();
        self.smooth(clips, passes, &mut again);
        for (once, twice) in values.as_flattened_mut().iter_mut().zip(again.as_flattened()) {
            // The dark side of a hard edge would otherwise go below zero.
            *once = (*once + gain * (*once - *twice)).max(0.5 * *once);
        }
    }
}

/// For each chart, the factor on its spacing. The error on screen is least if the spacing goes
/// with the cube root of the area over the views.
fn sparseness(charts: &Charts, reach: &[Reach]) -> Vec<f32> {
    /// The share of the views that a chart may have missed by chance.
    const MISSED: f32 = 2e-5;
    /// A chart with this share of the usual views is in full view.
    const FULL_VIEW: f32 = 0.4;
    const MOST: f32 = 3.0;
    let pairs = || charts.charts.iter().zip(reach);
    // Views for each square metre, over all that is seen.
    let usual = pairs().map(|(_, it)| it.views).sum::<f32>()
        / pairs().filter(|(_, it)| it.views > 0.0).map(|(chart, _)| chart.area).sum::<f32>();
    // What shines matters wherever it is.
    let rarity = |(chart, it): (&Chart, &Reach)| match chart.emits || chart.is_translucent {
        true => 0.0,
        false => usual * chart.area / (it.views + MISSED),
    };
    pairs().map(|pair| (FULL_VIEW * rarity(pair)).cbrt().clamp(1.0, MOST)).collect()
}

/// The clip word that closes the sides on which a texel has no neighbour.
fn edges(size: UVec2, index: u32) -> u32 {
    let (x, y) = (index % size.x, index / size.x);
    u32::from_le_bytes(
        [x + 1 == size.x, x == 0, y + 1 == size.y, y == 0].map(|is_edge| 255 * u8::from(is_edge)),
    )
}
