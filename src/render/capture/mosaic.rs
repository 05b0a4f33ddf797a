//! Puts a capture together from tiles.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::{UVec2, Vec3};
use half::f16;
use image::{Rgb32FImage, RgbImage};

use super::{Capture, picture_of};
use crate::gpu::{Format, Gpu, Image, Readback};
use crate::render::Settings;
use crate::render::passes::post;
use crate::render::targets::{Developing, bloom_pyramid};

impl Capture {
    /// With all the layers that these settings give.
    pub(in crate::render) fn blank(size: UVec2, settings: &Settings) -> Self {
        let pixels = size.element_product() as usize;
        Self {
            display: RgbImage::new(size.x, size.y),
            radiance: Rgb32FImage::new(size.x, size.y),
            alpha: settings.transparent.then(|| vec![0.0; pixels]),
            aovs: vec![Default::default(); pixels],
            windows: vec![0; pixels],
            lamps: settings.lamps_aov.then(|| vec![Vec3::ZERO; pixels]),
            motion: None,
        }
    }

    /// Takes the pixels of `area` from a `part` whose first pixel lies at `corner`. It leaves the
    /// tone-mapped picture to [`Self::develop`].
    pub(in crate::render) fn paste(&mut self, part: &Self, corner: UVec2, area: Range<UVec2>) {
        let (width, part_width) = (self.display.width(), part.display.width());
        for y in area.start.y..area.end.y {
            let row = |first: u32| first as usize..(first + area.end.x - area.start.x) as usize;
            let to = || row(y * width + area.start.x);
            let from = || row((y - corner.y) * part_width + area.start.x - corner.x);
            self.radiance.as_chunks_mut::<3>().0[to()]
                .copy_from_slice(&part.radiance.as_chunks().0[from()]);
            self.aovs[to()].copy_from_slice(&part.aovs[from()]);
            self.windows[to()].copy_from_slice(&part.windows[from()]);
            if let Some((alpha, of_part)) = self.alpha.as_mut().zip(part.alpha.as_ref()) {
                alpha[to()].copy_from_slice(&of_part[from()]);
            }
            if let Some((lamps, of_part)) = self.lamps.as_mut().zip(part.lamps.as_ref()) {
                lamps[to()].copy_from_slice(&of_part[from()]);
            }
        }
    }

    /// Makes the tone-mapped picture from the radiance, in which `white` cd/m² were exposed to 1.
    pub(in crate::render) fn develop(
        &mut self,
        gpu: &Arc<Gpu>,
        white: f32,
        gain: Vec3,
        settings: &Settings,
    ) -> Result<()> {
        let size = UVec2::from(self.display.dimensions());
        let upload = |texels: &mut dyn Iterator<Item = [f32; 4]>| {
            let halves = Vec::from_iter(texels.flatten().map(f16::from_f32));
            let image = Image::target(gpu, size, Format::R16G16B16A16_SFLOAT)?;
            let image = image.with_texels(bytemuck::cast_slice(&halves))?;
            // This frees the staging buffer, and whatever drew the tiles.
            gpu.wait_idle().map(|()| image)
        };
        gpu.wait_idle()?;
        let exposed =
            |pixel: &image::Rgb<f32>| (Vec3::from(pixel.0) / white).extend(0.0).to_array();
        let picture = upload(&mut self.radiance.pixels().map(exposed))?;
        let matte = self.alpha.as_ref().map(|alpha| upload(&mut alpha.iter().map(|&it| [it; 4])));
        let (matte, mut bloom) = (matte.transpose()?, bloom_pyramid(gpu, size)?);
        let mut display = Image::target(gpu, size, Format::R8G8B8A8_UNORM)?;
        let mut commands = gpu.record()?;
        let images = Developing {
            picture: &picture,
            matte: matte.as_ref(),
            bloom: &mut bloom,
            display: &mut display,
        };
        post::develop(&mut commands, gain, settings, images)?;
        let mut pixels = Readback::of_image(&mut commands, &display)?;
        commands.submit()?.wait()?;
        let pixels = pixels.contents::<[u8; 4]>()?;
        self.display =
            picture_of(size.into(), &pixels, |&[red, green, blue, _]| [red, green, blue]);
        Ok(())
    }
}
