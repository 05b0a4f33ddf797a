//! Baking one room whatever the cache holds, to measure it.

use std::time::Instant;

use anyhow::Result;

use crate::bake::{self, cache};
use crate::event::Listener;
use crate::gpu::Device;
use crate::interiors::RoomKind;
use crate::interiors::layers::Bake;
use crate::render::{BakeOnGpu, Renderer, RendererOptions, RoomOnGpu, Textures};
use crate::scene::Scene;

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
