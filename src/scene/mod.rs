//! What is drawn, as plain data: the world, its cameras and its sun, and the scene file.

mod builder;
mod cameras;
pub mod cells;
pub mod clock;
pub mod file;
pub mod room_finder;
pub mod shot;
pub mod site;
pub mod sky;
mod stand;
pub mod traffic;
pub mod world;

use std::sync::Arc;

use anyhow::Result;

use crate::import::names;
pub use builder::SceneBuilder;
use shot::{CameraPath, Shot};
use world::World;

/// A loaded scene: everything placed, and the ways to look at it.
#[derive(Clone, Debug)]
pub struct Scene {
    pub(crate) world: Arc<World>,
    /// At least one.
    pub(crate) shots: Vec<Shot>,
    pub(crate) paths: Vec<CameraPath>,
    /// Notices and warnings from loading, for the user.
    pub(crate) warnings: Vec<String>,
    /// The files on disk that it was read from, for whoever watches them.
    pub(crate) files: Vec<std::path::PathBuf>,
}

impl Scene {
    pub(crate) fn new(world: World, shot: Shot) -> Self {
        Self {
            world: Arc::new(world),
            shots: vec![shot],
            paths: Vec::new(),
            warnings: Vec::new(),
            files: Vec::new(),
        }
    }

    /// The same to look at, but with `count` kinds in the place of each. Every one has triangles and
    /// bakes of its own on the GPU, and the rooms are dealt out among them.
    pub(crate) fn with_copies(&self, count: u32) -> Self {
        let mut world = World::clone(&self.world);
        let kinds = world.room_kinds.len();
        world.room_kinds =
            world.room_kinds.iter().cycle().take(kinds * count as usize).cloned().collect();
        for (room, copy) in world.rooms.iter_mut().zip((0..count).cycle()) {
            room.kind += copy * kinds as u32;
        }
        Self { world: Arc::new(world), ..self.clone() }
    }

    /// Its shots; the first is the default, and there always is one.
    pub fn shots(&self) -> &[Shot] {
        &self.shots
    }

    /// Its camera paths.
    pub fn paths(&self) -> &[CameraPath] {
        &self.paths
    }

    /// The shot called `name`.
    ///
    /// # Errors
    ///
    /// If there is none; the message lists those that exist.
    pub fn shot(&self, name: &str) -> Result<&Shot> {
        names::find("shot", name, &self.shots, |shot| &shot.name)
    }

    /// The path called `name`.
    ///
    /// # Errors
    ///
    /// If there is none; the message lists those that exist.
    pub fn path(&self, name: &str) -> Result<&CameraPath> {
        names::find("path", name, &self.paths, |path| &path.name)
    }

    /// What the user should hear about the way that it was loaded.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The width, height and depth in metres of each kind of room that is placed.
    pub fn room_sizes(&self) -> impl Iterator<Item = [f32; 3]> {
        self.world.room_kinds.iter().map(|kind| kind.size.to_array())
    }

    /// How many windows have a room behind them.
    pub fn window_count(&self) -> usize {
        self.world.windows.len()
    }

    /// How many rooms are placed. Several windows may share one.
    pub fn room_count(&self) -> usize {
        self.world.rooms.len()
    }
}
