//! A finished picture and its AOVs, on the CPU.

mod encoding;
mod mosaic;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use bytemuck::Pod;
use glam::{UVec2, Vec2, Vec3};
use half::f16;
use image::{DynamicImage, ImageBuffer, ImageFormat, Pixel, Rgb, Rgb32FImage, RgbImage, Rgba};

pub(crate) use self::encoding::encoded;
use crate::files::write_whole;
use crate::gpu::{Buffer, Gpu, Readback, Submission};
use crate::hash::Chance;
use crate::interiors::NO_WINDOW;
use crate::render::layout::{AOV_FURNITURE, AOV_GLASS, AOV_PANE, GpuAovs};
use crate::render::targets::Targets;

/// An extra picture. All ignore curtains, and all but `Lamps` use the pixel's centre ray.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aov {
    /// White where the pixel looks through a pane's glass.
    Mask,
    /// White where the point seen is furniture, not shell.
    Furniture,
    /// The weights of traced, parallax and flat as red, green and blue.
    Tier,
    /// A colour for each placed room.
    Room,
    /// Metres from the eye to the point seen, inside the room where there is one; 0 for sky.
    Depth,
    /// The room's cd/m² due to its lamps, before schedule, tint, curtains and glass. It needs
    /// [`Settings::lamps_aov`](crate::Settings::lamps_aov).
    Lamps,
    /// In a sequence: the pixels to the right and down, as red and green, to where the point seen was
    /// in the frame before. It is 0 in a still and after a cut.
    Motion,
}

impl Aov {
    /// Every AOV.
    pub const ALL: &[Self] = &[
        Self::Mask,
        Self::Furniture,
        Self::Tier,
        Self::Room,
        Self::Depth,
        Self::Lamps,
        Self::Motion,
    ];

    /// Its name on the command line and in file names.
    pub fn name(self) -> &'static str {
        match self {
            Self::Mask => "mask",
            Self::Furniture => "furniture",
            Self::Tier => "tier",
            Self::Room => "room",
            Self::Depth => "depth",
            Self::Lamps => "lamps",
            Self::Motion => "motion",
        }
    }

    /// Its file beside a picture: `out.depth.exr` for `out.png`.
    pub fn path_beside(self, picture: &Path) -> PathBuf {
        let format =
            if matches!(self, Self::Depth | Self::Lamps | Self::Motion) { "exr" } else { "png" };
        picture.with_extension(format!("{}.{format}", self.name()))
    }
}

/// A picture that is on its way from the GPU. Any thread may wait for it.
pub struct PendingCapture {
    submission: Submission,
    size: [u32; 2],
    /// The cd/m² that `exposed` holds as 1.
    white: f32,
    display: Readback,
    exposed: Readback,
    matte: Option<Readback>,
    aovs: Option<Readback>,
    windows: Readback,
    lamps: Option<Readback>,
    motion: Option<Readback>,
    /// That of the last four, which is less than the picture's if it was upscaled.
    shaded_size: UVec2,
}

impl PendingCapture {
    pub(super) fn start(
        gpu: &Arc<Gpu>,
        targets: &Targets,
        lamps: Option<&Buffer>,
        has_motion: bool,
        white: f32,
    ) -> Result<Self> {
        let mut commands = gpu.record()?;
        Ok(Self {
            size: targets.display.size().to_array(),
            white,
            display: Readback::of_image(&mut commands, &targets.display)?,
            exposed: Readback::of_image(&mut commands, &targets.picture.image)?,
            matte: (targets.matte.as_ref())
                .map(|it| Readback::of_image(&mut commands, &it.image))
                .transpose()?,
            aovs: (targets.shaded.aovs.bytes() > 0)
                .then(|| Readback::of_buffer(&mut commands, &targets.shaded.aovs))
                .transpose()?,
            windows: Readback::of_image(&mut commands, &targets.g_buffer.windows)?,
            lamps: lamps.map(|lamps| Readback::of_buffer(&mut commands, lamps)).transpose()?,
            motion: has_motion
                .then(|| Readback::of_image(&mut commands, targets.motion()))
                .transpose()?,
            shaded_size: targets.shaded.radiance.size(),
            submission: commands.submit()?,
        })
    }

