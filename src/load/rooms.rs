//! The kinds of room in a scene, each to be baked on its own.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};

use super::{LoadOptions, load_rooms};
use crate::import::memory::{Cost, MeshSize};
use crate::import::names;
use crate::interiors::RoomKind;

/// Every kind of room in a scene: the file's own, placed or not, then the built-in ones that it
/// places.
///
/// ```no_run
/// use lamplight::{BakeOptions, Device, DeviceOptions, Export, Rooms};
///
/// let mut options = BakeOptions::default();
/// options.exports = vec![Export::Atlas];
/// let device = Device::open(&DeviceOptions::default())?;
/// for room in Rooms::load("street", None)?.bake(&device, "bakes", &options)? {
///     println!("{}: {:.1} s", room.room, room.bake_seconds);
/// }
/// # anyhow::Ok(())
/// ```
#[derive(Clone, Debug)]
pub struct Rooms {
    /// At least one.
    pub(crate) kinds: Vec<Arc<RoomKind>>,
    warnings: Vec<String>,
    files: Vec<PathBuf>,
}

impl Rooms {
    /// Takes what [`Scene::load`](crate::Scene::load) takes.
    ///
    /// # Errors
    ///
    /// As [`Scene::load`](crate::Scene::load), or if the scene has no rooms.
    pub fn load(source: &str, seed: Option<u64>) -> Result<Self> {
        Self::load_with(source, &LoadOptions { seed, ..LoadOptions::default() })
    }

    /// As [`Rooms::load`], with more options.
    ///
    /// # Errors
    ///
    /// As [`Rooms::load`].
    pub fn load_with(source: &str, options: &LoadOptions) -> Result<Self> {
        let (scene, kinds) = load_rooms(&options.read_scene_file(source)?)?;
        anyhow::ensure!(
            !kinds.is_empty(),
            "{source}: it has no rooms, and no panes to put any behind"
        );
        // They are baked one at a time.
        for kind in &kinds {
            let size = MeshSize::of(&kind.mesh);
            Cost::DRAW.check(size).with_context(|| format!("{source}: room `{}`", kind.name))?;
        }
        Ok(Self { kinds, warnings: scene.warnings, files: scene.files })
    }

    /// The kinds themselves, for [`Interiors::new`](crate::interiors::Interiors::new) or a
    /// [`SceneBuilder`](crate::SceneBuilder).
    pub fn kinds(&self) -> &[Arc<RoomKind>] {
        &self.kinds
    }

    /// Keeps only the rooms with these names, in this order.
    ///
    /// # Errors
    ///
    /// If a name is unknown; the message lists those that exist.
    pub fn only(mut self, names: &[impl AsRef<str>]) -> Result<Self> {
        anyhow::ensure!(!names.is_empty(), "name at least one room");
        let mut kept: Vec<Arc<RoomKind>> = Vec::new();
        for name in names {
            let kind = names::find("room", name.as_ref(), &self.kinds, |kind| &kind.name)?;
            if !kept.iter().any(|other| Arc::ptr_eq(other, kind)) {
                kept.push(kind.clone());
            }
        }
        self.kinds = kept;
        Ok(self)
    }

    /// What the user should hear about the way that they were loaded.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// As [`Scene::files`](crate::Scene::files).
    pub fn files(&self) -> &[PathBuf] {
        &self.files
    }
}
