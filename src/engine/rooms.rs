//! The kinds of room in a scene, each to be baked on its own.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::device::Device;
use super::event::Listener;
use super::load::{load_rooms, read_scene_file};
use super::renderer::{Renderer, RendererOptions};
use crate::bake::{self, cache};
use crate::interior::layers::Bake;
use crate::render::{BakeOnGpu, RoomOnGpu, Textures};
use crate::scene::room::RoomKind;
use crate::scene::{Scene, names};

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
}

impl Rooms {
    /// Takes what [`Scene::load`] takes.
    ///
    /// # Errors
    ///
    /// As [`Scene::load`], or if the scene has no rooms.
    pub fn load(source: &str, seed: Option<u64>) -> Result<Self> {
        let mut file = read_scene_file(source)?;
        file.seed = seed.unwrap_or(file.seed);
        let (scene, kinds) = load_rooms(&file)?;
        anyhow::ensure!(
            !kinds.is_empty(),
            "{source}: it has no rooms, and no panes to put any behind"
        );
        Ok(Self { kinds, warnings: scene.warnings })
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
}

/// A room that has just been baked, whatever the cache held, and what that cost.
pub(crate) struct FreshBake {
    pub bake: Bake,
    pub seconds: f64,
    pub room: RoomOnGpu,
    pub baked: BakeOnGpu,
    /// GPU memory: of the triangles, their textures and their structure, and of the bake.
    pub room_bytes: u64,
    pub baked_bytes: u64,
    _textures: Textures,
}

impl FreshBake {
    /// It also goes into the cache.
    pub fn new(device: &Device, kind: &RoomKind, options: &RendererOptions) -> Result<Self> {
        let (gpu, side) = (&device.gpu, options.bake_size);
        let mut textures = Textures::new(gpu);
        let (room, room_bytes) = with_bytes(device, || RoomOnGpu::new(gpu, &mut textures, kind))?;
        let start = Instant::now();
        let bake = bake::bake(gpu, kind, &room, side)?;
        let seconds = start.elapsed().as_secs_f64();
        if let Some(folder) = &options.cache
            && let Err(error) = cache::store(&cache::entry(folder, gpu, kind, side), &bake)
        {
            options.listener.warn(&format!("{error:#}"));
        }
        let (baked, baked_bytes) = with_bytes(device, || BakeOnGpu::new(gpu, &bake))?;
        Ok(Self { bake, seconds, room, baked, room_bytes, baked_bytes, _textures: textures })
    }

    /// A renderer of the room on the stand, with this bake.
    pub fn onto_stand(self, device: &Device, stand: &Scene, bake_size: u32) -> Result<Renderer> {
        let options = RendererOptions { bake_size, cache: None, listener: Listener::default() };
        let mut renderer = Renderer::new(device, stand, options)?;
        renderer.use_bakes(vec![self.baked])?;
        Ok(renderer)
    }
}

/// What `make` returns, and the GPU memory that it holds.
fn with_bytes<T>(device: &Device, make: impl FnOnce() -> Result<T>) -> Result<(T, u64)> {
    let before = device.allocated_bytes();
    let made = make()?;
    Ok((made, device.allocated_bytes().saturating_sub(before)))
}
