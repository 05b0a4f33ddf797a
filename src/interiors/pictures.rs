//! Frames and curtains that are a user's own pictures.

use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec3, Vec4};
use half::f16;
use image::RgbaImage;

use super::layout::{GpuWindow, PICTURE_LAYER};
use crate::gpu::{Format, Gpu, Image, ImageShape};
use crate::mesh::linear_from_srgb;

/// Finer mip levels than this are dropped.
const LONGEST_SIDE: u32 = 2048;

/// A picture that is stretched over a pane. Its alpha is the share that it covers.
#[derive(Debug)]
pub struct WindowPicture {
    /// Mip levels down to one texel: linear RGBA, premultiplied.
    pub(super) levels: Vec<(UVec2, Vec<f16>)>,
    /// The mean alpha.
    coverage: f32,
}

impl WindowPicture {
    /// `image` is in sRGB.
    ///
    /// # Errors
    ///
    /// If it has no texels.
    pub fn new(image: &RgbaImage) -> Result<Self> {
        ensure!(!image.is_empty(), "a window's picture cannot be empty");
        let linear: [f32; 256] = std::array::from_fn(|byte| linear_from_srgb(byte as u8));
        let whole = UVec2::from(image.dimensions());
        let texel = |at: UVec2| {
            let [red, green, blue, alpha] = image[(at.x, at.y)].0;
            let colour = Vec3::from([red, green, blue].map(|byte| linear[usize::from(byte)]));
            colour.extend(1.0) * f32::from(alpha) / 255.0
        };
        let mut size = whole.min(UVec2::splat(LONGEST_SIDE));
        let (mut texels, mut levels) = (box_filtered(whole, size, texel), Vec::new());
        loop {
            levels
                .push((size, texels.iter().flat_map(Vec4::to_array).map(f16::from_f32).collect()));
            if size == UVec2::ONE {
                return Ok(Self { levels, coverage: texels[0].w });
            }
            let half = (size / 2).max(UVec2::ONE);
            texels = box_filtered(size, half, |at| texels[(at.y * size.x + at.x) as usize]);
            size = half;
        }
    }

    pub(super) fn upload(&self, gpu: &Arc<Gpu>) -> Result<Image> {
        let texels = Vec::from_iter(self.levels.iter().flat_map(|level| &level.1).copied());
        let (shape, format) = (ImageShape::Flat(self.levels[0].0), Format::R16G16B16A16_SFLOAT);
        Image::texture(gpu, shape, self.levels.len() as u32, format, bytemuck::cast_slice(&texels))
    }
}

fn box_filtered(from: UVec2, to: UVec2, texel: impl Fn(UVec2) -> Vec4) -> Vec<Vec4> {
    let mean = |index: u32| {
        let at = UVec2::new(index % to.x, index / to.x);
        let [low, high] = [at, at + 1].map(|corner| corner * from / to);
        let block = (low.y..high.y).flat_map(|y| (low.x..high.x).map(move |x| UVec2::new(x, y)));
        block.map(&texel).sum::<Vec4>() / (high - low).element_product() as f32
    };
    (0..to.element_product()).map(mean).collect()
}

/// The pictures that one window has in place of its frame or its curtain. From outside they read
/// the right way round, in a mirrored room too.
#[derive(Clone, Debug, Default)]
pub struct Pictured {
    /// An index into the windows that it is given with.
    pub window: u32,
    /// Opaque bars on the glass.
    pub frame: Option<Arc<WindowPicture>>,
    /// Cloth behind the glass. The window's `opening` gathers its two halves to the sides.
    pub curtain: Option<Arc<WindowPicture>>,
    /// The share of the cloth's colour that lets light through; the rest reflects.
    pub transmission: f32,
}

impl Pictured {
    /// Roughly the share of the pane that they leave bare.
    pub(super) fn open_share(&self, opening: f32) -> f32 {
        let coverage = |it: &Option<Arc<WindowPicture>>| it.as_ref().map_or(0.0, |it| it.coverage);
        (1.0 - coverage(&self.frame)) * (1.0 - coverage(&self.curtain) * (1.0 - 0.8 * opening))
    }

    /// `mirror` is its room's, and `index_of` gives a picture's index for the shaders.
    pub(super) fn apply(
        &self,
        window: &mut GpuWindow,
        mirror: f32,
        index_of: &mut dyn FnMut(&Arc<WindowPicture>) -> Result<u32>,
    ) -> Result<()> {
        let layers = [
            (&self.frame, &mut window.frame, &mut window.frame_colour),
            (&self.curtain, &mut window.curtain, &mut window.curtain_colour),
        ];
        for (picture, kind, colour) in layers {
            let Some(picture) = picture else { continue };
            let texels = picture.levels[0].0.max_element() as f32;
            *kind = PICTURE_LAYER;
            *colour = Vec3::new(index_of(picture)? as f32, texels * mirror, self.transmission);
        }
        Ok(())
    }
}
