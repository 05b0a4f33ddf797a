//! The bake queue: gives every kind the bakes that the tiers need, and tells the shaders of them.

use anyhow::{Context, Result, ensure};

use super::{Bake, BakeOnGpu, Baked, FreshBake, KindBake, Simplify, baselines, raster};
use crate::gpu::Buffer;
use crate::interiors::kind_on_gpu::KindOnGpu;
use crate::interiors::{Interiors, Tiers};

/// The name under which a [`Listener`](crate::Listener) hears of the bakes' progress.
pub const TASK: &str = "baking rooms";

impl Interiors {
    /// Gives every kind that has no bake one, from the cache or by baking it. It asks `goes_on`
    /// before each room that it has to bake. Other threads may use the device meanwhile.
    ///
    /// # Errors
    ///
    /// If `goes_on` says no, or the device fails. The bakes made so far are kept.
    pub fn bake(&mut self, mut goes_on: impl FnMut() -> bool) -> Result<()> {
        if self.is_baked() {
            return Ok(());
        }
        let cached = self.baker().cached(|kind| self.bakes[kind].is_none())?;
        self.keep(cached)?;
        let (listener, count) = (self.options.listener.clone(), self.kinds.len());
        let missing = Vec::from_iter((0..count).filter(|&kind| self.bakes[kind].is_none()));
        for &kind in &missing {
            ensure!(goes_on(), "the bake was called off");
            listener.progress(TASK, kind, count);
            self.bake_afresh(kind)?;
        }
        if !missing.is_empty() {
            listener.progress(TASK, count, count);
        }
        self.publish_bakes()
    }

    /// Takes up some of a [`Baker`](super::Baker)'s bakes, or none. From then on frames can be
    /// recorded, in which rooms that still have no bake are dark. [`Tiers::Raster`],
    /// [`Tiers::Baseline`] and an eye inside a room must wait for [`Self::is_baked`].
    ///
    /// # Errors
    ///
    /// If a bake was made for other interiors, or the device fails.
    pub fn accept(&mut self, bakes: Vec<KindBake>) -> Result<()> {
        if self.blank_bake.is_none() {
            self.blank_bake = Some(BakeOnGpu::blank(&self.gpu)?);
        }
        self.keep(bakes)
    }

    /// Whether every kind has its bake.
    pub fn is_baked(&self) -> bool {
        self.bake_table.is_some() && self.bakes.iter().all(Option::is_some)
    }

    fn keep(&mut self, bakes: Vec<KindBake>) -> Result<()> {
        let is_own = |made: &KindBake| made.owner == self.id;
        ensure!(bakes.iter().all(is_own), "the bake was made for other interiors");
        // The table may point into a bake that is replaced.
        self.bake_table = None;
        for KindBake { kind, baked, .. } in bakes {
            self.bakes[kind] = Some(baked);
            self.admit(kind)?;
        }
        // Windows are lit by what their rays find in other rooms.
        self.tables.generation += 1;
        self.publish_bakes()
    }

    /// Bakes one kind whatever the cache holds, and keeps the result there too.
    ///
    /// # Errors
    ///
    /// If there is no such kind, or the device fails.
    pub fn bake_afresh(&mut self, kind: usize) -> Result<FreshBake> {
        let (made, fresh) = self.baker().bake(kind)?;
        self.keep(vec![made])?;
        Ok(fresh)
    }

    /// A kind's bake on the CPU, from the cache or by baking it.
    pub(in crate::interiors) fn bake_data(&mut self, kind: usize) -> Result<Bake> {
        self.baker().load(kind).map_or_else(|| Ok(self.bake_afresh(kind)?.bake), Ok)
    }

    /// Adds what [`Tiers::Baseline`] reads to every bake. That is quick, and is not cached.
    ///
    /// # Errors
    ///
    /// If the device fails.
    pub fn bake_baselines(&mut self) -> Result<()> {
        const TASK: &str = "baking baselines";
        self.bake(|| true)?;
        if self.all_have(BakeOnGpu::has_baseline) {
            return Ok(());
        }
        self.bake_table = None;
        let (listener, count) = (&self.options.listener, self.kinds.len());
        let side = self.options.baseline_size.unwrap_or(self.options.bake_size);
        for (kind, room) in self.kinds.iter().enumerate() {
            listener.progress(TASK, kind, count);
            let (lit, _cache) = self.lit_record(kind)?;
            let baseline = baselines::bake(&self.gpu, room, lit, side).with_context(|| {
                format!("could not bake the baselines of the room `{}`", room.source.name)
            })?;
            if let Some(baked) = &mut self.bakes[kind] {
                baked.on_gpu.set_baseline(baseline);
            }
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
        if self.all_have(BakeOnGpu::has_raster) {
            return Ok(());
        }
        self.bake_table = None;
        let (listener, count) = (&self.options.listener, self.kinds.len());
        for (index, (baked, room)) in self.bakes.iter_mut().flatten().zip(&*self.kinds).enumerate()
        {
            listener.progress(TASK, index, count);
            let made = raster::bake(&self.gpu, room, 2 * self.options.bake_size, simplify);
            baked.on_gpu.set_raster(made.with_context(|| {
                format!("could not make the LODs of the room `{}`", room.source.name)
            })?);
        }
        listener.progress(TASK, count, count);
        self.publish_bakes()
    }

    fn all_have(&self, has: fn(&BakeOnGpu) -> bool) -> bool {
        self.is_baked() && self.bakes.iter().flatten().all(|baked| has(&baked.on_gpu))
    }

    /// The method that must be called before these tiers can run, if one must.
    pub(in crate::interiors) fn missing_bake(
        &self,
        tiers: Tiers,
        is_inside: bool,
    ) -> Option<&'static str> {
        match tiers {
            Tiers::Baseline(_) if !self.all_have(BakeOnGpu::has_baseline) => Some("bake_baselines"),
            Tiers::Raster if !self.all_have(BakeOnGpu::has_raster) => Some("bake_raster"),
            Tiers::Traced | Tiers::Raster if self.lacks_a_cache() => Some("stream"),
            _ => (self.bake_table.is_none() || (is_inside && !self.is_baked())).then_some("bake"),
        }
    }

    /// Makes the table that shaders read, if every kind has its bake or may do with a blank one.
    pub(super) fn publish_bakes(&mut self) -> Result<()> {
        let all = || self.kinds.iter().zip(&self.bakes);
        // A ray goes on from one bay of a floor into the next, so all are shown or none.
        let lacks_bay = all().any(|(kind, baked)| kind.source.is_open_plan && baked.is_none());
        let record = |(index, (kind, baked)): (usize, (&KindOnGpu, &Option<Baked>))| match baked {
            Some(baked) if !(kind.source.is_open_plan && lacks_bay) => {
                Some(self.pool.completed(index, baked.on_gpu.record))
            }
            _ => {
                let mut record = self.blank_bake.as_ref()?.record;
                record.far.size = kind.record.size;
                Some(record)
            }
        };
        let records: Option<Vec<_>> = all().enumerate().map(record).collect();
        self.bake_table = records.map(|records| Buffer::with(&self.gpu, &records)).transpose()?;
        self.gpu.flush_uploads()
    }
}
