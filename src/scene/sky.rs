//! A shot's sun, sky and exposure.

use std::sync::Arc;

use glam::{Vec3, vec3};

use super::site::Site;
use crate::interiors::{Daylight, Panorama};
use crate::mesh::luminance;
use crate::scene::shot::Shot;

/// What a scene's sun and sky follow, beside the hour.
#[derive(Clone, Debug, Default)]
pub struct Sky {
    pub site: Option<Site>,
    pub panorama: Option<Arc<Panorama>>,
    /// The cd/m² of the panorama's value 1. Without it, the ground gets as much light as at that hour.
    pub luminance: Option<f32>,
}

impl Sky {
    pub fn daylight(&self, shot: &Shot) -> Daylight {
        let mut daylight = self.at_hour(shot.hour, shot.sun);
        daylight.white /= shot.brighten.exp2();
        daylight
    }

    /// `sun` is as [`Shot::sun`].
    pub fn at_hour(&self, hour: f32, sun: Option<[f32; 2]>) -> Daylight {
        let built_in = sun
            .map_or_else(|| of_hour(self.site, hour), |it| Daylight::with_sun(sun_at_angles(it)));
        let Some(panorama) = &self.panorama else { return built_in };
        let matching =
            luminance(built_in.level_lux()) / luminance(panorama.daylight(1.0).level_lux());
        let scale = self.luminance.unwrap_or(matching.min(1e9));
        let mut daylight = panorama.daylight(scale);
        if sun.is_some() {
            (daylight.to_sun, daylight.sun_lux) =
                (built_in.to_sun, built_in.sun_lux * scale / matching);
        }
        daylight.adapted()
    }
}

fn of_hour(site: Option<Site>, hour: f32) -> Daylight {
    site.map_or_else(|| Daylight::at_hour(hour), |site| Daylight::with_sun(site.to_sun(hour)))
}

/// The luminance that saturates a sensor at this exposure value (ISO 12232; Lagarde and de
/// Rousiers 2014, "Moving Frostbite to Physically Based Rendering").
pub fn white_at(ev100: f32) -> f32 {
    1.2 * ev100.exp2()
}

/// The azimuth and elevation, in degrees, of the sun at an hour.
pub fn sun_angles(site: Option<Site>, hour: f32) -> [f32; 2] {
    let to_sun = of_hour(site, hour).to_sun;
    [to_sun.x.atan2(to_sun.z), to_sun.y.asin()].map(f32::to_degrees)
}

fn sun_at_angles([azimuth, elevation]: [f32; 2]) -> Vec3 {
    let ((sin_azimuth, cos_azimuth), (up, level)) =
        (azimuth.to_radians().sin_cos(), elevation.to_radians().sin_cos());
    vec3(sin_azimuth * level, up, cos_azimuth * level)
}
