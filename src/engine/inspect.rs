//! `inspect`, for a model or for any scene that can be loaded.

use std::path::Path;

use anyhow::Result;

use super::load::{is_model, load_rooms, read_scene_file};
use crate::scene::inspect::Inspection;
use crate::scene::model::Model;
use crate::scene::source::Source;

/// Describes a `.gltf` or `.glb` model, or anything that [`Scene::load`](crate::Scene::load) takes. It needs no GPU.
///
/// # Errors
///
/// If a file is missing or wrong, even one that only an unplaced room names.
pub fn inspect(source: &str) -> Result<Inspection> {
    if is_model(Path::new(source)) {
        return Ok(Inspection::of_model(source, &Model::load(&Source::disk(source))?));
    }
    let file = read_scene_file(source)?;
    let (scene, kinds) = load_rooms(&file)?;
    Ok(Inspection::of_scene(source, &scene, &kinds, file.is_stand()))
}
