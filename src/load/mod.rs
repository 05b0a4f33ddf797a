//! From a scene's name to a [`Scene`]: first its file is read, then that is expanded.

mod outdoors;
mod rooms;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::DVec3;

use crate::import::names;
use crate::import::source::Source;
use crate::interiors::RoomKind;
use crate::rooms::{BUILT_IN_ROOMS, Catalogue};
use crate::scene::Scene;
use crate::scene::file::SceneFile;
use crate::scene::shot::Shot;

pub use rooms::Rooms;

const BUILT_IN_SCENES: [&str; 2] = ["street", "city"];

impl Scene {
    /// Loads a TOML scene file, or one of the built-in scenes: `street`, `city` or `room:NAME`.
    ///
    /// A `seed` replaces the scene's own.
    ///
    /// # Errors
    ///
    /// If the scene or a file that it names is missing or wrong. Print the error with `{:#}` to
    /// get the file, the place and the cause.
    pub fn load(source: &str, seed: Option<u64>) -> Result<Self> {
        let mut file = read_scene_file(source)?;
        file.seed = seed.unwrap_or(file.seed);
        Self::expand(&file)
    }

    /// Loads and places all that a scene file describes.
    pub(crate) fn expand(file: &SceneFile) -> Result<Self> {
        let mut catalogue = Catalogue::new(file)?;
        let mut scene = place(file, &mut catalogue)?;
        scene.take_messages(file, catalogue);
        Ok(scene)
    }

    fn take_messages(&mut self, file: &SceneFile, catalogue: Catalogue) {
        self.warnings =
            distinct(catalogue.models.warnings.into_iter().chain(self.warnings.drain(..)));
        self.files =
            distinct(file.source.path().map(Into::into).into_iter().chain(catalogue.models.files));
    }
}

/// The file behind a scene's name, with nothing loaded. For `room:NAME` it holds that room alone.
pub(crate) fn read_scene_file(source: &str) -> Result<SceneFile> {
    if let Some(name) = source.strip_prefix("room:") {
        let mut file = SceneFile::read(&Source::asset(BUILT_IN_ROOMS))?;
        file.rooms =
            vec![names::find("built-in room", name, &file.rooms, |room| &room.name)?.clone()];
        return Ok(file);
    }
    if BUILT_IN_SCENES.contains(&source) {
        return SceneFile::read(&Source::asset(&format!("scenes/{source}.toml")));
    }
    let path = Path::new(source);
    ensure!(
        !is_model(path),
        "{source} is a model, not a scene; `lamplight inspect` prints a scene file for it"
    );
    ensure!(
        path.exists() || path.extension().is_some(),
        "there is no file `{source}`; the built-in scenes are `street`, `city` and `room:NAME`"
    );
    SceneFile::read(&Source::disk(path))
}

pub(crate) fn is_model(path: &Path) -> bool {
    path.extension().is_some_and(|extension| {
        ["glb", "gltf", "vrm"].iter().any(|known| extension.eq_ignore_ascii_case(known))
    })
}

/// A scene and every kind of room that it has: the file's own, placed or not, then the built-in
/// ones that it places. The scene's warnings cover them all.
pub(crate) fn load_rooms(file: &SceneFile) -> Result<(Scene, Vec<Arc<RoomKind>>)> {
    let mut catalogue = Catalogue::new(file)?;
    let mut scene = place(file, &mut catalogue)?;
    let mut kinds = scene.world.room_kinds.clone();
    for (offer, entry) in file.rooms.iter().enumerate() {
        if kinds.iter().all(|kind| kind.name != entry.name) {
            kinds.push(catalogue.load(offer)?);
        }
    }
    kinds.sort_by_cached_key(|kind| catalogue.find(&kind.name).ok());
    scene.take_messages(file, catalogue);
    Ok((scene, kinds))
}

fn place(file: &SceneFile, catalogue: &mut Catalogue) -> Result<Scene> {
    let mut scene = if file.is_stand() {
        ensure!(
            !file.rooms.is_empty(),
            "{}: there is nothing to show; add a [[room]], a [[building]] or a [city]",
            file.source
        );
        Scene::stand(catalogue.load(0)?)
    } else {
        let mut warnings = Vec::new();
        let world = outdoors::outdoors(file, catalogue, &mut warnings)?;
        let shot = Shot::overlooking(world.bounds().unwrap_or([DVec3::NEG_ONE, DVec3::ONE]));
        Scene { warnings, ..Scene::new(world, shot) }
    };
    scene.add_cameras(file)?;
    Ok(scene)
}

fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}

#[cfg(test)]
mod tests;
