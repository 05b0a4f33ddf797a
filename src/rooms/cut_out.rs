//! A kind of room made of a piece of a building's own model.

use std::sync::Arc;

use anyhow::Result;
use glam::{DAffine3, Vec3};

use super::RoomKind;
use super::build::Builder;
use crate::import::cache::ModelCache;
use crate::import::model::Model;
use crate::import::source::Source;
use crate::scene::file::RoomEntry;

/// Builds a room of this `size` from a `model` in room space, as a `[[room]]` table would.
/// `emission` is the cd/m² of an emissive value of 1. Also returns the notices about it.
pub fn cut_out(model: Model, size: Vec3, emission: f32) -> Result<(RoomKind, Vec<String>)> {
    let entry = RoomEntry { emission, ..toml::from_str("name = ''")? };
    // Not a built-in source, so that it gets the repairs that any user's model gets.
    let (source, mut models) = (Source::disk(""), ModelCache::default());
    let mut builder =
        Builder { entry: &entry, source: &source, models: &mut models, place: "a kept room" };
    let kind = builder.build_from(size, Some((Arc::new(model), DAffine3::IDENTITY)))?;
    Ok((kind, models.warnings))
}
