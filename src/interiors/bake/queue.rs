//! The bake queue: gets each kind's bake from the cache, or else by baking it.

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::{Bake, BakeOnGpu, Simplify, baselines, cache, raster};
use crate::gpu::Buffer;
use crate::interiors::{Interiors, Tiers, shaders};

/// The name under which a [`Listener`](crate::Listener) hears of the bakes' progress.
pub const TASK: &str = "baking rooms";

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
    /// Gives every kind that has no bake one, from the cache or by baking it. It asks `goes_on`
    /// before each room that it has to bake. Other threads may use the device meanwhile.
    ///
    /// # Errors
    ///
    /// If `goes_on` says no, or the device fails. The bakes made so far are kept.
    pub fn bake(&mut self, mut goes_on: impl FnMut() -> bool) -> Result<()> {
        if self.bake_table.is_some() {
            return Ok(());
        }
        let wanted =
            (0..self.kinds.len()).into_par_iter().filter(|&kind| self.bakes[kind].is_none());
        let load = |kind| (kind, self.cache_entry(kind).as_deref().map_or(Ok(None), cache::load));
        let stored: Vec<_> = wanted.map(load).collect();
        let (listener, count, mut has_baked) =
            (self.options.listener.clone(), self.kinds.len(), false);
        for (kind, found) in stored {
            let name = &self.kinds[kind].source.name;
            if let Err(error) = &found {
                listener.warn(&format!(
                    "the cached bake of `{name}` is damaged ({error}), so it is baked again"
                ));
            }
            if let Ok(Some(bake)) = found {
                self.bakes[kind] = Some(BakeOnGpu::new(&self.gpu, &bake)?);
            } else {
                ensure!(goes_on(), "the bake was called off");
                listener.progress(TASK, kind, count);
                self.gpu.compile_ahead(shaders::ALL, |stem| stem.starts_with("bake_"))?;
                self.bake_afresh(kind)?;
                has_baked = true;
            }
        }
        if has_baked {
            listener.progress(TASK, count, count);
        }
        self.publish_bakes()
    }

    /// Bakes one kind whatever the cache holds, and keeps the result there too.
    ///
    /// # Errors
    ///
    /// If there is no such kind, or the device fails.
    pub fn bake_afresh(&mut self, kind: usize) -> Result<FreshBake> {
        let room = self.kinds.get(kind).with_context(|| format!("there is no kind {kind}"))?;
        let start = Instant::now();
        let bake = super::bake(&self.gpu, room, self.options.bake_size)
            .with_context(|| format!("could not bake the room `{}`", room.source.name))?;
        let seconds = start.elapsed().as_secs_f64();
        if let Some(Err(error)) = self.cache_entry(kind).map(|entry| cache::store(&entry, &bake)) {
            self.options.listener.warn(&format!("{error:#}"));
        }
        let baked = BakeOnGpu::new(&self.gpu, &bake)?;
        // The table points into the bake that is replaced.
        self.bake_table = None;
        let (gpu_bytes, surface_cache_bytes) = (baked.allocated_bytes(), baked.cache_bytes());
        self.bakes[kind] = Some(baked);
        self.publish_bakes()?;
        Ok(FreshBake { bake, seconds, gpu_bytes, surface_cache_bytes })
    }

    /// A kind's bake on the CPU, from the cache or by baking it.
    pub(in crate::interiors) fn bake_data(&mut self, kind: usize) -> Result<Bake> {
        match self.cache_entry(kind).as_deref().map(cache::load) {
            Some(Ok(Some(bake))) => Ok(bake),
            _ => Ok(self.bake_afresh(kind)?.bake),
        }
    }

    /// Adds what [`Tiers::Baseline`] reads to every bake. That is quick, and is not cached.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn bake_baselines(&mut self) -> Result<()> {
        const TASK: &str = "baking baselines";
        self.bake(|| true)?;
        if self.bakes.iter().flatten().all(BakeOnGpu::has_baseline) {
            return Ok(());
        }
        self.bake_table = None;
        let (listener, count) = (&self.options.listener, self.kinds.len());
        let side = self.options.baseline_size.unwrap_or(self.options.bake_size);
        for (index, (baked, room)) in self.bakes.iter_mut().flatten().zip(&self.kinds).enumerate() {
            listener.progress(TASK, index, count);
            let baseline = baselines::bake(&self.gpu, room, baked, side).with_context(|| {
                format!("could not bake the baselines of the room `{}`", room.source.name)
            })?;
            baked.set_baseline(baseline);
        }
        listener.progress(TASK, count, count);
        self.publish_bakes()
    }

    /// Adds the LODs and shadow maps that [`Tiers::Raster`] reads to every bake. They are not cached.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn bake_raster(&mut self, simplify: Simplify) -> Result<()> {
        const TASK: &str = "making LODs";
        self.bake(|| true)?;
        if self.bakes.iter().flatten().all(BakeOnGpu::has_raster) {
            return Ok(());
        }
        self.bake_table = None;
        let (listener, count) = (&self.options.listener, self.kinds.len());
        for (index, (baked, room)) in self.bakes.iter_mut().flatten().zip(&self.kinds).enumerate() {
            listener.progress(TASK, index, count);
            let made = raster::bake(&self.gpu, room, 2 * self.options.bake_size, simplify);
            baked.set_raster(made.with_context(|| {
                format!("could not make the LODs of the room `{}`", room.source.name)
            })?);
        }
        listener.progress(TASK, count, count);
        self.publish_bakes()
    }

    /// The GPU memory of all the kinds' surface caches, which only the traced tier reads.
    pub fn surface_cache_bytes(&self) -> u64 {
        self.bakes.iter().flatten().map(BakeOnGpu::cache_bytes).sum()
    }

    /// The method that must be called before these tiers can run, if one must.
    pub(in crate::interiors) fn missing_bake(&self, tiers: Tiers) -> Option<&'static str> {
        let lacks = |has: fn(&BakeOnGpu) -> bool| {
            self.bake_table.is_none() || !self.bakes.iter().flatten().all(has)
        };
        match tiers {
            Tiers::Baseline(_) if lacks(BakeOnGpu::has_baseline) => Some("bake_baselines"),
            Tiers::Raster if lacks(BakeOnGpu::has_raster) => Some("bake_raster"),
            _ => self.bake_table.is_none().then_some("bake"),
        }
    }

    fn cache_entry(&self, kind: usize) -> Option<PathBuf> {
        let folder = self.options.cache.as_deref()?;
        Some(cache::entry(folder, &self.gpu, &self.kinds[kind].source, self.options.bake_size))
    }

    /// Makes the table that shaders read, if every kind has its bake.
    fn publish_bakes(&mut self) -> Result<()> {
        let records: Option<Vec<_>> =
            self.bakes.iter().map(|baked| Some(baked.as_ref()?.record)).collect();
        self.bake_table = records.map(|records| Buffer::with(&self.gpu, &records)).transpose()?;
        self.gpu.flush_uploads()
    }
}
