//! Flying the camera.

use std::f64::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use glam::{DVec2, DVec3};

use crate::Shot;

/// Metres a second.
pub const SPEEDS: RangeInclusive<f64> = 0.1..=300.0;
/// Degrees.
pub const FIELDS_OF_VIEW: RangeInclusive<f32> = 2.0..=120.0;
const HURRY: f64 = 4.0;
/// The time in which the velocity closes on the one asked for by a factor of e.
const EASING_SECONDS: f64 = 0.08;
/// Straight up or down, the heading would be lost.
const STEEPEST_RADIANS: f64 = FRAC_PI_2 - 0.01;

/// What the user's hands ask for. Directions are the camera's: right, the world's up, and ahead.
#[derive(Default)]
pub struct Flight {
    /// Metres a second.
    pub speed: f64,
    /// Each axis from -1 to 1.
    pub thrust: DVec3,
    pub is_hurrying: bool,
    /// Right and up, in heights of the picture a second.
    pub turning: DVec2,
    /// Right and up, in heights of the picture, since the last step.
    pub turn: DVec2,
    /// Seconds of travel owed to keys that went down and up between two steps.
    pub nudge: DVec3,
    /// As a share of the speed.
    velocity: DVec3,
}

impl Flight {
    /// At a speed that reaches what the shot looks at in a few seconds.
    pub fn suiting(shot: &Shot) -> Self {
        Self { speed: (shot.eye.distance(shot.target) / 4.0).clamp(1.5, 60.0), ..Self::default() }
    }

    /// Flies for `seconds`, and returns whether the camera moved.
    pub fn steer(&mut self, shot: &mut Shot, seconds: f32) -> bool {
        let seconds = f64::from(seconds);
        let wanted = self.thrust.normalize_or_zero() * if self.is_hurrying { HURRY } else { 1.0 };
        self.velocity = wanted.lerp(self.velocity, (-seconds / EASING_SECONDS).exp());
        if wanted == DVec3::ZERO && self.velocity.length() < 0.01 {
            self.velocity = DVec3::ZERO;
        }
        let travel = (self.velocity * seconds + std::mem::take(&mut self.nudge)) * self.speed;
        let turn = self.turning * seconds + std::mem::take(&mut self.turn);
        if turn != DVec2::ZERO {
            swivel(shot, turn * f64::from(shot.fov).to_radians());
        }
        let ahead = (shot.target - shot.eye).normalize_or_zero();
        let right = ahead.cross(DVec3::Y).normalize_or(DVec3::X);
        let step = travel.x * right + travel.y * DVec3::Y + travel.z * ahead;
        (shot.eye, shot.target) = (shot.eye + step, shot.target + step);
        travel != DVec3::ZERO || turn != DVec2::ZERO
    }
}

/// Turns right and up by so many radians.
fn swivel(shot: &mut Shot, radians: DVec2) {
    let sight = shot.target - shot.eye;
    let yaw = sight.x.atan2(sight.z) - radians.x;
    let pitch = sight.y.atan2(sight.x.hypot(sight.z)) + radians.y;
    let (up, level) = pitch.clamp(-STEEPEST_RADIANS, STEEPEST_RADIANS).sin_cos();
    shot.target = shot.eye + DVec3::new(yaw.sin() * level, up, yaw.cos() * level) * sight.length();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn facing_north() -> Shot {
        Shot { fov: 90.0, ..Shot::new("test", DVec3::ZERO, DVec3::NEG_Z) }
    }

    #[test]
    fn it_flies_at_its_speed_and_comes_to_rest() {
        let mut shot = facing_north();
        let mut flight = Flight { speed: 3.0, thrust: DVec3::X, ..Flight::default() };
        (0..100).for_each(|_| assert!(flight.steer(&mut shot, 0.02)));
        flight.thrust = DVec3::ZERO;
        assert!((0..100).any(|_| !flight.steer(&mut shot, 0.02)));
        // What easing takes from the start, it gives back at the end.
        assert!(shot.eye.abs_diff_eq(DVec3::X * 6.0, 0.01), "{}", shot.eye);
        assert!((shot.target - shot.eye).abs_diff_eq(DVec3::NEG_Z, 1e-9));
    }

    #[test]
    fn it_turns_right_and_never_over_the_top() {
        let mut shot = facing_north();
        Flight { turn: DVec2::X, ..Flight::default() }.steer(&mut shot, 0.0);
        assert!(shot.target.abs_diff_eq(DVec3::X, 1e-9), "{}", shot.target);
        Flight { turn: DVec2::Y * 1.5, ..Flight::default() }.steer(&mut shot, 0.0);
        assert!(shot.target.y > 0.999 && shot.target.x > 0.0, "{}", shot.target);
    }
}
