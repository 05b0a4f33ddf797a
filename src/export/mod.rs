//! Baked rooms and whole scenes as files: pictures for people, and layouts for other programs.

pub mod atlas;
pub mod contact_sheet;
pub mod cross;
pub mod cubemap;
mod ktx;
pub mod layers;
pub mod pictures;
pub mod scene;
mod tone;
pub mod tracer;

use anyhow::Result;
use image::{DynamicImage, ImageFormat};
use serde::Serialize;

use crate::render::capture::encoded;

/// A layout in which other programs read baked rooms.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Export {
    /// A grid with one perspective picture of each room, as game engines' interior shaders read.
    Atlas,
    /// For each room, five flat faces and four slices of furniture in a linear EXR of 3 x 3 tiles.
    Cross,
    /// For each room, the parallax tier's own textures as KTX2, with a JSON file that describes
    /// them.
    Layers,
    /// For each room, its box as seen from the middle, as the interior nodes of Unity and Unreal read it.
    Cubemap,
    /// As [`Self::Cross`], in 8-bit sRGB.
    CrossPng,
}

impl Export {
    /// Every layout.
    pub const ALL: &[Self] =
        &[Self::Atlas, Self::Cross, Self::Layers, Self::Cubemap, Self::CrossPng];

    /// Its name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Atlas => "atlas",
            Self::Cross => "cross",
            Self::Layers => "layers",
            Self::Cubemap => "cubemap",
            Self::CrossPng => "cross-png",
        }
    }
}

/// A file that is yet to be written.
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl File {
    pub fn json(name: &str, value: &impl Serialize) -> Result<Self> {
        let text = serde_json::to_string_pretty(value)? + "\n";
        Ok(Self { name: name.to_owned(), bytes: text.into_bytes() })
    }

    /// In the format that the name ends in.
    pub fn picture(name: &str, picture: impl Into<DynamicImage>) -> Result<Self> {
        let bytes = encoded(&picture.into(), ImageFormat::from_path(name)?)?;
        Ok(Self { name: name.to_owned(), bytes })
    }
}
