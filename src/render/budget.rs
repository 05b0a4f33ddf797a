//! Moves the hand-over distance to hold the traced tier to a time.

/// The most that the threshold's logarithm rises and falls in a frame. A cross-fade spans 0.69, so
/// a room takes at least 14 frames to leave the traced tier.
const RISE: f32 = 0.05;
const FALL: f32 = 0.01;
/// The threshold falls only while the time is under this share of the budget. This hysteresis lets
/// it settle.
const EASE: f32 = 0.85;
/// The shares of the budget within which a frame counts only if it shows the last change.
const NEAR_BUDGET: std::ops::Range<f32> = 0.4..2.5;
/// The range of the factor on the threshold.
const LEAST: f32 = 0.25;
const MOST: f32 = 256.0;

/// The threshold is in pixels per metre, so the rooms that are largest on screen are the last to go.
#[derive(Clone, Copy, Debug, Default)]
pub struct RayBudget {
    log_factor: f32,
    /// How many of the frames still to finish were drawn before the last change.
    stale_frames: usize,
}

impl RayBudget {
    /// The factor on `Settings::traced_above`.
    pub fn factor(self) -> f32 {
        self.log_factor.exp()
    }

    /// Takes the traced tier's time in a frame, after which `later_frames` have been submitted.
    pub fn observe(&mut self, spent_ms: f32, budget_ms: f32, later_frames: usize) {
        let load = spent_ms / budget_ms;
        // Near the budget, a second correction for the same error would overshoot and oscillate.
        if self.stale_frames > 0 && NEAR_BUDGET.contains(&load) {
            self.stale_frames -= 1;
            return;
        }
        self.stale_frames = later_frames;
        let step = if load > 1.0 {
            RISE * (4.0 * load.ln()).min(1.0)
        } else {
            -FALL * (4.0 * (EASE - load)).clamp(0.0, 1.0)
        };
        self.log_factor = (self.log_factor + step).clamp(LEAST.ln(), MOST.ln());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_settles_on_the_budget_from_both_sides_in_small_steps() {
        for budget_ms in [0.5, 2.0, 9.0] {
            let mut budget = RayBudget::default();
            // Twice the hand-over distance takes in twice the pixels.
            let cost = |budget: RayBudget| 4.0 / budget.factor();
            for _ in 0..300 {
                let before = budget.factor();
                budget.observe(cost(budget), budget_ms, 0);
                assert!((budget.factor() / before - 1.0).abs() < 0.06);
            }
            assert!((0.84..1.01).contains(&(cost(budget) / budget_ms)), "{budget_ms}");
        }
    }

    #[test]
    fn a_frame_in_flight_does_not_make_it_oscillate() {
        // The rooms of a facade that is seen squarely all enter the traced tier at about one threshold.
        let cost = |factor: f32| 1.7 * ((0.8 - factor) / 0.04).clamp(0.01, 1.0);
        let (mut budget, mut in_flight) = (RayBudget::default(), 1.0);
        for frame in 0..300 {
            let finished = cost(std::mem::replace(&mut in_flight, budget.factor()));
            budget.observe(finished, 1.0, 1);
            assert!(frame < 100 || (0.8..1.02).contains(&finished), "{finished} in frame {frame}");
        }
    }
}