    /// Waits for the picture.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn wait(mut self) -> Result<Capture> {
        self.submission.wait()?;
        let (display, exposed) =
            (self.display.contents::<[u8; 4]>()?, self.exposed.contents::<[f16; 4]>()?);
        let matte = self.matte.as_mut().map(Readback::contents::<[f16; 4]>).transpose()?;
        let sizes = [self.shaded_size, self.size.into()];
        let scale = sizes[1].as_vec2() / sizes[0].as_vec2();
        Ok(Capture {
            alpha: matte
                .map(|matte| matte.iter().map(|texel| texel[0].to_f32().clamp(0.0, 1.0)).collect()),
            display: picture_of(self.size, &display, |&[red, green, blue, _]| [red, green, blue]),
            radiance: picture_of(self.size, &exposed, |&[red, green, blue, _]| {
                [red, green, blue].map(|part| part.to_f32() * self.white)
            }),
            aovs: enlarged(self.aovs.as_mut(), sizes)?
                .unwrap_or_else(|| vec![GpuAovs::default(); display.len()]),
            windows: enlarged(Some(&mut self.windows), sizes)?.unwrap_or_default(),
            lamps: enlarged(self.lamps.as_mut(), sizes)?,
            motion: enlarged::<[f16; 2]>(self.motion.as_mut(), sizes)?.map(|vectors| {
                vectors.iter().map(|it| Vec2::from(it.map(f16::to_f32)) * scale).collect()
            }),
        })
    }
}

/// Gives each pixel of a picture of the size `to` the value that lies under it, in one of the size `from`.
fn enlarged<T: Pod>(
    values: Option<&mut Readback>,
    [from, to]: [UVec2; 2],
) -> Result<Option<Vec<T>>> {
    let enlarge = |values: Vec<T>| {
        let under = |index: u32| (UVec2::new(index % to.x, index / to.x) * from + from / 2) / to;
        if from == to {
            return values;
        }
        let value = |at: UVec2| values[(at.y * from.x + at.x) as usize];
        (0..to.element_product()).map(under).map(value).collect()
    };
    Ok(values.map(Readback::contents).transpose()?.map(enlarge))
}

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Capture {
    display: RgbImage,
    radiance: Rgb32FImage,
    alpha: Option<Vec<f32>>,
    aovs: Vec<GpuAovs>,
    windows: Vec<u32>,
    lamps: Option<Vec<Vec3>>,
    motion: Option<Vec<Vec2>>,
}

impl Capture {
    /// Tone-mapped sRGB.
    pub fn display(&self) -> &RgbImage {
        &self.display
    }

    /// Linear cd/m², before exposure and bloom.
    pub fn radiance(&self) -> &Rgb32FImage {
        &self.radiance
    }

    /// For each pixel, row by row, the share that is not sky, with [`Settings::transparent`](crate::Settings::transparent).
    /// The radiance is premultiplied by it, and the tone-mapped picture is not.
    pub fn alpha(&self) -> Option<&[f32]> {
        self.alpha.as_deref()
    }

    /// For each pixel, row by row, the index of the scene's window that it shows.
    pub(crate) fn windows(&self) -> impl Iterator<Item = Option<usize>> {
        self.windows.iter().map(|&window| (window != NO_WINDOW).then_some(window as usize))
    }

