//! Gets a kind's bake from the cache, or by baking it, on any thread.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result};
use rayon::prelude::*;

use super::on_gpu::BricksOnGpu;
use super::{Bake, BakeOnGpu, BakeShape, Elements, Irradiance, SurfaceCache, cache};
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
    pub(super) baked: Baked,
}

/// What a kind always keeps of its bake.
pub struct Baked {
    pub on_gpu: BakeOnGpu,
    pub(super) light: Arc<Light>,
}

impl Baked {
    /// The GPU memory that its surface cache takes in the pool.
    pub(super) fn cache_bytes(&self) -> u64 {
        self.light.cache.bytes()
    }

    /// The same for its radiosity system.
    pub(super) fn elements_bytes(&self) -> u64 {
        self.light.elements.bytes()
    }
}

/// A bake's light on the CPU, from which the pool is filled.
pub(super) struct Light {
    pub shape: BakeShape,
    pub irradiance: Irradiance,
    pub cache: SurfaceCache,
    pub elements: Elements,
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
        kinds.filter_map(|kind| Some(self.upload(kind, &self.load(kind)?))).collect()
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
        self.store(kind, false, &bake);
        let made = self.upload(kind, &bake)?;
        let (gpu_bytes, surface_cache_bytes) =
            (made.baked.on_gpu.allocated_bytes(), made.baked.cache_bytes());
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

    /// A kind's finer bake, from the cache or by baking it.
    pub(super) fn finer(&self, kind: usize, light: &Light) -> Result<BricksOnGpu> {
        let room = &self.kinds[kind];
        let bake_afresh = || {
            self.gpu.compile_ahead(shaders::ALL, |stem| stem.starts_with("bake_"))?;
            super::finer_bake(&self.gpu, room, self.options.bake_size, light)
                .with_context(|| format!("could not bake the room `{}`", room.source.name))
                .inspect(|bake| self.store(kind, true, bake))
        };
        BricksOnGpu::new(&self.gpu, &self.load_finer(kind).map_or_else(bake_afresh, Ok)?)
    }

    /// `None` if the cache has no sound entry.
    pub(super) fn load(&self, kind: usize) -> Option<Bake> {
        self.read(kind, false)
    }

    pub(super) fn load_finer(&self, kind: usize) -> Option<Bake> {
        self.read(kind, true)
    }

    fn read(&self, kind: usize, is_finer: bool) -> Option<Bake> {
        let warn = |error: &_| {
            let name = &self.kinds[kind].source.name;
            self.options.listener.warn(&format!(
                "the cached bake of `{name}` is damaged ({error}), so it is baked again"
            ));
        };
        cache::load(&self.cache_entry(kind, is_finer)?).inspect_err(warn).ok()?
    }

    fn store(&self, kind: usize, is_finer: bool, bake: &Bake) {
        let entry = self.cache_entry(kind, is_finer);
        if let Some(Err(error)) = entry.map(|entry| cache::store(&entry, bake)) {
            self.options.listener.warn(&format!("{error:#}"));
        }
    }

    fn upload(&self, kind: usize, bake: &Bake) -> Result<KindBake> {
        let (irradiance, cache) = (bake.irradiance.clone(), bake.cache.clone());
        let elements = bake.elements.clone();
        let baked = Baked {
            on_gpu: BakeOnGpu::new(&self.gpu, bake)?,
            light: Arc::new(Light { shape: bake.shape, irradiance, cache, elements }),
        };
        Ok(KindBake { owner: self.owner, kind, baked })
    }

    fn cache_entry(&self, kind: usize, is_finer: bool) -> Option<PathBuf> {
        let (folder, source) = (self.options.cache.as_deref()?, &self.kinds[kind].source);
        Some(cache::entry(folder, &self.gpu, source, self.options.bake_size, is_finer))
    }
}
