//! When lamps burn.

use glam::Vec2;

/// Hours that a lamp takes to fade up, so that a time-lapse does not pop.
const FADE_HOURS: f32 = 0.02;

/// The daily span in which a lamp is on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Schedule {
    /// Off all day.
    Never,
    /// On all day.
    Always,
    /// Hours of the day, 0..24. The span may cross midnight.
    Daily {
        /// When it comes on.
        on: f32,
        /// When it goes off.
        off: f32,
    },
}

impl Schedule {
    /// The hour at which it comes on and the hours that it burns, as `lamp_level` in
    /// `glsl/common/lights.glsl` takes them.
    pub fn hours(self) -> Vec2 {
        match self {
            Self::Never => Vec2::ZERO,
            Self::Always => Vec2::new(0.0, 48.0),
            Self::Daily { on, off } => Vec2::new(on, (off - on).rem_euclid(24.0)),
        }
    }

    /// From 0 (off) to 1 (on).
    pub fn level(self, hour: f32) -> f32 {
        match self {
            Self::Never => 0.0,
            Self::Always => 1.0,
            Self::Daily { on, off } => {
                let since_on = (hour - on).rem_euclid(24.0);
                let until_off = (off - on).rem_euclid(24.0) - since_on;
                (since_on.min(until_off) / FADE_HOURS).clamp(0.0, 1.0)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_may_cross_midnight() {
        let late = Schedule::Daily { on: 19.0, off: 1.5 };
        let levels = [18.9, 19.1, 23.99, 0.0, 1.4, 1.6, 12.0].map(|hour| late.level(hour));
        assert_eq!(levels, [0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 0.0]);
    }
}
