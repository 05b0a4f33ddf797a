//! Moves the hand-over distance to hold the traced tier to a time.

/// The most that the threshold's logarithm rises and falls in a frame. A cross-fade spans 0.69, so
/// a room takes at least 14 frames to leave the traced tier.
const RISE: f32 = 0.05;
const FALL: f32 = 0.01;
/// The threshold falls only while the time is under this share of the budget. This hysteresis lets
/// it settle.
const EASE: f32 = 0.85;
/// The range of the factor on the threshold.
const LEAST: f32 = 0.25;
const MOST: f32 = 256.0;

/// The threshold is in pixels per metre, so the rooms that are largest on screen are the last to go.
#[derive(Clone, Copy, Debug, Default)]
pub struct RayBudget {
    log_factor: f32,
}

impl RayBudget {
    /// The factor on `Settings::traced_above`.
    pub fn factor(self) -> f32 {
        self.log_factor.exp()
    }

    /// Takes the traced tier's time in the latest frame.
    pub fn observe(&mut self, spent_ms: f32, budget_ms: f32) {
        let load = spent_ms / budget_ms;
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
                budget.observe(cost(budget), budget_ms);
                assert!((budget.factor() / before - 1.0).abs() < 0.06);
            }
            assert!((0.84..1.01).contains(&(cost(budget) / budget_ms)), "{budget_ms}");
        }
    }
}
