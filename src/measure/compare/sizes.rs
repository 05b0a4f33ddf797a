//! Error against a room's size on screen, for each tier: what is needed to place the hand-over.

use std::collections::BTreeMap;

use anyhow::Result;
use image::GrayImage;
use serde::Serialize;

use crate::measure::flip::FlipMap;
use crate::measure::windows::TIERS;
use crate::render::capture::{Aov, Capture};
use crate::scene::shot::Shot;
use crate::scene::world::World;

const BINS_AN_OCTAVE: f64 = 2.0;

/// Pixels and the sum of their FLIP, by heaviest tier and by bin.
#[derive(Clone, Debug, Default)]
pub struct Sizes(BTreeMap<(usize, i32), (u64, f64)>);

#[derive(Debug, Serialize)]
pub struct SizeBin {
    pub tier: &'static str,
    /// At the middle of the bin.
    pub pixels_per_metre: f64,
    pub pixels: u64,
    pub flip: f64,
}

impl Sizes {
    /// Over the pixels of `mask` at which `capture` shows a room.
    pub fn of(
        capture: &Capture,
        errors: &FlipMap,
        mask: &GrayImage,
        world: &World,
        shot: &Shot,
    ) -> Result<Self> {
        let (tiers, mut sizes) = (capture.aov(Aov::Tier)?.into_rgb8(), Self::default());
        let mut bins = BTreeMap::new();
        let pixels = capture.windows().zip(tiers.pixels()).zip(errors.errors()).zip(mask.iter());
        for (((window, weights), &error), &level) in pixels {
            let tier = (0..TIERS.len())
                .filter(|&tier| weights[tier] > 0)
                .max_by_key(|&tier| weights[tier]);
            let Some((window, tier)) = window.zip(tier).filter(|_| level > 127) else { continue };
            let room = world.windows[window].room as usize;
            let bin = *bins.entry(room).or_insert_with(|| {
                let size = world.pixels_per_metre(&world.rooms[room], shot, mask.height());
                (size.log2() * BINS_AN_OCTAVE).round() as i32
            });
            sizes.add((tier, bin), (1, error.into()));
        }
        Ok(sizes)
    }

    pub fn pooled<'a>(all: impl Iterator<Item = &'a Self>) -> Self {
        let mut pooled = Self::default();
        all.flat_map(|sizes| &sizes.0).for_each(|(&key, &sums)| pooled.add(key, sums));
        pooled
    }

    pub fn bins(&self) -> Vec<SizeBin> {
        let bin = |(&(tier, bin), &(pixels, sum)): (&(usize, i32), &(u64, f64))| SizeBin {
            tier: TIERS[tier],
            pixels_per_metre: (f64::from(bin) / BINS_AN_OCTAVE).exp2(),
            pixels,
            flip: sum / pixels as f64,
        };
        self.0.iter().map(bin).collect()
    }

    fn add(&mut self, key: (usize, i32), (pixels, error): (u64, f64)) {
        let sums = self.0.entry(key).or_default();
        *sums = (sums.0 + pixels, sums.1 + error);
    }
}
