//! Cameras, hours and the paths through them.

use anyhow::{Result, ensure};
use glam::{DVec3, Vec3};

use crate::scene::site::Site;
use crate::scene::sky::sun_angles;

/// A camera and an hour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Its name in the scene file.
    pub name: String,
    /// The camera's position, in metres.
    pub eye: DVec3,
    /// A point that the camera looks at.
    pub target: DVec3,
    /// The vertical field of view, in degrees.
    pub fov: f32,
    /// A shift lens, in picture heights. Positive values show more to the right, and more above.
    pub shift: [f32; 2],
    /// Degrees by which the camera is turned clockwise about its line of sight.
    pub roll: f32,
    /// For an orthographic view, the picture's height in metres. `fov` then does nothing.
    pub ortho: Option<f32>,
    /// Hours since midnight.
    pub hour: f32,
    /// The sun's azimuth (from +Z towards +X) and elevation in degrees; `None` follows the hour.
    pub sun: Option<[f32; 2]>,
    /// Seconds on the clock that moves traffic and whatever moves in rooms.
    pub seconds: f64,
    /// Stops added to the exposure that follows the hour.
    pub brighten: f32,
    /// How wet the ground is, from 0 to 1.
    pub wet: f32,
}

/// A smooth curve through shots.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CameraPath {
    /// Its name in the scene file.
    pub name: String,
    /// At least two.
    pub shots: Vec<Shot>,
    /// How long it lasts.
    pub seconds: f64,
    /// Where the sun is, in a shot that does not place it while its neighbour does.
    pub(crate) site: Option<Site>,
}

impl Shot {
    /// A shot at 21:00 with a field of view of 50 degrees. Set its other fields as needed.
    pub fn new(name: impl Into<String>, eye: DVec3, target: DVec3) -> Self {
        Self {
            name: name.into(),
            eye,
            target,
            fov: 50.0,
            shift: [0.0; 2],
            roll: 0.0,
            ortho: None,
            hour: 21.0,
            sun: None,
            seconds: 0.0,
            brighten: 0.0,
            wet: 0.0,
        }
    }

    /// The camera's right, up and forward. All are zero if the target is at the eye.
    pub(crate) fn axes(&self) -> [Vec3; 3] {
        let forward = (self.target - self.eye).normalize_or_zero().as_vec3();
        // Straight up or down, the right is +X.
        let level = forward.cross(Vec3::Y);
        let right = if level.length() > 1e-6 { level.normalize() } else { Vec3::X };
        let (up, (sine, cosine)) = (right.cross(forward), self.roll.to_radians().sin_cos());
        [right * cosine - up * sine, up * cosine + right * sine, forward]
    }

    /// Half the picture's height in metres, one metre ahead.
    pub(crate) fn half_height(&self) -> f32 {
        self.ortho.map_or((0.5 * self.fov).to_radians().tan(), |height| 0.5 * height)
    }

    /// Where the eye is, if it can be in a room. An orthographic view sees all from outside.
    pub(crate) fn point_of_view(&self) -> Option<DVec3> {
        self.ortho.is_none().then_some(self.eye)
    }

    /// A view of the whole of a box, from the front right and a little above.
    pub(crate) fn overlooking([low, high]: [DVec3; 2]) -> Self {
        let mut shot = Self::new("default", DVec3::ZERO, low.midpoint(high));
        let radius = (low.distance(high) / 2.0).max(0.1);
        let distance = radius / f64::from(shot.fov / 2.0).to_radians().sin();
        shot.eye = shot.target + DVec3::new(0.5, 0.3, 1.0).normalize() * distance;
        shot
    }
}

impl CameraPath {
    /// The most frames that a command draws of a path or a shot. Their files have five digits.
    pub(crate) const MOST_FRAMES: u32 = 100_000;

