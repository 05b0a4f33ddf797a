//! Gets a kind's bake from the cache, or by baking it, on any thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::{Bake, BakeOnGpu, cache};
use crate::gpu::{Gpu, Textures};
use crate::interiors::kind_on_gpu::KindOnGpu;
use crate::interiors::{Interiors, Options, Tiers, shaders};

/// Makes the bakes of some [`Interiors`] while those draw. Hand them to [`Interiors::accept`].
#[derive(Clone)]
pub struct Baker {
    gpu: Arc<Gpu>,
    owner: u64,
    options: Options,
    kinds: Arc<[KindOnGpu]>,
    _textures: Arc<Textures>,
}

/// One kind's bake, on the GPU.
pub struct KindBake {
    pub(super) owner: u64,
    pub(super) kind: usize,
    pub(super) baked: BakeOnGpu,
}

impl KindBake {
    /// The index of its kind.
    pub fn kind(&self) -> usize {
        self.kind
    }
}

/// A bake that has just been made, and what it cost.
#[non_exhaustive]
pub struct FreshBake {
    /// Its data.
    pub bake: Bake,
    /// The wall-clock time of the bake.
    pub seconds: f64,
    /// The memory that its far tiers take on the GPU.
    pub gpu_bytes: u64,
    /// The memory that its surface cache takes there, which only the traced tier reads.
    pub surface_cache_bytes: u64,
}

impl Interiors {
    /// For another thread.
    pub fn baker(&self) -> Baker {
        Baker {
            gpu: self.gpu.clone(),
            owner: self.id,
            options: self.options.clone(),
            kinds: self.kinds.clone(),
            _textures: self.textures.clone(),
        }
    }
}

impl Baker {
    /// The bakes that the cache has, of the kinds whose indices are `wanted`.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn cached(&self, wanted: impl Fn(usize) -> bool + Sync) -> Result<Vec<KindBake>> {
        let kinds = (0..self.kinds.len()).into_par_iter().filter(|&kind| wanted(kind));
        let found: Vec<_> = kinds.filter_map(|kind| Some((kind, self.load(kind)?))).collect();
        found.into_iter().map(|(kind, bake)| self.upload(kind, &bake)).collect()
    }

    /// Bakes one kind whatever the cache holds, and keeps the result there too.
    ///
    /// # Errors
    ///
    /// If there is no such kind, or the device fails.
    pub fn bake(&self, kind: usize) -> Result<(KindBake, FreshBake)> {
        let room = self.kinds.get(kind).with_context(|| format!("there is no kind {kind}"))?;
        self.gpu.compile_ahead(shaders::ALL, |stem| stem.starts_with("bake_"))?;
        let start = Instant::now();
        let bake = super::bake(&self.gpu, room, self.options.bake_size)
            .with_context(|| format!("could not bake the room `{}`", room.source.name))?;
        let seconds = start.elapsed().as_secs_f64();
        if let Some(Err(error)) = self.cache_entry(kind).map(|entry| cache::store(&entry, &bake)) {
            self.options.listener.warn(&format!("{error:#}"));
        }
        let made = self.upload(kind, &bake)?;
        let (gpu_bytes, surface_cache_bytes) =
            (made.baked.allocated_bytes(), made.baked.cache_bytes());
        Ok((made, FreshBake { bake, seconds, gpu_bytes, surface_cache_bytes }))
    }

    /// As [`Interiors::compile`].
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn compile(&self, tiers: Tiers) -> Result<()> {
        self.gpu.compile_ahead(shaders::ALL, |stem| match stem.split('_').next() {
            Some("bake" | "snapshot" | "debug") => false,
            Some("baseline") => matches!(tiers, Tiers::Baseline(_)),
            Some("raster") => tiers == Tiers::Raster,
            _ => true,
        })
    }

    /// `None` if the cache has no sound entry.
    pub(super) fn load(&self, kind: usize) -> Option<Bake> {
        let warn = |error: &_| {
            let name = &self.kinds[kind].source.name;
            self.options.listener.warn(&format!(
                "the cached bake of `{name}` is damaged ({error}), so it is baked again"
            ));
        };
        cache::load(&self.cache_entry(kind)?).inspect_err(warn).ok()?
    }

    fn upload(&self, kind: usize, bake: &Bake) -> Result<KindBake> {
        Ok(KindBake { owner: self.owner, kind, baked: BakeOnGpu::new(&self.gpu, bake)? })
    }

    fn cache_entry(&self, kind: usize) -> Option<PathBuf> {
        let folder = self.options.cache.as_deref()?;
        Some(cache::entry(folder, &self.gpu, &self.kinds[kind].source, self.options.bake_size))
    }
}
