//! Square pictures of a room's real triangles, lit by its bake.

use std::ops::Range;
use std::sync::Arc;

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::tone::white_for;
use crate::gpu::{Buffer, Gpu};
use crate::render::layout::{ExportJob, ExportTexel, ExportView};
use crate::render::{BakeOnGpu, RoomOnGpu, shaders};

const TEXELS_AT_ONCE: u32 = 1 << 17;

/// Where rays start, in room space, and what they show.
pub struct Window {
    /// The top left corner of the picture, and its two edges from there.
    pub corner: Vec3,
    pub right: Vec3,
    pub down: Vec3,
    /// Metres behind the rectangle; infinite for parallel rays.
    pub camera_distance: f32,
    /// Metres along the ray.
    pub furniture: Range<f32>,
    pub shows_shell: bool,
}

impl Window {
    /// All of a room, through its front and without perspective.
    pub fn front(size: Vec3) -> Self {
        Self {
            corner: Vec3::new(-size.x / 2.0, size.y, 0.0),
            right: Vec3::X * size.x,
            down: Vec3::NEG_Y * size.y,
            camera_distance: f32::INFINITY,
            furniture: 0.0..f32::MAX,
            shows_shell: true,
        }
    }
}

/// The two ways in which an export lights a room.
#[derive(Clone, Copy)]
pub enum Lighting {
    Day,
    Lamps,
}

impl Lighting {
    pub const BOTH: [Self; 2] = [Self::Day, Self::Lamps];

    /// What it adds to the stem of a file's name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Day => "",
            Self::Lamps => "-lamps",
        }
    }

    pub fn radiance(self, texel: &ExportTexel) -> Vec3 {
        match self {
            Self::Day => texel.daylit,
            Self::Lamps => texel.lamplit,
        }
    }
}

/// The radiance that a room's pictures store as 1.
#[derive(Clone, Copy, Serialize)]
pub struct Whites {
    /// As a share of the sky's luminance.
    day_white: f32,
    /// In cd/m².
    lamps_white: f32,
}

impl Whites {
    pub fn suiting<'a>(texels: impl Iterator<Item = &'a ExportTexel> + Clone) -> Self {
        let [day_white, lamps_white] = Lighting::BOTH
            .map(|lighting| white_for(texels.clone().map(|texel| lighting.radiance(texel))));
        Self { day_white, lamps_white }
    }

    pub fn expose(self, lighting: Lighting, texel: &ExportTexel) -> Vec3 {
        lighting.radiance(texel)
            / match lighting {
                Lighting::Day => self.day_white,
                Lighting::Lamps => self.lamps_white,
            }
    }
}

pub struct Tracer<'a> {
    pub gpu: &'a Arc<Gpu>,
    pub room: &'a RoomOnGpu,
    pub bake: &'a BakeOnGpu,
    /// Texels along each side of a picture.
    pub side: u32,
}

impl Tracer<'_> {
    pub fn room_size(&self) -> Vec3 {
        self.room.record.size
    }

    /// Row by row, from the top.
    pub fn trace(&self, window: &Window) -> Result<Vec<ExportTexel>> {
        let count = self.side.pow(2);
        let texels = Buffer::new::<ExportTexel>(self.gpu, count as usize)?;
        let view = ExportView {
            texels: (&texels).into(),
            side: self.side,
            corner: window.corner,
            right: window.right,
            down: window.down,
            forward: window.right.cross(window.down).normalize(),
            spread: window.camera_distance.recip(),
            furniture_from: window.furniture.start,
            furniture_to: window.furniture.end,
            shows_shell: window.shows_shell.into(),
        };
        self.gpu.run(|commands| {
            commands.set_constants(&ExportJob { kind: self.room.record, bake: self.bake.record });
            commands.barrier();
            commands.in_pieces(0..count, TEXELS_AT_ONCE, |commands, piece| {
                commands.trace(&shaders::EXPORT, piece, &view)
            })
        })?;
        texels.read()
    }
}