    /// A path that passes its shots at even steps of time.
    ///
    /// # Errors
    ///
    /// If there are fewer than two shots, `seconds` is not above 0, or only some are orthographic.
    pub fn new(name: impl Into<String>, shots: Vec<Shot>, seconds: f64) -> Result<Self> {
        ensure!(shots.len() >= 2, "a path needs at least two shots, and this has {}", shots.len());
        ensure!(seconds > 0.0 && seconds.is_finite(), "a path must last more than 0 seconds");
        ensure!(
            shots.iter().all(|shot| shot.ortho.is_some() == shots[0].ortho.is_some()),
            "a path's shots must all have `ortho`, or none of them"
        );
        Ok(Self { name: name.into(), shots, seconds, site: None })
    }

    /// How many frames span it, both ends included, with about `step_seconds` between them.
    pub(crate) fn frame_count(&self, step_seconds: f64) -> Result<u32> {
        let (count, most) =
            ((self.seconds / step_seconds).round().max(1.0) + 1.0, Self::MOST_FRAMES);
        ensure!(
            count <= f64::from(most),
            "the path `{}` lasts {} seconds, which is {count} frames at {:.0} a second, and the limit is {most} frames",
            self.name,
            self.seconds,
            step_seconds.recip()
        );
        Ok(count as u32)
    }

    /// `count` shots, evenly spaced in time, with both ends among them.
    pub fn frames(&self, count: u32) -> impl Iterator<Item = Shot> {
        (0..count).map(move |index| self.frame(index, count))
    }

    /// One of [`Self::frames`].
    pub(crate) fn frame(&self, index: u32, count: u32) -> Shot {
        self.at(f64::from(index) / f64::from(count.max(2) - 1))
    }

    /// The shot at `progress`, from 0 at the first shot to 1 at the last.
    ///
    /// The curve never overshoots a shot, and is a straight line at constant speed if there are
    /// only two. The hour runs forwards, through midnight if need be.
    pub fn at(&self, progress: f64) -> Shot {
        let progress = progress.clamp(0.0, 1.0);
        let shots = &self.shots;
        let steps = progress * (shots.len() - 1) as f64;
        let leg = (steps as usize).min(shots.len() - 2);
        let share = steps - leg as f64;
        let (from, to) = (&shots[leg], &shots[leg + 1]);
        let nearer = if share < 0.5 { from } else { to };
        let curve = |value: &dyn Fn(&Shot) -> f64| monotone_cubic(shots, value, leg, share);
        let point = |field: fn(&Shot) -> DVec3| {
            DVec3::from([0, 1, 2].map(|axis| curve(&|shot| field(shot)[axis])))
        };
        let (eye, target) = (point(|shot| shot.eye), point(|shot| shot.target));
        let sun = |shot: &Shot| shot.sun.unwrap_or_else(|| sun_angles(self.site, shot.hour));
        let hours = f64::from(to.hour - from.hour).rem_euclid(24.0);
        Shot {
            name: self.name.clone(),
            eye,
            // In an about-turn the target passes through the eye.
            target: if eye.distance(target) > 1e-6 {
                target
            } else {
                eye + nearer.target - nearer.eye
            },
            fov: curve(&|shot| shot.fov.into()) as f32,
            shift: [0, 1].map(|axis| curve(&|shot| shot.shift[axis].into()) as f32),
            roll: curve(&|shot| shot.roll.into()) as f32,
            ortho: from.ortho.map(|own| curve(&|shot| shot.ortho.unwrap_or(own).into()) as f32),
            hour: ((f64::from(from.hour) + hours * share) as f32).rem_euclid(24.0),
            sun: from.sun.or(to.sun).map(|_| sun_between(sun(from), sun(to), share as f32)),
            seconds: shots[0].seconds + progress * self.seconds,
            brighten: curve(&|shot| shot.brighten.into()) as f32,
            wet: curve(&|shot| shot.wet.into()) as f32,
        }
    }
}

/// A Hermite curve from `shots[leg]` to the next. Its slope at a shot is the harmonic mean of the
/// two legs' slopes, or 0 where they differ in sign, which keeps it between the shots' values.
fn monotone_cubic(shots: &[Shot], value: &dyn Fn(&Shot) -> f64, leg: usize, t: f64) -> f64 {
    let rise = |leg: usize| value(&shots[leg + 1]) - value(&shots[leg]);
    let own = rise(leg);
    let slope =
        |other: f64| if own * other > 0.0 { 2.0 * own * other / (own + other) } else { 0.0 };
    let (start, end) =
        (slope(rise(leg.saturating_sub(1))), slope(rise((leg + 1).min(shots.len() - 2))));
    let line = value(&shots[leg]) * (1.0 - t) + value(&shots[leg + 1]) * t;
    if own == 0.0 {
        value(&shots[leg])
    } else {
        line + t * (1.0 - t) * ((start - own) * (1.0 - t) - (end - own) * t)
    }
}

