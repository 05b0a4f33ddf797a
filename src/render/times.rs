//! The time that a frame took, pass by pass.

use crate::gpu::PassTime;
use crate::interiors::PASSES;

/// The renderer's own passes that exist because of rooms, beside those of the interiors.
const PASSES_FOR_ROOMS: [&str; 3] = ["glass_rays", "pools", "mirrored_street"];

/// Whether the mode `none` does without the pass of this name.
pub fn is_interior_pass(name: &str) -> bool {
    PASSES.contains(&name) || PASSES_FOR_ROOMS.contains(&name)
}

/// What a frame cost.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FrameTimes {
    /// Each pass that ran, in order; or `frame` alone, with [`View::overlap_passes`](super::View::overlap_passes).
    pub passes: Vec<PassTime>,
    /// Wall-clock milliseconds until it was seen to have finished: from the end of the frame before,
    /// or from its own start if the view was idle by then.
    pub frame_ms: f64,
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

    /// The part of that which exists because of rooms: their light, the tiers, see-through rays,
    /// pools, curtains, frames and glass.
    pub fn interior_ms(&self) -> f64 {
        self.passes
            .iter()
            .filter(|pass| is_interior_pass(pass.name))
            .map(|pass| pass.milliseconds)
            .sum()
    }

    pub(super) fn add(&mut self, more: Self) {
        self.frame_ms += more.frame_ms;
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