    /// 32-bit RGB for `Depth` and `Lamps`, and 8-bit RGB for the rest.
    ///
    /// # Errors
    ///
    /// For `Lamps`, if the settings did not ask for it.
    pub fn aov(&self, aov: Aov) -> Result<DynamicImage> {
        let size = self.display.dimensions().into();
        let bytes =
            |colour: &dyn Fn(&GpuAovs) -> [u8; 3]| picture_of(size, &self.aovs, colour).into();
        let white_where =
            |bit: u32| bytes(&|pixel| [if pixel.tiers & bit == 0 { 0 } else { 255 }; 3]);
        Ok(match aov {
            Aov::Mask => white_where(AOV_GLASS),
            Aov::Furniture => white_where(AOV_FURNITURE),
            Aov::Tier => bytes(&|pixel| [0, 1, 2].map(|tier| pixel.tiers.to_le_bytes()[tier])),
            Aov::Room => bytes(&|pixel| {
                if pixel.tiers & AOV_PANE == 0 { [0; 3] } else { room_colour(pixel.room_id) }
            }),
            Aov::Depth => picture_of(size, &self.aovs, |pixel| [pixel.distance; 3]).into(),
            Aov::Motion => {
                let still = || Rgb32FImage::new(size[0], size[1]);
                let moving = |motion: &Vec<Vec2>| picture_of(size, motion, |it| [it.x, it.y, 0.0]);
                self.motion.as_ref().map_or_else(still, moving).into()
            }
            Aov::Lamps => {
                let lamps =
                    self.lamps.as_ref().context("the `lamps` AOV needs `Settings::lamps_aov`")?;
                picture_of(size, lamps, Vec3::to_array).into()
            }
        })
    }

    /// Writes the tone-mapped picture to a `.png`, or the radiance to an `.exr`, with any alpha.
    ///
    /// # Errors
    ///
    /// If the name ends otherwise, or the file cannot be written. No part of a file is left.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let path = path.as_ref();
        let picture: DynamicImage = match (picture_format(path)?, &self.alpha) {
            (ImageFormat::OpenExr, None) => self.radiance.clone().into(),
            (ImageFormat::OpenExr, Some(alpha)) => {
                with_alpha(&self.radiance, |at| alpha[at]).into()
            }
            (_, None) => self.display.clone().into(),
            (_, Some(alpha)) => {
                with_alpha(&self.display, |at| (255.0 * alpha[at]).round() as u8).into()
            }
        };
        save_picture(&picture, path)
    }

    /// Writes an AOV beside a picture, as [`Aov::path_beside`] names it.
    ///
    /// # Errors
    ///
    /// As [`Self::aov`] and [`Self::save`].
    pub fn save_aov(&self, aov: Aov, picture: impl AsRef<Path>) -> Result<()> {
        save_picture(&self.aov(aov)?, &aov.path_beside(picture.as_ref()))
    }
}

pub(crate) fn picture_format(path: &Path) -> Result<ImageFormat> {
    match ImageFormat::from_path(path) {
        Ok(format @ (ImageFormat::Png | ImageFormat::OpenExr)) => Ok(format),
        _ => bail!("{}: a picture's name must end in .png or .exr", path.display()),
    }
}

pub(crate) fn save_picture(picture: &DynamicImage, path: &Path) -> Result<()> {
    write_whole(path, &encoded(picture, picture_format(path)?)?)
}

fn picture_of<T, S>(
    [width, height]: [u32; 2],
    values: &[T],
    colour: impl Fn(&T) -> [S; 3],
) -> ImageBuffer<Rgb<S>, Vec<S>>
where
    Rgb<S>: Pixel<Subpixel = S>,
{
    ImageBuffer::from_fn(width, height, |x, y| Rgb(colour(&values[(y * width + x) as usize])))
}

fn with_alpha<S: Copy>(
    picture: &ImageBuffer<Rgb<S>, Vec<S>>,
    alpha: impl Fn(usize) -> S,
) -> ImageBuffer<Rgba<S>, Vec<S>>
where
    Rgb<S>: Pixel<Subpixel = S>,
    Rgba<S>: Pixel<Subpixel = S>,
{
    ImageBuffer::from_fn(picture.width(), picture.height(), |x, y| {
        let Rgb([red, green, blue]) = picture[(x, y)];
        Rgba([red, green, blue, alpha((y * picture.width() + x) as usize)])
    })
}

/// Never black.
fn room_colour(id: u32) -> [u8; 3] {
    let [red, green, blue, _] = Chance::new(id.into()).bits().to_le_bytes();
    [red, green, blue].map(|part| part.max(24))
}
