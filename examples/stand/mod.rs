//! What the two measures of rooms on the stand share.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// The scenes that were named, or else every built-in room.
pub fn scenes(named: &[String]) -> Result<Vec<String>> {
    if !named.is_empty() {
        return Ok(named.to_vec());
    }
    let file: toml::Table = include_str!("../../assets/rooms.toml").parse()?;
    let rooms = file["room"].as_array().context("no rooms are listed")?;
    Ok(rooms.iter().filter_map(|room| Some(format!("room:{}", room["name"].as_str()?))).collect())
}

/// Where a picture of a scene's room goes. The folder is made if it is missing.
pub fn picture_path(folder: &Path, scene: &str, what: &str) -> Result<PathBuf> {
    std::fs::create_dir_all(folder)?;
    let room = scene.rsplit([':', '/', '\\']).next().unwrap_or_default();
    Ok(folder.join(format!("{room}-{what}.png").replace(' ', "")))
}