/// The azimuth turns the shorter way.
fn sun_between(from: [f32; 2], to: [f32; 2], share: f32) -> [f32; 2] {
    let turn = (to[0] - from[0] + 180.0).rem_euclid(360.0) - 180.0;
    [from[0] + turn * share, from[1] + (to[1] - from[1]) * share]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(eyes: &[[f64; 3]]) -> CameraPath {
        let shot = |&eye| Shot::new("shot", DVec3::from(eye), DVec3::from(eye) - DVec3::Z);
        CameraPath::new("path", eyes.iter().map(shot).collect(), 8.0).unwrap()
    }

    #[test]
    fn two_shots_make_a_line_at_constant_speed() {
        let mut path = path(&[[0.0, 2.0, 0.0], [80.0, 2.0, -40.0]]);
        (path.shots[0].hour, path.shots[1].hour, path.shots[1].fov) = (22.0, 2.0, 30.0);
        (path.shots[0].sun, path.shots[1].sun) = (Some([350.0, 0.0]), Some([30.0, 40.0]));
        let shot = path.at(0.75);
        assert!(shot.eye.abs_diff_eq(DVec3::new(60.0, 2.0, -30.0), 1e-9));
        assert_eq!(
            (shot.hour, shot.fov, shot.seconds, shot.sun),
            (1.0, 35.0, 6.0, Some([380.0, 30.0]))
        );
    }

    #[test]
    fn the_curve_meets_each_shot_smoothly_and_never_overshoots() {
        let path = path(&[[0.0, 0.0, 500.0], [5.0, 3.0, 20.0], [4.0, 3.0, 0.5]]);
        for (shot, progress) in path.shots.iter().zip([0.0, 0.5, 1.0]) {
            assert_eq!(path.at(progress).eye, shot.eye);
        }
        let eyes: Vec<DVec3> =
            (0..=1000).map(|step| path.at(f64::from(step) / 1000.0).eye).collect();
        assert!(eyes.windows(2).all(|pair| pair[1].z < pair[0].z));
        assert!(eyes.iter().all(|eye| eye.x <= 5.0 && eye.y <= 3.0));
        let (before, after) = (eyes[500] - eyes[499], eyes[501] - eyes[500]);
        assert!(before.distance(after) < 0.1 * before.length());
    }

    #[test]
    fn a_placed_sun_moves_to_where_the_next_shots_hour_has_it() {
        let mut path = path(&[[0.0; 3], [1.0; 3]]);
        (path.shots[0].sun, path.shots[1].hour) = (Some([40.0, 5.0]), 12.0);
        let [azimuth, elevation] = path.at(0.5).sun.unwrap();
        assert!((azimuth - 20.0).abs() < 1e-3 && (elevation - 25.0).abs() < 1e-3);
    }

    #[test]
    fn a_path_has_both_its_ends_and_is_refused_past_the_limit() {
        let count =
            |seconds| CameraPath { seconds, ..path(&[[0.0; 3]; 2]) }.frame_count(1.0 / 30.0);
        assert_eq!([1e-6, 2.0, 3333.3].map(|seconds| count(seconds).unwrap()), [2, 61, 100_000]);
        // The second of these has 2³² frames, which would wrap around to none.
        for seconds in [3333.34, 143_165_576.5, 1e9] {
            assert!(count(seconds).unwrap_err().to_string().contains("limit is 100000 frames"));
        }
    }

    #[test]
    fn an_about_turn_always_looks_somewhere() {
        let mut path = path(&[[0.0; 3], [0.0; 3]]);
        path.shots[1].target = DVec3::Z;
        assert_ne!(path.at(0.5).target, path.at(0.5).eye);
    }
}
