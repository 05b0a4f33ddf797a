//! GPU time by pass, steadied enough to be read.

use crate::FrameTimes;

/// An exponential mean forgets by a factor of e in this much GPU time, or in this many frames if
/// they take less.
const MEMORY_MS: f64 = 1000.0;
const MEMORY_FRAMES: f64 = 30.0;

#[derive(Default)]
pub struct Timings {
    mean: FrameTimes,
    frames: u32,
    latest_ms: f64,
}

impl Timings {
    pub fn mean(&self) -> &FrameTimes {
        &self.mean
    }

    pub fn latest_ms(&self) -> f64 {
        self.latest_ms
    }

    /// The passes shown are those of the latest frame.
    pub fn add(&mut self, mut latest: FrameTimes) {
        self.latest_ms = latest.gpu_ms();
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
