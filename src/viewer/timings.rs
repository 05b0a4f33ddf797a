//! GPU time by pass, steadied enough to be read.

use crate::FrameTimes;

/// An exponential mean forgets by a factor of e in this much GPU time, or in this many frames if
/// they take less.
const MEMORY_MS: f64 = 1000.0;
const MEMORY_FRAMES: f64 = 30.0;
/// Passes overlap unless they are timed, so they are timed only in the first frames, and then in one of so many.
const TIMED_PERIOD: u32 = 8;

#[derive(Default)]
pub struct Timings {
    mean: FrameTimes,
    frames: u32,
    asked: u32,
    latest_ms: f64,
}

impl Timings {
    pub fn mean(&self) -> &FrameTimes {
        &self.mean
    }

    pub fn latest_ms(&self) -> f64 {
        self.latest_ms
    }

    /// Whether the next frame should time its passes.
    pub fn wants_passes(&mut self) -> bool {
        self.asked = self.asked.wrapping_add(1);
        self.frames < TIMED_PERIOD || self.asked.is_multiple_of(TIMED_PERIOD)
    }

    /// The passes shown are those of the latest frame that timed them.
    pub fn add(&mut self, mut latest: FrameTimes) {
        self.latest_ms = latest.gpu_ms();
        if latest.passes.iter().any(|pass| pass.name == "frame") {
            return;
        }
        // A software driver compiles shaders during the first frame, so the second replaces it.
        let least_weight = 1.0 / f64::from(self.frames).clamp(1.0, MEMORY_FRAMES);
        let weight = (1.0 - (-latest.gpu_ms() / MEMORY_MS).exp()).max(least_weight);
        for pass in &mut latest.passes {
            if let Some(known) = self.mean.passes.iter().find(|known| known.name == pass.name) {
                pass.milliseconds =
                    known.milliseconds + weight * (pass.milliseconds - known.milliseconds);
            }
        }
        (self.mean, self.frames) = (latest, self.frames.saturating_add(1));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::PassTime;

    #[test]
    fn noise_and_the_first_frame_are_smoothed_away() {
        let mut timings = Timings::default();
        for milliseconds in std::iter::once(5000.0).chain([1.0, 3.0].repeat(20)) {
            let passes = vec![PassTime { name: "traced", milliseconds }];
            timings.add(FrameTimes { passes, ..FrameTimes::default() });
        }
        assert!((timings.mean().gpu_ms() - 2.0).abs() < 0.05, "{:?}", timings.mean());
    }
}
