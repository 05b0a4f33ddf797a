//! The pool: a fixed amount of GPU memory for what only near rooms need. That is a kind's surface
//! cache, its radiosity system, and its finer bake, which has twice the texels along each side.

use std::panic::resume_unwind;
use std::thread::JoinHandle;

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::on_gpu::{BricksOnGpu, CacheOnGpu, ElementsOnGpu};
use super::residency::{Choice, Demand, Thresholds, choose};
use super::{Baked, LARGEST_SIZE, budget_bytes};
use crate::interiors::layout::{GpuBake, SOLVED_FROM};
use crate::interiors::{Interiors, Shading, Tiers};

/// The name under which a [`Listener`](crate::Listener) hears of the finer bakes' progress.
const TASK: &str = "baking near rooms";
/// A room with a finer bake is traced from this many times the usual size on screen.
const FINER_HAND_OVER: f32 = 1.875;
/// A kind gets its finer bake from a pixel per metre for each so many texels across its usual one. A
/// texel is then a quarter of a pixel wide, so the change does not show.
const TEXELS_FOR_EACH_PIXEL_PER_METRE: f32 = 20.0;
/// Of the size at which a room is wholly traced, the share from which its cache is wanted. The
/// cross-fade starts at a half.
const CACHE_FROM: f32 = 0.4;
/// The pixels per metre from which a kind wants its radiosity system, a little before that shows.
const ELEMENTS_FROM: f32 = 0.8 * SOLVED_FROM;
/// Tiers that need every cache or system keep them through so many frames that wait for nothing. Views that take
/// turns, as in a split screen, would otherwise evict and upload them in each frame.
const FRAMES_KEPT: u32 = 4;

/// How long [`Interiors::stream`] may take over the finer bakes. Another thread makes the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Patience {
    /// It waits for none.
    None,
    /// It waits for those that the bake cache has.
    ForCached,
    /// It waits for all, so that pictures do not depend on timing.
    ForAll,
}

/// What one kind has in the pool.
#[derive(Default)]
struct Slot {
    cache: Option<CacheOnGpu>,
    elements: Option<ElementsOnGpu>,
    finer: Option<BricksOnGpu>,
    /// The memory that the finer bake took when it was last there.
    finer_bytes: u64,
    /// If not, the finer bake stays only until its memory is needed.
    shows_finer: bool,
}

impl Slot {
    fn bytes(&self) -> u64 {
        self.cache.as_ref().map_or(0, CacheOnGpu::bytes)
            + self.elements.as_ref().map_or(0, ElementsOnGpu::bytes)
            + self.finer.as_ref().map_or(0, BricksOnGpu::allocated_bytes)
    }
}

pub struct Pool {
    slots: Vec<Slot>,
    /// The kind whose finer bake another thread is making.
    job: Option<(usize, JoinHandle<Result<BricksOnGpu>>)>,
    /// For how many more frames every cache is kept, and every radiosity system.
    keeps_caches: u32,
    keeps_elements: u32,
}

impl Pool {
    pub fn new(kinds: usize) -> Self {
        Self {
            slots: (0..kinds).map(|_| Slot::default()).collect(),
            job: None,
            keeps_caches: 0,
            keeps_elements: 0,
        }
    }

    fn bytes(&self) -> u64 {
        self.slots.iter().map(Slot::bytes).sum()
    }

    /// A kind's record with what it has in the pool.
    pub(super) fn completed(&self, kind: usize, mut record: GpuBake) -> GpuBake {
        let Slot { cache, elements, finer, shows_finer, .. } = &self.slots[kind];
        record.traced_scale = if cache.is_some() { 1.0 } else { 0.0 };
        record.cache = cache.as_ref().map(|cache| cache.record).unwrap_or_default();
        record.radiosity = elements.as_ref().map(|it| it.record).unwrap_or_default();
        if let Some(finer) = finer.as_ref().filter(|_| *shows_finer) {
            record = finer.put_in(record);
            record.traced_scale /= FINER_HAND_OVER;
        }
        record
    }

