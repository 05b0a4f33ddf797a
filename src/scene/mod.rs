//! What is drawn: scene files, glTF import, panes to rooms, cameras and the sun.

pub mod building;
pub mod clock;
pub mod file;
mod gltf;
pub mod limits;
pub mod mesh;
pub mod model;
pub mod names;
pub mod room;
pub mod shot;
pub mod source;
pub mod tenancy;
pub mod world;

use shot::{CameraPath, Shot};
use world::World;

/// A loaded scene: everything placed, and the ways to look at it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) world: World,
    /// At least one.
    pub(crate) shots: Vec<Shot>,
    pub(crate) paths: Vec<CameraPath>,
    /// Notices and warnings from loading, for the user.
    pub(crate) warnings: Vec<String>,
    /// The files on disk that it was read from, for whoever watches them.
    pub(crate) files: Vec<std::path::PathBuf>,
}
