//! Everything that has the size of the picture.

use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec3};

use super::camera::Viewpoint;
use super::layout::{
    GpuFinish, GpuGeometry, GpuOutdoorLight, GpuPixelFacts, GpuSeen, PixelTables, TIERS,
};
use crate::gpu::{Buffer, Format, Gpu, Image, LaunchSize};

/// The smallest level of the bloom pyramid is about this many pixels high, whatever the picture's size.
const BLOOM_FLOOR: u32 = 8;

pub struct Targets {
    pub size: UVec2,
    pub(super) visibility: Image,
    pub(super) depth: Image,
    /// The rooms' radiance, before glass and curtains.
    pub(super) interior: Image,
    /// One sample of the finished picture.
    pub(super) radiance: Image,
    /// The picture, multiplied by the hour's exposure, and the one before it.
    pub picture: Image,
    pub(super) previous_picture: Image,
    /// The picture's viewpoint, if TAA may build on it.
    pub(super) history: Option<Viewpoint>,
    pub(super) bloom: Vec<Image>,
    /// 8-bit sRGB.
    pub display: Image,
    pub facts: Buffer,
    pub lamps: Buffer,
    pub tier_counts: Buffer,
    pub(super) tier_launches: Buffer,
    tier_pixels: [Buffer; 3],
    geometry: Buffer,
    finish: Buffer,
    outdoor_light: Buffer,
    seen: Buffer,
    sum: Buffer,
}

impl Targets {
    pub fn new(gpu: &Arc<Gpu>, size: UVec2) -> Result<Self> {
        let pixels = size.element_product() as usize;
        let colour = |size| Image::target(gpu, size, Format::R16G16B16A16_SFLOAT);
        let list = || Buffer::new::<u32>(gpu, pixels);
        let bloom_levels = (size.y / BLOOM_FLOOR).max(2).ilog2();
        Ok(Self {
            size,
            visibility: Image::target(gpu, size, Format::R32G32_UINT)?,
            depth: Image::target(gpu, size, Format::D32_SFLOAT)?,
            interior: colour(size)?,
            radiance: colour(size)?,
            picture: colour(size)?,
            previous_picture: colour(size)?,
            history: None,
            bloom: (1..=bloom_levels)
                .map(|level| colour((size >> level).max(UVec2::ONE)))
                .collect::<Result<_>>()?,
            display: Image::target(gpu, size, Format::R8G8B8A8_UNORM)?,
            facts: Buffer::new::<GpuPixelFacts>(gpu, pixels)?,
            lamps: Buffer::new::<Vec3>(gpu, pixels)?,
            tier_counts: Buffer::new::<u32>(gpu, TIERS as usize)?,
            tier_launches: Buffer::new::<LaunchSize>(gpu, TIERS as usize)?,
            tier_pixels: [list()?, list()?, list()?],
            geometry: Buffer::new::<GpuGeometry>(gpu, pixels)?,
            finish: Buffer::new::<GpuFinish>(gpu, pixels)?,
            outdoor_light: Buffer::new::<GpuOutdoorLight>(gpu, pixels)?,
            seen: Buffer::new::<GpuSeen>(gpu, pixels)?,
            sum: Buffer::new::<Vec3>(gpu, pixels)?,
        })
    }

    /// Makes the next frame start afresh.
    pub fn drop_history(&mut self) {
        self.history = None;
    }

    pub(super) fn tables(&self) -> PixelTables {
        PixelTables {
            geometry: (&self.geometry).into(),
            finish: (&self.finish).into(),
            outdoor_light: (&self.outdoor_light).into(),
            seen: (&self.seen).into(),
            lamps: (&self.lamps).into(),
            sum: (&self.sum).into(),
            facts: (&self.facts).into(),
            tier_counts: (&self.tier_counts).into(),
            tier_launches: (&self.tier_launches).into(),
            tier_pixels: self.tier_pixels.each_ref().map(Into::into),
            visibility_image: self.visibility.storage_index(),
            interior_image: self.interior.storage_index(),
            radiance_image: self.radiance.storage_index(),
        }
    }
}
