//! Cameras, hours and the paths through them.

use glam::DVec3;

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
    /// Hours since midnight.
    pub hour: f32,
    /// The sun's azimuth (from +Z towards +X) and elevation in degrees; `None` follows the hour.
    pub sun: Option<[f32; 2]>,
    /// Seconds on the clock that moves traffic and whatever moves in rooms.
    pub seconds: f64,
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
}
