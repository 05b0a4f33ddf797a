//! What a picture's window pixels hold: their tiers and their luminance.

use std::collections::BTreeMap;

use anyhow::Result;
use image::{GrayImage, Rgb, Rgb32FImage, RgbImage};
use serde::Serialize;

use super::statistics::mean;
use crate::render::capture::{Aov, Capture};

/// A room with fewer window pixels is mostly edges, which are part wall.
const LEAST_ROOM_PIXELS: u32 = 16;

pub const TIERS: [&str; 3] = ["traced", "parallax", "flat"];

/// The tiers' shares of the window pixels. They sum to 1, or to 0 without windows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct TierShare {
    pub traced: f64,
    pub parallax: f64,
    pub flat: f64,
}

impl TierShare {
    fn from_weights(weights: [f64; 3]) -> Self {
        let total: f64 = weights.iter().sum();
        let [traced, parallax, flat] =
            weights.map(|weight| if total > 0.0 { weight / total } else { 0.0 });
        Self { traced, parallax, flat }
    }

    /// In the order of [`TIERS`].
    fn to_array(self) -> [f64; 3] {
        [self.traced, self.parallax, self.flat]
    }

    /// The tier with the largest share.
    pub fn heaviest(self) -> Option<&'static str> {
        let tiers = TIERS.into_iter().zip(self.to_array()).filter(|&(_, share)| share > 0.0);
        tiers.max_by(|a, b| a.1.total_cmp(&b.1)).map(|(tier, _)| tier)
    }

    /// For a table: it sorts by the traced share, and shows all three in per cent.
    pub fn cell(self) -> Option<(f64, String)> {
        let percent = self.to_array().map(|share| format!("{:.0}", 100.0 * share));
        self.heaviest().map(|_| (self.traced, percent.join("/")))
    }
}

/// How much of a picture is windows, and how they are drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Coverage {
    pub tier_share: TierShare,
    pub window_share: f64,
}

impl Coverage {
    pub fn of(capture: &Capture) -> Result<Self> {
        let (mask, tiers) = (mask_of(capture)?, capture.aov(Aov::Tier)?.into_rgb8());
        let weight = |tier| within(&mask, tiers.pixels()).map(|pixel| f64::from(pixel[tier])).sum();
        Ok(Self {
            tier_share: TierShare::from_weights([0, 1, 2].map(weight)),
            window_share: within(&mask, mask.pixels()).count() as f64 / mask.len() as f64,
        })
    }

    /// Over all the pixels of several pictures.
    pub fn pooled(pictures: &[Self]) -> Self {
        let weight = |tier: usize| {
            pictures.iter().map(|one| one.window_share * one.tier_share.to_array()[tier]).sum()
        };
        Self {
            tier_share: TierShare::from_weights([0, 1, 2].map(weight)),
            window_share: mean(pictures.iter().map(|one| one.window_share)).unwrap_or(0.0),
        }
    }
}

pub fn mask_of(capture: &Capture) -> Result<GrayImage> {
    Ok(capture.aov(Aov::Mask)?.into_luma8())
}

/// The mean cd/m² where `mask` is white.
pub fn mean_luminance(radiance: &Rgb32FImage, mask: &GrayImage) -> Option<f64> {
    mean(within(mask, radiance.pixels()).map(luminance))
}

/// An sRGB picture's linear values, from 0 to 1.
pub fn linear(display: &RgbImage) -> Rgb32FImage {
    // IEC 61966-2-1.
    let levels: [f32; 256] = std::array::from_fn(|level| match level as f32 / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    });
    let pixel = |x, y| Rgb(display[(x, y)].0.map(|level| levels[usize::from(level)]));
    Rgb32FImage::from_fn(display.width(), display.height(), pixel)
}

/// Each room's mean luminance in `test` over that in `against`. `rooms` is the AOV of that name.
pub fn room_ratios(
    [test, against]: [&Rgb32FImage; 2],
    rooms: &RgbImage,
    mask: &GrayImage,
) -> Vec<f64> {
    let pixels = rooms.pixels().zip(test.pixels().zip(against.pixels()));
    let mut sums: BTreeMap<[u8; 3], (u32, f64, f64)> = BTreeMap::new();
    for (room, (test, against)) in within(mask, pixels) {
        let sum = sums.entry(room.0).or_default();
        *sum = (sum.0 + 1, sum.1 + luminance(test), sum.2 + luminance(against));
    }
    let large = sums.into_values().filter(|sum| sum.0 >= LEAST_ROOM_PIXELS && sum.2 > 0.0);
    large.map(|(_, test, against)| test / against).collect()
}

fn within<T>(mask: &GrayImage, pixels: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    pixels.zip(mask.iter()).filter(|&(_, &level)| level > 127).map(|(pixel, _)| pixel)
}

/// With the primaries of ITU-R BT.709.
fn luminance(&Rgb([red, green, blue]): &Rgb<f32>) -> f64 {
    f64::from(0.2126 * red + 0.7152 * green + 0.0722 * blue)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pooling_weighs_a_picture_by_its_window_pixels() {
        let picture = |weights, window_share| Coverage {
            tier_share: TierShare::from_weights(weights),
            window_share,
        };
        let near_far_and_sky =
            [picture([9.0, 0.0, 0.0], 0.75), picture([0.0, 0.0, 2.0], 0.25), Coverage::default()];
        let pooled = Coverage::pooled(&near_far_and_sky);
        assert_eq!(pooled, picture([3.0, 0.0, 1.0], 1.0 / 3.0));
        assert_eq!(pooled.tier_share.heaviest(), Some("traced"));
        assert_eq!(TierShare::default().heaviest(), None);
    }
}
