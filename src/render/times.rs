//! The time that a frame took, pass by pass.

use crate::gpu::PassTime;
use crate::interiors::PASSES;

/// What a frame cost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FrameTimes {
    /// Each pass that ran, in order.
    pub passes: Vec<PassTime>,
    /// Milliseconds of the CPU's own work, without its wait for the GPU.
    pub cpu_ms: f64,
    /// How many cells of the city were drawn as HLOD proxies because their detail was still
    /// loading.
    pub cells_missing: u32,
}

impl FrameTimes {
    /// Milliseconds on the GPU.
    pub fn gpu_ms(&self) -> f64 {
        self.passes.iter().map(|pass| pass.milliseconds).sum()
    }

    /// The part of that which exists because of interiors: classification and the tiers.
    pub fn interior_ms(&self) -> f64 {
        self.passes
            .iter()
            .filter(|pass| PASSES.contains(&pass.name))
            .map(|pass| pass.milliseconds)
            .sum()
    }

    pub(super) fn add(&mut self, more: Self) {
        self.cpu_ms += more.cpu_ms;
        self.cells_missing = self.cells_missing.max(more.cells_missing);
        for pass in more.passes {
            match self.passes.iter_mut().find(|known| known.name == pass.name) {
                Some(known) => known.milliseconds += pass.milliseconds,
                None => self.passes.push(pass),
            }
        }
    }
}
