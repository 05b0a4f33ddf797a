//! The outdoor rays of one sample: which texels send them, and what they find.
//!
//! At full resolution the buffer would be a view's largest, so it holds a band of rows at a time.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, uvec2};

use super::culling::DrawList;
use super::layout::{
    Address, GpuRayTexel, RAY_FILTER_REACH, RAY_LISTS, RAYS_AMBIENT, RAYS_MIRROR,
    RAYS_MIRROR_ALONE, RayBand, RayTables,
};
use super::sample::Sample;
use crate::gpu::{Buffer, Gpu, Handle, LaunchSize};

/// What a band may take for each pixel of the picture, and at the least, unless more is there already.
const BAND_BYTES_A_PIXEL: u64 = 8;
const LEAST_BAND_BYTES: u64 = 6 << 20;
/// A texel, its geometry, and its place in at most three lists.
const TEXEL_BYTES: u64 = (size_of::<GpuRayTexel>() + size_of::<UVec2>() + 3 * 4) as u64;

pub struct RayBuffer {
    /// The bands of the current sample, from the top down, and the one that is being traced.
    bands: Vec<RayBand>,
    band: RayBand,
    /// The texels that it has room for.
    size: UVec2,
    picture_width: u32,
    /// The texels, their geometry and the lists. They lie in the draw list, which is spent by then,
    /// unless a later pass draws it again.
    pub texels: Handle,
    address: u64,
    own_memory: Buffer,
    list_sizes: [u32; 4],
    pub counts: Buffer,
    pub launch: Buffer,
}

impl RayBuffer {
    pub fn new(gpu: &Arc<Gpu>) -> Result<Self> {
        let own_memory = Buffer::new::<u8>(gpu, 0)?;
        Ok(Self {
            bands: Vec::new(),
            band: RayBand::default(),
            size: UVec2::ZERO,
            picture_width: 0,
            texels: Handle::of(&own_memory),
            address: 0,
            own_memory,
            list_sizes: [0; 4],
            counts: Buffer::new::<u32>(gpu, RAY_LISTS as usize)?,
            launch: Buffer::new::<LaunchSize>(gpu, RAY_LISTS as usize)?,
        })
    }

    /// Finds memory for the rays of a sample of a `picture` of that size.
    pub fn place(
        &mut self,
        sample: Sample,
        picture: UVec2,
        spent: Option<&mut DrawList>,
    ) -> Result<()> {
        let memory = spent.map_or(&mut self.own_memory, DrawList::memory);
        let whole = sample.ray_buffer_size(picture);
        let allowed = (BAND_BYTES_A_PIXEL * u64::from(picture.element_product()))
            .max(LEAST_BAND_BYTES)
            .max(memory.bytes());
        // The ambient light's history is of the whole picture.
        let most_rows = match sample.stands_alone() {
            true => whole.y,
            false => (allowed / (TEXEL_BYTES * u64::from(whole.x))) as u32,
        };
        self.bands = bands(picture.y, sample.ray_spacing(), most_rows);
        let rows = self.bands.iter().map(|band| band.texel_rows.y).max().unwrap_or(0);
        (self.band, self.size, self.picture_width) =
            (self.bands[0], uvec2(whole.x, rows), picture.x);
        let texels = self.size.element_product();
        // As `sends_ambient_ray` has it.
        let (senders, others) = match sample.ray_spacing() {
            1 => (texels, 0),
            _ => (texels.div_ceil(2), texels.div_ceil(2)),
        };
        self.list_sizes = std::array::from_fn(|list| match list as u32 {
            RAYS_AMBIENT | RAYS_MIRROR => senders,
            RAYS_MIRROR_ALONE => others,
            _ => texels,
        });
        memory.reserve::<u8>(list_start(self.size, &self.list_sizes) as usize)?;
        (self.texels, self.address) = (Handle::of(memory), memory.address());
        Ok(())
    }

    pub fn band_count(&self) -> usize {
        self.bands.len()
    }

    /// Makes [`Self::record`] and the sizes those of another band.
    pub fn go_to_band(&mut self, index: usize) {
        self.band = self.bands[index];
    }

    /// The texels of the band, with its margins.
    pub fn band_texels(&self) -> UVec2 {
        uvec2(self.size.x, self.band.texel_rows.y)
    }

    /// The pixels that are finished from those.
    pub fn band_pixels(&self) -> UVec2 {
        uvec2(self.picture_width, self.band.pixel_rows.y)
    }

    pub fn record(&self) -> RayTables {
        let at = |offset| Address::from(self.address + offset);
        RayTables {
            band: self.band,
            texels: at(0),
            geometry: at(geometry_start(self.size)),
            lists: std::array::from_fn(|list| at(list_start(self.size, &self.list_sizes[..list]))),
            list_sizes: self.list_sizes,
            list_counts: (&self.counts).into(),
            launch: (&self.launch).into(),
        }
    }
}

/// In bytes, as is the next.
fn geometry_start(size: UVec2) -> u64 {
    u64::from(size.element_product()) * size_of::<GpuRayTexel>() as u64
}

fn list_start(size: UVec2, earlier_lists: &[u32]) -> u64 {
    let entries: u64 = earlier_lists.iter().copied().map(u64::from).sum();
    geometry_start(size)
        + u64::from(size.element_product()) * size_of::<UVec2>() as u64
        + 4 * entries
}

/// Cuts `height` rows of pixels into bands of about equal size. Each has a margin as wide as the filters
/// reach, so the picture does not depend on the cuts. Margins never take more than half of `most_rows`.
fn bands(height: u32, spacing: u32, most_rows: u32) -> Vec<RayBand> {
    let (rows, margins) = (height.div_ceil(spacing), 2 * RAY_FILTER_REACH);
    let most_rows = most_rows.max(2 * margins);
    let count = if rows <= most_rows { 1 } else { rows.div_ceil(most_rows - margins) };
    let span = |first: u32, end: u32| uvec2(first, end - first);
    let band = |index: u32| {
        let (first, end) = (rows * index / count, rows * (index + 1) / count);
        RayBand {
            texel_rows: span(
                first.saturating_sub(RAY_FILTER_REACH),
                rows.min(end + RAY_FILTER_REACH),
            ),
            pixel_rows: span(first * spacing, height.min(end * spacing)),
        }
    };
    (0..count).map(band).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_finish_each_row_once_and_keep_to_their_size() {
        for (height, spacing, most_rows) in [(1, 1, 0), (1080, 1, 166), (1081, 2, 332), (99, 1, 7)]
        {
            let mut finished = 0;
            for band in bands(height, spacing, most_rows) {
                assert_eq!(band.pixel_rows.x, finished);
                assert!(band.texel_rows.y <= most_rows.max(4 * RAY_FILTER_REACH));
                finished += band.pixel_rows.y;
            }
            assert_eq!(finished, height);
        }
    }
}
