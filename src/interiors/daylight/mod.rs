//! The sun, the sky's colours and the exposure, as they follow the hour.

mod atmosphere;
mod panorama;
mod sky_view;

use glam::{Vec3, vec3};

use crate::gpu::layout::{NONE, Sky};
use crate::mesh::luminance;
pub use panorama::{Equirect, Panorama};
pub use sky_view::SkyView;

const LATITUDE_DEGREES: f32 = 50.0;
const DECLINATION_DEGREES: f32 = 5.0;
const GROUND_ALBEDO: Vec3 = vec3(0.17, 0.16, 0.135);
/// The sun above the air, for a camera that sees the light of noon as white.
const SUN_LUX: Vec3 = vec3(127e3, 128e3, 135e3);
/// The cd/m² of the sky under which it is brightened.
const TWILIGHT: f32 = 20.0;
/// Kilometres above the ground.
const CLOUD_HEIGHT: f32 = 2.5;

/// What the town's lamps add to the sky, in cd/m². It is several times a real town's, as in a
/// film's night, so that roofs show beside lit rooms at one exposure. Clouds are lit from below.
const NIGHT_ZENITH: Vec3 = vec3(0.5, 0.85, 2.2);
const NIGHT_HORIZON: Vec3 = vec3(2.7, 2.8, 4.5);
const NIGHT_CLOUDS: [Vec3; 2] = [vec3(4.6, 3.6, 3.5), vec3(2.8, 2.3, 2.6)];

/// The sun and the sky at one moment. Colours are linear, in cd/m². A host with a sky of its own
/// starts from [`Self::with_sun`], sets `atmosphere` to 0 and overwrites the colours.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Daylight {
    /// A unit vector in world space.
    pub to_sun: Vec3,
    /// The illuminance on a surface that faces the sun; zero at night.
    pub sun_lux: Vec3,
    /// A factor on the sunlight that the air scatters.
    pub atmosphere: f32,
    /// What is added to that straight up.
    pub zenith: Vec3,
    /// What is added to it at the horizon.
    pub horizon: Vec3,
    /// The bright side of the clouds that the glass reflects.
    pub cloud_lit: Vec3,
    /// Their dark side.
    pub cloud_shade: Vec3,
    /// The cd/m² of the value 1 in the [`Panorama`] that the interiors have been given. Above 0, that
    /// is the sky, and the colours above only describe it.
    pub panorama: f32,
    /// The luminance that is stored as 1, which keeps radiance within half precision.
    pub white: f32,
}

impl Daylight {
    /// At a solar time, in hours, on a spring day at 50° north. North is -Z and east is +X.
    pub fn at_hour(hour: f32) -> Self {
        Self::with_sun(sun_at_hour(hour))
    }

    /// The colours and the exposure that go with the sun in this unit direction.
    pub fn with_sun(to_sun: Vec3) -> Self {
        let sun_at = |height: f32| {
            SUN_LUX
                * Vec3::from(atmosphere::sun_transmittance(atmosphere::GROUND + height, to_sun.y))
        };
        let (on_clouds, sky) = (sun_at(CLOUD_HEIGHT), SkyView::new(to_sun.y).overhead);
        // A real dusk is over in minutes beside a lit room. This keeps its colours, and slows its fall.
        let until_night =
            ((to_sun.y.clamp(-1.0, 1.0).asin().to_degrees() + 17.0) / 6.0).clamp(0.0, 1.0);
        let atmosphere = (1.0 + TWILIGHT / luminance(sky)).powf(0.65) * until_night;
        let sky = sky * atmosphere;
        let daylight = Self {
            to_sun,
            sun_lux: sun_at(0.0),
            atmosphere,
            zenith: NIGHT_ZENITH,
            horizon: NIGHT_HORIZON,
            cloud_lit: NIGHT_CLOUDS[0] + 1.5 * sky + 0.13 * on_clouds,
            cloud_shade: NIGHT_CLOUDS[1] + 1.15 * sky + 0.025 * on_clouds,
            panorama: 0.0,
            white: 1.0,
        };
        daylight.adapted()
    }

    /// With the exposure that suits its light.
    #[must_use]
    pub fn adapted(self) -> Self {
        // The eye adapts to the street, though not wholly, and no further than to a lamp-lit room.
        Self { white: 64.0 + 13.0 * luminance(self.street()).powf(0.86), ..self }
    }

    /// The lux that the sun and the sky give open, level ground.
    pub fn level_lux(&self) -> Vec3 {
        std::f32::consts::PI * self.overhead() + self.sun_lux * self.to_sun.y.max(0.0)
    }

    /// The cosine-weighted mean of `clear_sky` in `glsl/common/sky.glsl`.
    fn overhead(&self) -> Vec3 {
        self.zenith.lerp(self.horizon, 1.0 / 15.0)
            + self.atmosphere * SkyView::new(self.to_sun.y).overhead
    }

    /// The radiance of open land.
    fn ground(&self) -> Vec3 {
        GROUND_ALBEDO * self.level_lux() / std::f32::consts::PI
    }

    /// The mean radiance around a wall in a street, which sees part sky and part other walls.
    fn street(&self) -> Vec3 {
        self.overhead() * 0.4 + self.ground() * 0.6
    }
}

/// The indices by which shaders read the sky.
pub struct SkyTextures<'a> {
    /// Of [`SkyView::texels`].
    pub view: u32,
    /// With those of its visible picture, and of the one that lights the scene.
    pub panorama: Option<(&'a Panorama, [u32; 2])>,
}

/// As the shaders read it.
pub fn record(daylight: &Daylight, textures: &SkyTextures) -> Sky {
    let &Daylight { to_sun, sun_lux, zenith, horizon, cloud_lit, cloud_shade, .. } = daylight;
    let view = SkyView::new(to_sun.y);
    let sky = Sky {
        to_sun,
        sun_lux,
        panorama: NONE,
        panorama_turn: 0.0,
        view_texture: textures.view,
        view_depth: view.depth,
        view_scale: daylight.atmosphere * luminance(view.overhead),
        zenith,
        horizon,
        ground: daylight.ground(),
        cloud_lit,
        cloud_shade,
        street: daylight.street(),
    };
    match textures.panorama.filter(|_| daylight.panorama > 0.0) {
        Some((panorama, [visible, lighting])) => Sky {
            panorama: visible,
            panorama_turn: panorama.turn,
            view_texture: lighting,
            view_scale: daylight.panorama * panorama.unit,
            ground: daylight.panorama * panorama.ground,
            ..sky
        },
        None => sky,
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

    /// The illuminances are those that Bond and Henderson 1963, "The Conquest of Darkness", give
    /// for a clear sky.
    #[test]
    fn the_ground_gets_the_light_that_is_measured_from_noon_to_twilight() {
        for (degrees, measured) in [(45.0_f32, 76e3), (10.0, 11e3), (0.0, 750.0), (-6.0, 3.4)] {
            let (up, level) = degrees.to_radians().sin_cos();
            let sun = Daylight::with_sun(vec3(level, up, 0.0)).sun_lux * up.max(0.0);
            let lux = luminance(sun + std::f32::consts::PI * SkyView::new(up).overhead);
            assert!((0.5..2.0).contains(&(lux / measured)), "{lux} lux at {degrees}°");
        }
    }
}
