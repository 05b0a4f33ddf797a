//! A `[[room]]` table to a kind of room.

use anyhow::{Context, Result};
use glam::Vec3;

use super::RoomKind;
use crate::scene::file::RoomEntry;
use crate::scene::model::ModelCache;
use crate::scene::source::Source;

pub fn settle(
    entry: &mut RoomEntry,
    _: &Source,
    _: &mut ModelCache,
    _: &mut Vec<String>,
) -> Result<Vec3> {
    entry
        .size
        .or(entry.bounds.map(|[low, high]| high - low))
        .context("rooms from models are not built yet")
}

pub fn room(
    entry: &RoomEntry,
    _: &Source,
    _: &mut ModelCache,
    _: &mut Vec<String>,
) -> Result<RoomKind> {
    let size = entry.size.context("rooms from models are not built yet")?;
    Ok(RoomKind {
        name: entry.name.clone(),
        size,
        mesh: Default::default(),
        is_shell: Vec::new(),
        lamps: Vec::new(),
    })
}
