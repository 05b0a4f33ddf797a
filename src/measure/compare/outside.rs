//! A picture from anywhere, as something to compare against.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::{ImageFormat, Rgb32FImage, RgbImage};

use crate::render::capture::picture_format;

pub struct Outside {
    pub file: PathBuf,
    pub contents: Contents,
}

pub enum Contents {
    /// Tone-mapped sRGB, from a .png.
    Display(RgbImage),
    /// Linear cd/m², from an .exr.
    Radiance(Rgb32FImage),
}

impl Outside {
    pub fn open(file: &Path) -> Result<Self> {
        let picture =
            image::open(file).with_context(|| format!("could not read {}", file.display()))?;
        let contents = if picture_format(file)? == ImageFormat::OpenExr {
            let radiance = picture.into_rgb32f();
            let is_finite = radiance.iter().all(|value| value.is_finite());
            ensure!(is_finite, "{} has pixels that are infinite or not a number", file.display());
            Contents::Radiance(radiance)
        } else {
            Contents::Display(picture.into_rgb8())
        };
        Ok(Self { file: file.to_owned(), contents })
    }

    pub fn size(&self) -> [u32; 2] {
        match &self.contents {
            Contents::Display(picture) => picture.dimensions().into(),
            Contents::Radiance(picture) => picture.dimensions().into(),
        }
    }

    pub fn radiance(&self) -> Option<&Rgb32FImage> {
        match &self.contents {
            Contents::Display(_) => None,
            Contents::Radiance(radiance) => Some(radiance),
        }
    }
}
