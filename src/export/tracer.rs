//! Square pictures of a room's real triangles, lit by its bake.

use anyhow::Result;
use glam::Vec3;
use serde::Serialize;

use super::tone::white_for;
use crate::interiors::Interiors;
use crate::interiors::bake::{Snapshot, SnapshotTexel};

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

    pub fn radiance(self, texel: &SnapshotTexel) -> Vec3 {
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
    pub fn suiting<'a>(texels: impl Iterator<Item = &'a SnapshotTexel> + Clone) -> Self {
        let [day_white, lamps_white] = Lighting::BOTH
            .map(|lighting| white_for(texels.clone().map(|texel| lighting.radiance(texel))));
        Self { day_white, lamps_white }
    }

    pub fn expose(self, lighting: Lighting, texel: &SnapshotTexel) -> Vec3 {
        lighting.radiance(texel)
            / match lighting {
                Lighting::Day => self.day_white,
                Lighting::Lamps => self.lamps_white,
            }
    }
}

/// Takes the pictures of the one kind of room in some interiors.
pub struct Tracer<'a> {
    pub interiors: &'a Interiors,
    pub room_size: Vec3,
    /// Texels along each side of a picture.
    pub side: u32,
}

impl Tracer<'_> {
    /// Row by row, from the top.
    pub fn trace(&self, snapshot: &Snapshot) -> Result<Vec<SnapshotTexel>> {
        self.interiors.snapshot(0, snapshot, self.side)
    }
}
