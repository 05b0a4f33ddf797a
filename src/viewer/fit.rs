//! The size at which the pictures fit in the GPU's memory.

use glam::UVec2;

use super::stage::Wanted;
use crate::View;

/// A picture of fewer pixels is of no use, and memory that cannot hold one is an error.
const FEWEST_PIXELS: u64 = 160 * 90;

#[derive(Default)]
pub struct Fit {
    /// The size that was last wanted, with the bytes that a pixel of it takes on all sides.
    asked: Option<(UVec2, u64)>,
    /// What the views of `size` are reckoned to hold.
    bytes: u64,
    pub size: UVec2,
}

impl Fit {
    /// `spare_bytes` is asked only when the wish has changed. Returns whether it has.
    pub fn follow(&mut self, wanted: &Wanted, spare_bytes: impl FnOnce() -> u64) -> bool {
        let asked @ (_, pixel_bytes) = (wanted.size, wanted.sides.len() as u64 * View::PIXEL_BYTES);
        let is_new = self.asked.replace(asked) != Some(asked);
        if is_new {
            self.limit_to((spare_bytes() + self.bytes) / pixel_bytes);
        }
        is_new
    }

    /// For when memory has run out all the same. Returns whether there was a smaller size left.
    pub fn halve(&mut self) -> bool {
        let before = self.size;
        self.limit_to(pixels(before) / 2);
        self.size != before
    }

    /// The size as a share of the wanted one, if it is less.
    pub fn shortfall(&self) -> Option<f32> {
        let (wanted, _) = self.asked.filter(|&(wanted, _)| wanted != self.size)?;
        Some(self.size.max_element() as f32 / wanted.max_element() as f32)
    }

    fn limit_to(&mut self, most_pixels: u64) {
        let Some((wanted, pixel_bytes)) = self.asked else { return };
        let share = (most_pixels.max(FEWEST_PIXELS) as f64 / pixels(wanted) as f64).sqrt().min(1.0);
        self.size = (wanted.as_dvec2() * share).as_uvec2().max(UVec2::ONE);
        self.bytes = pixels(self.size) * pixel_bytes;
    }
}

fn pixels(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}