    fn keep_finer(&mut self, kind: usize, finer: BricksOnGpu) {
        let slot = &mut self.slots[kind];
        (slot.finer_bytes, slot.finer) = (finer.allocated_bytes(), Some(finer));
    }

    /// Takes what the other thread has made, if it has ended or if this `waits`.
    fn collect(&mut self, waits: bool) -> Result<()> {
        if let Some((kind, thread)) = self.job.take_if(|(_, it)| waits || it.is_finished()) {
            self.keep_finer(kind, thread.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok(())
    }

    /// Frees what was not chosen, from the kind that is smallest on screen, until there is room for
    /// what was. Returns whether anything went that shaders may read.
    fn evict(&mut self, demands: &[Demand], choices: &[Choice], budget: u64) -> bool {
        let lacking = |((slot, demand), choice): ((&Slot, &Demand), &Choice)| {
            u64::from(choice.cache && slot.cache.is_none()) * demand.cache_bytes
                + u64::from(choice.elements && slot.elements.is_none()) * demand.elements_bytes
                + u64::from(choice.finer && slot.finer.is_none()) * demand.finer_bytes
        };
        let mut total =
            self.bytes() + self.slots.iter().zip(demands).zip(choices).map(lacking).sum::<u64>();
        let mut kinds = Vec::from_iter(0..demands.len());
        kinds.sort_by(|&a, &b| demands[a].size.total_cmp(&demands[b].size));
        let mut has_changed = false;
        for kind in kinds {
            let (slot, choice) = (&mut self.slots[kind], choices[kind]);
            if total > budget {
                total -= slot.bytes();
                has_changed |= slot.finer.take_if(|_| !choice.finer).is_some() && slot.shows_finer;
                has_changed |= slot.cache.take_if(|_| !choice.cache).is_some();
                has_changed |= slot.elements.take_if(|_| !choice.elements).is_some();
                total += slot.bytes();
            }
        }
        has_changed
    }
}

impl Drop for Pool {
    /// The thread holds the device, which must close before the program ends.
    fn drop(&mut self) {
        self.job.take().map(|(_, thread)| thread.join());
    }
}

impl Interiors {
    /// Fills the pool for the frames that follow, the kinds that are largest on screen first. `sizes`
    /// has each kind's greatest pixels per metre, as [`View::kind_sizes`](crate::interiors::View::kind_sizes)
    /// gives them, and infinity for that of the room that the eye is in.
    ///
    /// A room whose surface cache does not fit stays in the parallax tier. [`Tiers::Traced`] and
    /// [`Tiers::Raster`] get every cache, whatever the pool's size. Only [`Tiers::Hybrid`] goes without
    /// a radiosity system that does not fit. It may submit work.
    ///
    /// # Errors
    ///
    /// If `sizes` does not have one for each kind, or the device fails.
    pub fn stream(&mut self, sizes: &[f32], shading: &Shading, patience: Patience) -> Result<()> {
        let count = self.kinds.len();
        ensure!(sizes.len() == count, "there are {count} kinds, and {} sizes", sizes.len());
        let budget = self.options.pool_bytes.unwrap_or(u64::MAX);
        let thresholds = self.thresholds(shading);
        self.pool.collect(patience == Patience::ForAll)?;
        let kept = |frames: u32, needs_all: bool| match (needs_all, patience) {
            (true, _) => FRAMES_KEPT,
            (_, Patience::None) => frames.saturating_sub(1),
            _ => 0,
        };
        let Pool { keeps_caches, keeps_elements, .. } = &mut self.pool;
        *keeps_caches = kept(*keeps_caches, matches!(shading.tiers, Tiers::Traced | Tiers::Raster));
        *keeps_elements =
            kept(*keeps_elements, shading.tiers != Tiers::Hybrid && shading.has_radiosity());
        let mut demands = self.demands(sizes);
        let mut choices = choose(&demands, thresholds, budget);
        // A finer bake's memory is known only once it is made, so the choice may change.
        let mut has_changed = self.pool.evict(&demands, &choices, budget);
        while self.make_finer_bakes(&choices, patience)? {
            demands = self.demands(sizes);
            choices = choose(&demands, thresholds, budget);
            has_changed |= self.pool.evict(&demands, &choices, budget);
        }
        for (kind, choice) in choices.iter().enumerate() {
            if choice.cache && self.pool.slots[kind].cache.is_none() && self.bakes[kind].is_some() {
                self.pool.slots[kind].cache = self.upload_cache(kind)?;
                has_changed = true;
            }
            if choice.elements && self.pool.slots[kind].elements.is_none() {
                self.pool.slots[kind].elements = self.upload_elements(kind)?;
                has_changed |= self.pool.slots[kind].elements.is_some();
            }
            let slot = &mut self.pool.slots[kind];
            let shows_finer = choice.finer && slot.finer.is_some();
            has_changed |= std::mem::replace(&mut slot.shows_finer, shows_finer) != shows_finer;
        }
        if has_changed { self.publish_bakes() } else { Ok(()) }
    }

    /// Whether a picture in these tiers can depend on the sizes that [`Self::stream`] is given.
    pub fn needs_sizes(&self, tiers: Tiers) -> bool {
        let all = self.bakes.iter().flatten().map(|it| it.cache_bytes() + it.elements_bytes());
        let fits = self.options.pool_bytes.is_none_or(|budget| all.sum::<u64>() <= budget);
        tiers == Tiers::Hybrid && (self.has_finer_bakes() || !fits)
    }

    /// The GPU memory of all the surface caches that are in the pool, which only the traced tier reads.
    pub fn surface_cache_bytes(&self) -> u64 {
        self.pool.slots.iter().flat_map(|slot| &slot.cache).map(CacheOnGpu::bytes).sum()
    }

    /// The GPU memory of those, the radiosity systems and the finer bakes.
    pub fn pool_bytes(&self) -> u64 {
        self.pool.bytes()
    }

    /// Gives a kind that has just got its bake a place for its surface cache and its radiosity system,
    /// if those are free. A ray goes on from one bay of a floor into the next, so a bay always has a cache.
    pub(super) fn admit(&mut self, kind: usize) -> Result<()> {
        self.pool.slots[kind] = Slot::default();
        let fits = |this: &Self, bytes: fn(&Baked) -> u64| {
            let needed = this.pool.bytes() + this.bakes[kind].as_ref().map_or(0, bytes);
            this.options.pool_bytes.is_none_or(|budget| needed <= budget)
        };
        if fits(self, Baked::cache_bytes) || self.kinds[kind].source.is_open_plan {
            self.pool.slots[kind].cache = self.upload_cache(kind)?;
        }
        if fits(self, Baked::elements_bytes) {
            self.pool.slots[kind].elements = self.upload_elements(kind)?;
        }
        Ok(())
    }

    /// Whether a kind has a bake, and not its surface cache.
    pub(super) fn lacks_a_cache(&self) -> bool {
        self.bakes
            .iter()
            .zip(&self.pool.slots)
            .any(|(baked, it)| baked.is_some() && it.cache.is_none())
    }

    fn upload_cache(&self, kind: usize) -> Result<Option<CacheOnGpu>> {
        let upload = |it: &Baked| CacheOnGpu::new(&self.gpu, &it.light.cache);
        self.bakes[kind].as_ref().map(upload).transpose()
    }

    fn upload_elements(&self, kind: usize) -> Result<Option<ElementsOnGpu>> {
        let baked = self.bakes[kind].as_ref().filter(|it| it.elements_bytes() > 0);
        baked.map(|it| ElementsOnGpu::new(&self.gpu, &it.light.elements)).transpose()
    }

    /// A kind's usual record with a surface cache, and that cache if it had to be uploaded for it.
    pub(super) fn lit_record(&self, kind: usize) -> Result<(GpuBake, Option<CacheOnGpu>)> {
        let baked = self.bakes.get(kind).and_then(Option::as_ref);
        let record = baked.with_context(|| format!("kind {kind} has no bake"))?.on_gpu.record;
        let pooled = self.pool.slots[kind].cache.as_ref();
        let own = if pooled.is_none() { self.upload_cache(kind)? } else { None };
        let cache = pooled.or(own.as_ref()).map(|cache| cache.record).unwrap_or_default();
        Ok((GpuBake { cache, ..record }, own))
    }

    fn has_finer_bakes(&self) -> bool {
        self.options.finer_bakes && self.options.bake_size < LARGEST_SIZE && self.is_baked()
    }

    fn thresholds(&self, shading: &Shading) -> Thresholds {
        let finer = self.options.bake_size as f32 / TEXELS_FOR_EACH_PIXEL_PER_METRE;
        let is_hybrid = shading.tiers == Tiers::Hybrid;
        let cache = if is_hybrid { CACHE_FROM * shading.traced_above } else { f32::INFINITY };
        let finer = (is_hybrid && self.has_finer_bakes()).then_some(finer);
        let elements = (is_hybrid && shading.has_radiosity()).then_some(ELEMENTS_FROM);
        Thresholds { cache, cache_beside_finer: FINER_HAND_OVER * cache, elements, finer }
    }

    fn demands(&self, sizes: &[f32]) -> Vec<Demand> {
        let planned = budget_bytes(2 * self.options.bake_size) as u64;
        let has_sizes = self.needs_sizes(Tiers::Hybrid);
        let [all_caches, all_elements] = [self.pool.keeps_caches, self.pool.keeps_elements]
            .map(|frames| frames > 0 || !has_sizes);
        let demand = |(kind, &size): (usize, &f32)| Demand {
            size,
            pins_cache: all_caches || size == f32::INFINITY || self.kinds[kind].source.is_open_plan,
            pins_elements: all_elements || size == f32::INFINITY,
            elements_bytes: self.bakes[kind].as_ref().map_or(0, Baked::elements_bytes),
            cache_bytes: self.bakes[kind].as_ref().map_or(0, Baked::cache_bytes),
            finer_bytes: self.pool.slots[kind].finer_bytes.max(planned),
            has_finer: self.pool.slots[kind].finer.is_some(),
        };
        sizes.iter().enumerate().map(demand).collect()
    }

    /// Returns whether it has added any to the pool.
    fn make_finer_bakes(&mut self, choices: &[Choice], patience: Patience) -> Result<bool> {
        let in_hand = self.pool.job.as_ref().map(|(kind, _)| *kind);
        let lacks = |&kind: &usize| {
            choices[kind].finer && self.pool.slots[kind].finer.is_none() && in_hand != Some(kind)
        };
        let mut missing = Vec::from_iter((0..choices.len()).filter(lacks));
        missing.sort_by_key(|&kind| choices[kind].rank);
        let Some(&first) = missing.first() else { return Ok(false) };
        let baker = self.baker();
        if patience != Patience::None {
            let load = |&kind: &usize| Some((kind, baker.load_finer(kind)?));
            let cached: Vec<_> = missing.par_iter().filter_map(load).collect();
            for (kind, bake) in &cached {
                self.pool.keep_finer(*kind, BricksOnGpu::new(&self.gpu, bake)?);
            }
            if !cached.is_empty() {
                return Ok(true);
            }
        }
        let light = |kind: usize| self.bakes[kind].as_ref().map(|baked| baked.light.clone());
        let lights: Option<Vec<_>> = missing.iter().map(|&kind| light(kind)).collect();
        let lights = lights.context("a finer bake needs the usual one")?;
        if patience == Patience::ForAll {
            for (done, (&kind, light)) in missing.iter().zip(&lights).enumerate() {
                self.options.listener.progress(TASK, done, missing.len());
                self.pool.keep_finer(kind, baker.finer(kind, light)?);
            }
            self.options.listener.progress(TASK, missing.len(), missing.len());
        } else if in_hand.is_none() {
            let thread = std::thread::spawn(move || baker.finer(first, &lights[0]));
            self.pool.job = Some((first, thread));
        }
        Ok(patience == Patience::ForAll)
    }
}
