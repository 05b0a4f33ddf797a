//! The real sun for a place and a date.

use glam::{Vec3, vec3};
use solar_positioning::time::JulianDate;
use solar_positioning::{Location, RefractionCorrection, SolarPositions};

use crate::interiors::Schedule;

/// Seconds by which the earth's turning lags atomic time. Centuries of its change move the sun by under 0.01°.
const DELTA_T: f64 = 69.0;
/// The hours of sunrise and sunset without a site, for which lamps' usual hours are chosen.
const USUAL_DAY: [f32; 2] = [5.6, 18.4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Site {
    /// Degrees north and east.
    pub latitude: f64,
    pub longitude: f64,
    /// The Julian date of the local clock's midnight.
    midnight: f64,
    /// Radians by which north is turned from -Z, as a building's `yaw` turns it.
    north: f32,
}

impl Site {
    /// `place` is the latitude and longitude, and `utc_offset` is in hours.
    pub fn new(
        [latitude, longitude]: [f64; 2],
        (year, month, day): (i32, u32, u32),
        utc_offset: f64,
        north_degrees: f32,
    ) -> anyhow::Result<Self> {
        let date = JulianDate::from_utc(year, month, day, 0, 0, 0.0, DELTA_T)?;
        let midnight = date.julian_date() - utc_offset / 24.0;
        let site = Self { latitude, longitude, midnight, north: north_degrees.to_radians() };
        site.find_sun(0.0).and(site.find_sun(24.0))?;
        Ok(site)
    }

    /// The unit direction to where the sun appears, at an hour of the local clock.
    pub fn to_sun(self, hour: f32) -> Vec3 {
        // Both ends of the day were tried when the site was made.
        self.find_sun(hour.rem_euclid(24.0)).unwrap_or(Vec3::NEG_Y)
    }

    /// By NREL's Solar Position Algorithm (Reda and Andreas 2004), with standard refraction.
    fn find_sun(&self, hour: f32) -> anyhow::Result<Vec3> {
        let time = JulianDate::new(self.midnight + f64::from(hour) / 24.0, DELTA_T)?;
        let location = Location { latitude: self.latitude, longitude: self.longitude };
        let air = Some(RefractionCorrection::standard());
        let sun = SolarPositions::new().at_from_julian(time, location, 0.0, air)?;
        let [(east, north), (up, level)] = [sun.azimuth(), sun.elevation_angle()]
            .map(|angle| (angle as f32).to_radians().sin_cos());
        Ok(vec3(east * level, up, -north * level).rotate_y(self.north))
    }

    pub fn season(&self) -> Season {
        const STEPS: u16 = 24 * 12;
        let hour = |step: u16| 24.0 * f32::from(step) / f32::from(STEPS);
        let mut lit = (0..STEPS).map(hour).filter(|&hour| self.to_sun(hour).y > 0.0);
        // In a polar night the day shrinks to noon.
        let sunrise = lit.next().unwrap_or(12.0);
        let sunset = lit.next_back().unwrap_or(sunrise);
        Season { dawn: sunrise - USUAL_DAY[0], dusk: sunset - USUAL_DAY[1] }
    }
}

/// The hours by which sunrise and sunset are later than without a site. Lamps follow them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Season {
    pub dawn: f32,
    pub dusk: f32,
}

impl Season {
    /// For a lamp that usually burns from `on` in the evening until `off` in the morning.
    pub fn all_night(self, on: f32, off: f32) -> Schedule {
        let (on, off) = (on + self.dusk, off + self.dawn);
        if on <= off {
            return Schedule::Always;
        }
        Schedule::Daily { on: on.rem_euclid(24.0), off: off.rem_euclid(24.0) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From an azimuth east of north and an elevation, in degrees.
    fn published(azimuth: f32, elevation: f32) -> Vec3 {
        Vec3::NEG_Z.rotate_x(elevation.to_radians()).rotate_y(-azimuth.to_radians())
    }

    #[test]
    fn the_sun_is_within_a_tenth_of_a_degree_of_published_positions() {
        let sun =
            |place, date, offset, hour| Site::new(place, date, offset, 0.0).unwrap().to_sun(hour);
        let cases = [
            // The worked example of NREL/TP-560-34302, at Golden, Colorado.
            (
                sun([39.742476, -105.1786], (2003, 10, 17), -7.0, 12.0 + 30.5 / 60.0),
                published(194.34024, 90.0 - 50.11162),
            ),
            // Meeus, "Astronomical Algorithms", examples 25.a and 28.a: at 0h on 13 October 1992 the
            // declination is -7.785° and the equation of time 13 min 42.6 s. So at 3.428° short of
            // the date line the sun is on the meridian, and south of there it stands due north.
            (
                sun([-40.0, 176.572], (1992, 10, 13), 12.0, 12.0),
                published(0.0, 90.0 - 40.0 + 7.785),
            ),
        ];
        for (found, wanted) in cases {
            assert!(found.distance(wanted).to_degrees() < 0.1, "{found} is not {wanted}");
        }
    }

    #[test]
    fn north_turns_the_sun_and_lamps_follow_a_winter_dusk() {
        let london = |north| Site::new([51.5, 0.0], (2026, 12, 21), 0.0, north).unwrap();
        assert!(london(0.0).to_sun(12.0).z > 0.96 && london(90.0).to_sun(12.0).x > 0.96);
        // The sun sets at 15:53 and rises at 08:04.
        let lamp = london(0.0).season().all_night(18.25, 5.75);
        assert_eq!([7.8, 8.6, 15.3, 16.0].map(|hour| lamp.level(hour)), [1.0, 0.0, 0.0, 1.0]);
        let arctic = Site::new([78.0, 15.0], (2026, 12, 21), 1.0, 0.0).unwrap();
        assert_eq!(arctic.season().all_night(18.25, 5.75), Schedule::Always);
    }
}
