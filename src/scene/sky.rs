//! A shot's sun, sky and exposure.

use glam::{Vec3, vec3};

use crate::interiors::Daylight;
use crate::scene::shot::Shot;

impl Shot {
    pub(crate) fn daylight(&self) -> Daylight {
        let placed = |angles| Daylight::with_sun(sun_at_angles(angles));
        let mut daylight = self.sun.map_or_else(|| Daylight::at_hour(self.hour), placed);
        daylight.white /= self.brighten.exp2();
        daylight
    }
}

/// The luminance that saturates a sensor at this exposure value (ISO 12232; Lagarde and de
/// Rousiers 2014, "Moving Frostbite to Physically Based Rendering").
pub fn white_at(ev100: f32) -> f32 {
    1.2 * ev100.exp2()
}

/// The azimuth and elevation, in degrees, of the sun at an hour.
pub fn sun_angles(hour: f32) -> [f32; 2] {
    let to_sun = Daylight::at_hour(hour).to_sun;
    [to_sun.x.atan2(to_sun.z), to_sun.y.asin()].map(f32::to_degrees)
}

fn sun_at_angles([azimuth, elevation]: [f32; 2]) -> Vec3 {
    let ((sin_azimuth, cos_azimuth), (up, level)) =
        (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    vec3(sin_azimuth * level, up, cos_azimuth * level)
}
