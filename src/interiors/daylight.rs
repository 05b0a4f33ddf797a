//! The sun, the sky's colours and the exposure, as they follow the hour.

use glam::{Vec3, vec3};

use crate::gpu::layout::Sky;

const LATITUDE_DEGREES: f32 = 50.0;
const DECLINATION_DEGREES: f32 = 5.0;
const GROUND_ALBEDO: Vec3 = vec3(0.17, 0.16, 0.135);

/// The sun and the sky at one moment. Colours are linear, in cd/m². A host with a sky of its own
/// starts from [`Self::with_sun`], and overwrites the colours.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daylight {
    /// A unit vector in world space.
    pub to_sun: Vec3,
    /// The illuminance on a surface that faces the sun; zero at night.
    pub sun_lux: Vec3,
    /// The clear sky straight up.
    pub zenith: Vec3,
    /// The clear sky at the horizon.
    pub horizon: Vec3,
    /// What is added towards the sun.
    pub glow: Vec3,
    /// The bright side of the clouds that the glass reflects.
    pub cloud_lit: Vec3,
    /// Their dark side.
    pub cloud_shade: Vec3,
    /// The luminance that is stored as 1, which keeps radiance within half precision.
    pub white: f32,
}

/// The light with the sun at one elevation: sun, zenith, horizon, glow, lit and shaded cloud.
struct Key {
    degrees: f32,
    white: f32,
    colours: [[f32; 3]; 6],
}

/// Daytime values are those of a clear sky. After sunset the sky stays far brighter than a real
/// one, as in a film's night, so that buildings show beside lit rooms at one exposure. The
/// clouds are then lit from below, by the town.
#[rustfmt::skip]
const KEYS: [Key; 7] = [
    Key { degrees: -16.0, white: 72.0, colours: [[1.0; 3], [0.5, 1.0, 3.1], [1.9, 2.7, 5.6], [0.01; 3], [4.6, 3.6, 3.7], [3.0, 2.4, 2.8]] },
    Key { degrees: -8.0, white: 80.0, colours: [[1.0; 3], [1.4, 3.2, 10.5], [5.5, 8.5, 17.0], [12.0, 6.5, 3.5], [7.0, 7.5, 12.5], [3.0, 4.2, 9.5]] },
    Key { degrees: -4.0, white: 115.0, colours: [[1.0; 3], [5.0, 10.0, 27.0], [22.0, 25.0, 42.0], [85.0, 36.0, 14.0], [46.0, 27.0, 31.0], [11.0, 13.0, 25.0]] },
    Key { degrees: 0.0, white: 600.0, colours: [[1500.0, 450.0, 80.0], [65.0, 110.0, 230.0], [280.0, 250.0, 300.0], [1300.0, 480.0, 120.0], [760.0, 380.0, 260.0], [170.0, 165.0, 240.0]] },
    Key { degrees: 6.0, white: 3400.0, colours: [[17e3, 9.5e3, 3.6e3], [420.0, 720.0, 1450.0], [1900.0, 1850.0, 2100.0], [6000.0, 3000.0, 1000.0], [4600.0, 3100.0, 2000.0], [1300.0, 1350.0, 1750.0]] },
    Key { degrees: 20.0, white: 9500.0, colours: [[54e3, 44e3, 31e3], [1200.0, 2200.0, 4600.0], [5200.0, 5900.0, 6900.0], [7000.0, 5400.0, 3300.0], [12e3, 10.8e3, 9.3e3], [4400.0, 4900.0, 6000.0]] },
    Key { degrees: 45.0, white: 12000.0, colours: [[72e3, 67e3, 59e3], [1600.0, 2900.0, 6100.0], [6500.0, 7700.0, 9400.0], [5000.0, 4600.0, 3800.0], [15.5e3, 15e3, 14.5e3], [6000.0, 6800.0, 8200.0]] },
];

impl Daylight {
    /// At a solar time, in hours, on a spring day at 50° north. North is -Z and east is +X.
    pub fn at_hour(hour: f32) -> Self {
        Self::with_sun(sun_at_hour(hour))
    }

