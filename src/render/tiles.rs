//! Stills that are drawn a part at a time, so that their memory is bounded.
//!
//! Each tile is a picture of its own through a shift lens. Bloom reaches across the whole picture, so
//! that is developed in one piece.

use anyhow::Result;
use glam::{DVec2, UVec2};

use super::capture::Capture;
use super::{Renderer, Settings, View, exposure};
use crate::scene::shot::Shot;

/// A still of more pixels is tiled however much memory there is.
const MOST_PIXELS: u64 = 3840 * 2160;
/// The GPU memory that is reckoned for each pixel of a still: a view's, and an allowance for AOVs.
const PIXEL_BYTES: u64 = View::PIXEL_BYTES + 22;
/// Where memory cannot hold a tile of this side, the driver is left to page or to fail.
const SHORTEST_SIDE: u32 = 128;
/// The pixels round a tile that are drawn and dropped. The denoiser reaches no further.
const MARGIN: u32 = 16;

/// The pixels that each tile of a still supplies. `None` if it can be drawn in one piece.
pub fn tile_size(picture: UVec2, spare_bytes: u64) -> Option<UVec2> {
    let most_pixels = MOST_PIXELS.min(spare_bytes / PIXEL_BYTES);
    let side = (most_pixels.isqrt() as u32).max(SHORTEST_SIDE) - 2 * MARGIN;
    let counts = picture.map(|length| length.div_ceil(side));
    let is_needed = picture.as_u64vec2().element_product() > most_pixels && counts != UVec2::ONE;
    is_needed.then(|| (picture + counts - 1) / counts)
}

/// The shot of the `size` pixels from `corner` on, of a picture of `whole` pixels.
fn part_of(shot: &Shot, whole: UVec2, corner: UVec2, size: UVec2) -> Shot {
    let share = f64::from(size.y) / f64::from(whole.y);
    let half_height = f64::from(shot.half_height()) * share;
    let offset = corner.as_dvec2() + (size.as_dvec2() - whole.as_dvec2()) / 2.0;
    let shift = DVec2::from(shot.shift.map(f64::from)) / share
        + offset * DVec2::new(1.0, -1.0) / f64::from(size.y);
    Shot {
        fov: if shot.ortho.is_some() {
            shot.fov
        } else {
            (2.0 * half_height.atan()).to_degrees() as f32
        },
        ortho: shot.ortho.map(|_| 2.0 * half_height as f32),
        shift: shift.as_vec2().into(),
        ..shot.clone()
    }
}

impl Renderer {
    pub(super) fn tiled_still(
        &mut self,
        shot: &Shot,
        settings: &Settings,
        [whole, tile]: [UVec2; 2],
        samples: u32,
    ) -> Result<Capture> {
        let (counts, size) = ((whole + tile - 1) / tile, (tile + 2 * MARGIN).min(whole));
        let (mut view, total) = (self.view(size.into())?, counts.element_product());
        let mut capture = Capture::blank(whole, settings);
        for index in 0..total {
            self.listener.progress("drawing tiles", index as usize, total as usize);
            let first = UVec2::new(index % counts.x, index / counts.x) * tile;
            let corner = first.saturating_sub(UVec2::splat(MARGIN)).min(whole - size);
            let part =
                self.still_in(&mut view, &part_of(shot, whole, corner, size), settings, samples)?;
            capture.paste(&part, corner, first..(first + tile).min(whole));
        }
        self.listener.progress("drawing tiles", total as usize, total as usize);
        drop(view);
        let white = self.scenery.world.sky.daylight(shot).white;
        let gain = exposure::gain(&self.scenery.rooms, shot, white, settings);
        capture.develop(&self.device().gpu, white, gain, settings)?;
        Ok(capture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_and_its_margin_fit_the_memory_and_4k_needs_none() {
        assert_eq!(tile_size(UVec2::new(3840, 2160), 8 << 30), None);
        assert_eq!(tile_size(UVec2::new(64, 48), 0), None);
        for (picture, spare) in
            [([7680, 4320], 80 << 30), ([3840, 2160], 1 << 29), ([16_384, 9], 9 << 20)]
        {
            let picture = UVec2::from(picture);
            let size = (tile_size(picture, spare).unwrap() + 2 * MARGIN).min(picture);
            let pixels = size.as_u64vec2().element_product();
            assert!(pixels <= MOST_PIXELS && pixels * PIXEL_BYTES <= spare, "{size}");
        }
    }
}
