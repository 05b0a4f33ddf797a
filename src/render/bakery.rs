//! Getting each room's bake: from the cache, or by baking it.

use std::sync::Arc;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::renderer::RendererOptions;
use crate::bake::{baselines, cache};
use crate::gpu::Gpu;
use crate::interiors::RoomKind;
use crate::interiors::layers::Bake;
use crate::render::{BakeOnGpu, RoomOnGpu, WorldOnGpu};

/// One for each kind of room in the world, in order. `bake` makes those that the cache lacks.
pub fn bakes_for(
    gpu: &Arc<Gpu>,
    world: &WorldOnGpu,
    options: &RendererOptions,
    mut bake: impl FnMut(&RoomKind, &RoomOnGpu) -> Result<Bake>,
) -> Result<Vec<BakeOnGpu>> {
    let kinds = &world.source.room_kinds;
    let (folder, side) = (options.cache.as_deref(), options.bake_size);
    let stored: Vec<_> = (kinds.par_iter())
        .map(|kind| {
            let entry = folder.map(|folder| cache::entry(folder, gpu, kind, side));
            let found = entry.as_deref().map_or(Ok(None), cache::load);
            (entry, found)
        })
        .collect();
    let mut bakes = Vec::new();
    let mut has_baked = false;
    for ((kind, room), (entry, found)) in kinds.iter().zip(&world.kinds).zip(stored) {
        let baked = match unless_damaged(found, &kind.name, options) {
            Some(found) => found,
            None => {
                has_baked = true;
                options.listener.progress(TASK, bakes.len(), kinds.len());
                let fresh = bake(kind, room)
                    .with_context(|| format!("could not bake the room `{}`", kind.name))?;
                if let Some(Err(error)) = entry.as_deref().map(|entry| cache::store(entry, &fresh))
                {
                    options.listener.warn(&format!("{error:#}"));
                }
                fresh
            }
        };
        bakes.push(BakeOnGpu::new(gpu, &baked)?);
    }
    if has_baked {
        options.listener.progress(TASK, kinds.len(), kinds.len());
    }
    Ok(bakes)
}

/// Gives the world's bakes what the baselines read, unless they have it. That is quick, and is not cached.
pub fn add_baselines(
    gpu: &Arc<Gpu>,
    world: &mut WorldOnGpu,
    options: &RendererOptions,
) -> Result<()> {
    const TASK: &str = "baking baselines";
    if world.bakes().iter().all(BakeOnGpu::has_baseline) {
        return Ok(());
    }
    let (mut bakes, kinds) = (world.take_bakes(), &world.source.room_kinds);
    for (index, ((baked, kind), room)) in bakes.iter_mut().zip(kinds).zip(&world.kinds).enumerate()
    {
        options.listener.progress(TASK, index, kinds.len());
        let baseline = baselines::bake(gpu, kind, room, baked, options.bake_size)
            .with_context(|| format!("could not bake the baselines of the room `{}`", kind.name))?;
        baked.set_baseline(baseline);
    }
    options.listener.progress(TASK, kinds.len(), kinds.len());
    world.set_bakes(gpu, bakes)
}

pub const TASK: &str = "baking rooms";

fn unless_damaged(
    found: Result<Option<Bake>>,
    name: &str,
    options: &RendererOptions,
) -> Option<Bake> {
    found.unwrap_or_else(|error| {
        options.listener.warn(&format!(
            "the cached bake of `{name}` is damaged ({error}), so it is baked again"
        ));
        None
    })
}