    /// The colours and the exposure that go with the sun in this unit direction.
    pub fn with_sun(to_sun: Vec3) -> Self {
        let degrees = to_sun.y.clamp(-1.0, 1.0).asin().to_degrees();
        let upper = KEYS.partition_point(|key| key.degrees < degrees).clamp(1, KEYS.len() - 1);
        let (low, high) = (&KEYS[upper - 1], &KEYS[upper]);
        let share = ((degrees - low.degrees) / (high.degrees - low.degrees)).clamp(0.0, 1.0);
        // Light is interpolated logarithmically.
        let between = |low: f32, high: f32| low * (high / low).powf(share);
        let [sun, zenith, horizon, glow, cloud_lit, cloud_shade] = std::array::from_fn(|colour| {
            Vec3::from([0, 1, 2].map(|channel| {
                between(low.colours[colour][channel], high.colours[colour][channel])
            }))
        });
        // The disc sinks over the last degree.
        let sun_lux = sun * degrees.clamp(0.0, 1.0);
        Self {
            to_sun,
            sun_lux,
            zenith,
            horizon,
            glow,
            cloud_lit,
            cloud_shade,
            white: between(low.white, high.white),
        }
    }

    /// The cosine-weighted mean of `clear_sky` in `glsl/common/sky.glsl`; the glow's share is rough.
    fn overhead(&self) -> Vec3 {
        self.zenith.lerp(self.horizon, 1.0 / 15.0) + self.glow * 0.04
    }

    /// The radiance of open land.
    fn ground(&self) -> Vec3 {
        GROUND_ALBEDO
            * (self.overhead() + self.sun_lux * self.to_sun.y.max(0.0) / std::f32::consts::PI)
    }

    /// The mean radiance around a wall in a street, which sees part sky and part other walls.
    fn street(&self) -> Vec3 {
        self.overhead() * 0.4 + self.ground() * 0.6
    }
}

impl From<&Daylight> for Sky {
    fn from(daylight: &Daylight) -> Self {
        let &Daylight { to_sun, sun_lux, zenith, horizon, glow, cloud_lit, cloud_shade, white: _ } =
            daylight;
        let (ground, street) = (daylight.ground(), daylight.street());
        Self { to_sun, sun_lux, zenith, horizon, glow, cloud_lit, cloud_shade, ground, street }
    }
}

fn sun_at_hour(hour: f32) -> Vec3 {
    let (sin_latitude, cos_latitude) = LATITUDE_DEGREES.to_radians().sin_cos();
    let (sin_declination, cos_declination) = DECLINATION_DEGREES.to_radians().sin_cos();
    let (sin_hour, cos_hour) = ((hour - 12.0) * 15.0).to_radians().sin_cos();
    vec3(
        -cos_declination * sin_hour,
        sin_latitude * sin_declination + cos_latitude * cos_declination * cos_hour,
        sin_latitude * cos_declination * cos_hour - cos_latitude * sin_declination,
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(hour: f32) -> Daylight {
        Daylight::at_hour(hour)
    }

    #[test]
    fn the_sun_crosses_the_south_and_is_down_at_nine() {
        assert!(at(12.0).to_sun.abs_diff_eq(vec3(0.0, 1.0, 1.0).normalize(), 1e-5));
        assert!(at(8.0).to_sun.x > 0.5 && at(16.0).to_sun.x < -0.5);
        assert_eq!(at(21.0).sun_lux, Vec3::ZERO);
    }

    #[test]
    fn dusk_is_continuous_and_ends_blue() {
        for minute in 16 * 60..22 * 60 {
            let (now, next) = (at(minute as f32 / 60.0), at((minute + 1) as f32 / 60.0));
            let change = (next.street() / next.white) / (now.street() / now.white);
            assert!(change.abs_diff_eq(Vec3::ONE, 0.06), "{change} at minute {minute}");
        }
        assert!(at(21.0).street().z > 3.0 * at(21.0).street().x);
    }
}
