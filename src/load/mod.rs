//! From a scene's name to a [`Scene`]: first its file is read, then that is expanded.

mod buildings;
mod cameras;
mod ground;
mod outdoors;
mod rooms;
mod sky;
mod textures;

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use glam::DVec3;

use crate::import::cache::Importer;
use crate::import::memory::{Cost, MeshSize};
use crate::import::model::Model;
use crate::import::sandbox::Sandbox;
use crate::import::source::{Source, misspelt};
use crate::import::{gltf, names};
use crate::interiors::RoomKind;
use crate::mesh::Mesh;
use crate::rooms::{BUILT_IN_ROOMS, Catalogue};
use crate::scene::Scene;
use crate::scene::file::SceneFile;
use crate::scene::shot::{CameraPath, Shot};

pub use rooms::Rooms;

const BUILT_IN_SCENES: [&str; 2] = ["street", "city"];

/// How a scene or a model is loaded.
///
/// ```no_run
/// let mut options = lamplight::LoadOptions::default();
/// options.root = Some("textures".into());
/// let scene = lamplight::Scene::load_with("scenes/tower.toml", &options)?;
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadOptions {
    /// Replaces the scene's own seed.
    pub seed: Option<u64>,
    /// A further folder under which models may read. A model may always read under its own
    /// folder, the scene file's, and the one that the scene file names as `root`.
    pub root: Option<PathBuf>,
}

impl LoadOptions {
    /// As [`read_scene_file`], with these options applied.
    pub(crate) fn read_scene_file(&self, source: &str) -> Result<SceneFile> {
        let mut file = read_scene_file(source)?;
        file.seed = self.seed.unwrap_or(file.seed);
        file.roots.extend(self.root.clone());
        Ok(file)
    }

    /// Loads a model that is part of no scene, to be inspected.
    pub(crate) fn load_model(&self, path: &str) -> Result<Model> {
        let importer = Importer::new(Sandbox::new(None, self.root.as_slice())?);
        let source = Source::disk(path);
        // From the counts first, so that a refusal is quick, and again once the model is held.
        Cost::INSPECT.check(gltf::mesh_size(&source, &importer)?).context(path.to_owned())?;
        let model = importer.model(&source)?;
        textures::check([&model.mesh].into_iter(), 0).context(path.to_owned())?;
        Cost::INSPECT.check(MeshSize::of(&model.mesh)).context(path.to_owned())?;
        Ok(model)
    }
}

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
        Self::load_with(source, &LoadOptions { seed, ..LoadOptions::default() })
    }

    /// As [`Scene::load`], with more options.
    ///
    /// # Errors
    ///
    /// As [`Scene::load`].
    pub fn load_with(source: &str, options: &LoadOptions) -> Result<Self> {
        Self::expand(&options.read_scene_file(source)?)
    }

    /// The files on disk that it is made from: the scene file, all that this names, and all that
    /// its models name. Those of rooms that no window got are among them.
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }

    /// The scene's own path of this name, or else the first in a TOML file, such as the viewer records.
    pub(crate) fn path_or_file(&self, name: &str) -> Result<CameraPath> {
        let is_file = Path::new(name).extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
        if !is_file || self.path(name).is_ok() {
            return self.path(name).cloned();
        }
        let mut cameras = Self { paths: Vec::new(), ..self.clone() };
        cameras.add_cameras(&SceneFile::read(&Source::disk(name))?)?;
        cameras.paths.into_iter().next().with_context(|| format!("{name} has no [[path]]"))
    }

    /// Loads and places all that a scene file describes.
    pub(crate) fn expand(file: &SceneFile) -> Result<Self> {
        let mut catalogue = Catalogue::new(file)?;
        let mut scene = place(file, &mut catalogue)?;
        scene.take_messages(file, catalogue);
        Cost::DRAW
            .check(scene.meshes().map(MeshSize::of).sum())
            .with_context(|| file.source.to_string())?;
        Ok(scene)
    }

    /// Every mesh that the GPU will hold.
    fn meshes(&self) -> impl Iterator<Item = &Mesh> {
        let rooms = self.world.room_kinds.iter().map(|kind| &kind.mesh);
        self.world.shapes.iter().map(|shape| &shape.mesh).chain(rooms)
    }

    fn take_messages(&mut self, file: &SceneFile, catalogue: Catalogue) {
        self.warnings =
            distinct(catalogue.models.warnings.into_iter().chain(self.warnings.drain(..)));
        self.files = all_files(file, catalogue.models.files);
    }
}

/// The scene file, the files that were `read`, and those of the rooms that were never built.
fn all_files(file: &SceneFile, read: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut known: HashSet<PathBuf> = read.iter().cloned().collect();
    let mut files: Vec<PathBuf> = file.source.path().map(Into::into).into_iter().collect();
    files.extend(read);
    files.extend(
        file.sky.hdri.iter().filter_map(|it| file.source.sibling(it).path().map(Into::into)),
    );
    for room in &file.rooms {
        for model in room.model.iter().chain(room.items.iter().map(|item| &item.model)) {
            let source = file.source.sibling(model);
            if let Some(path) = source.path().filter(|&path| known.insert(path.into())) {
                // A room that is not placed may be broken, and the scene still loads.
                files.extend(gltf::files(&source).unwrap_or_else(|_| vec![path.into()]));
            }
        }
        let surfaces = [&room.wall, &room.floor, &room.ceiling].into_iter().flatten();
        for texture in surfaces.filter_map(|surface| surface.texture.as_ref()) {
            files.extend(file.source.sibling(texture).path().map(Into::into));
        }
    }
    distinct(files.into_iter())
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
        path.exists() || path.extension().is_some() || misspelt(path).is_some(),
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
            let kind = catalogue.load(offer)?;
            textures::check([&kind.mesh].into_iter(), 1)
                .with_context(|| format!("{}: room `{}`", file.place(entry.line), entry.name))?;
            kinds.push(kind);
        }
    }
    kinds.sort_by_cached_key(|kind| catalogue.find(&kind.name).ok());
    scene.take_messages(file, catalogue);
    Ok((scene, kinds))
}

fn place(file: &SceneFile, catalogue: &mut Catalogue) -> Result<Scene> {
    let sky = sky::of(file)?;
    let mut scene = if file.is_stand() {
        ensure!(
            !file.rooms.is_empty(),
            "{}: there is nothing to show; add a [[room]], a [[building]] or a [city]",
            file.source
        );
        let mut stand = Scene::stand(catalogue.load(0)?)?;
        Arc::make_mut(&mut stand.world).sky = sky;
        stand
    } else {
        buildings::check_sizes(file, catalogue)?;
        let mut warnings = Vec::new();
        let world = outdoors::outdoors(file, sky, catalogue, &mut warnings)?;
        let shot = Shot::overlooking(world.bounds().unwrap_or([DVec3::NEG_ONE, DVec3::ONE]));
        Scene { warnings, ..Scene::new(world, shot) }
    };
    textures::check(scene.meshes(), scene.world.room_kinds.len())
        .with_context(|| file.source.to_string())?;
    scene.add_cameras(file)?;
    Ok(scene)
}

fn distinct<T: Clone + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|item| seen.insert(item.clone())).collect()
}

#[cfg(test)]
mod tests;
