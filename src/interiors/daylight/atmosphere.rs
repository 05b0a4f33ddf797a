//! Light in the Earth's atmosphere, after Hillaire 2020, "A Scalable and Production Ready Sky and
//! Atmosphere Rendering Technique". Lengths are in kilometres from the Earth's centre, Y is up,
//! and light is for a sun of unit illuminance.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3A, vec3a};
use rayon::prelude::*;

use crate::gpu::layout::{
    HAZE_EXTINCTION, HAZE_SLOPE, RAYLEIGH_BLUE, RAYLEIGH_GREEN, RAYLEIGH_RED,
};

pub const GROUND: f32 = 6360.0;
const TOP: f32 = 6460.0;

/// Per kilometre at sea level. The gases are those of the paper's first table, but at
/// wavelengths nearer to sRGB's primaries: its 680 nm misses the ozone that makes twilight blue.
/// Its aerosols are those of the cleanest air, and these a town's, with a visibility of 35 km.
const RAYLEIGH: Vec3A = vec3a(RAYLEIGH_RED, RAYLEIGH_GREEN, RAYLEIGH_BLUE);
const OZONE: Vec3A = vec3a(2.15e-3, 1.881e-3, 0.13e-3);
const HAZE: Vec3A =
    vec3a(HAZE_EXTINCTION / HAZE_SLOPE, HAZE_EXTINCTION, HAZE_EXTINCTION * HAZE_SLOPE);
/// The share of the aerosols' extinction that is scattering, and the mean cosine of that.
const HAZE_ALBEDO: f32 = 0.9;
const HAZE_ASYMMETRY: f32 = 0.72;
/// Over which the aerosols thin to 1/e.
const HAZE_HEIGHT: f32 = 0.65;
const LAND_ALBEDO: f32 = 0.16;

/// The air at one height.
struct Medium {
    rayleigh: Vec3A,
    mie: Vec3A,
    extinction: Vec3A,
}

impl Medium {
    fn at(radius: f32) -> Self {
        let height = (radius - GROUND).max(0.0);
        let (rayleigh, haze) =
            (RAYLEIGH * (-height / 8.0).exp(), HAZE * (-height / HAZE_HEIGHT).exp());
        let ozone = OZONE * (1.0 - (height - 25.0).abs() / 15.0).max(0.0);
        Self { rayleigh, mie: haze * HAZE_ALBEDO, extinction: rayleigh + haze + ozone }
    }
}

/// The stretches of a ray up to the ground or to space, as their middles and lengths. They grow
/// with distance, since the air is densest at the start. Also says whether it ends on the ground.
fn stretches(
    origin: Vec3A,
    direction: Vec3A,
    count: u32,
) -> (impl Iterator<Item = (Vec3A, f32)>, bool) {
    let (radius, along) = (origin.length(), origin.dot(direction));
    let chord = |sphere: f32| along * along + (sphere - radius) * (sphere + radius);
    let meets_ground = along < 0.0 && chord(GROUND) > 0.0;
    let length =
        if meets_ground { -chord(GROUND).sqrt() } else { chord(TOP).max(0.0).sqrt() } - along;
    let at = move |step: u32| length * (step as f32 / count as f32).powi(2);
    let stretch =
        move |step| (origin + direction * at(step).midpoint(at(step + 1)), at(step + 1) - at(step));
    ((0..count).map(stretch), meets_ground)
}

fn upright(cosine: f32) -> Vec3A {
    vec3a((1.0 - cosine * cosine).max(0.0).sqrt(), cosine, 0.0)
}

/// The cosine of the zenith angle of the horizon.
fn horizon(radius: f32) -> f32 {
    -(1.0 - (GROUND / radius).powi(2)).max(0.0).sqrt()
}

/// The share of the sun's light that reaches a point, given the cosine of its zenith angle there.
pub fn sun_transmittance(radius: f32, cosine: f32) -> Vec3A {
    past_air(radius, cosine.max(horizon(radius) + 1e-4)) * risen(radius, cosine)
}

fn past_air(radius: f32, cosine: f32) -> Vec3A {
    let (stretches, _) = stretches(Vec3A::Y * radius, upright(cosine), 40);
    (-stretches.map(|(at, length)| Medium::at(at.length()).extinction * length).sum::<Vec3A>())
        .exp()
}

/// The sun's disc rises over its first degree, which also keeps the Earth's shadow soft.
fn risen(radius: f32, cosine: f32) -> f32 {
    ((cosine - horizon(radius)) / 1_f32.to_radians()).clamp(0.0, 1.0)
}

/// A function of height and of the sun's zenith angle, with most entries low down and near sunset.
struct Table {
    /// Entries along the angle and along the height.
    size: [usize; 2],
    values: Vec<Vec3A>,
}

impl Table {
    fn new(size: [usize; 2], value: impl Fn(f32, f32) -> Vec3A + Sync) -> Self {
        let entry = |index: usize| {
            let across = 2.0 * (index % size[0]) as f32 / (size[0] - 1) as f32 - 1.0;
            let up = (index / size[0]) as f32 / (size[1] - 1) as f32;
            value(GROUND + 0.01 + (TOP - GROUND - 0.02) * up * up, across * across.abs())
        };
        Self { size, values: (0..size[0] * size[1]).into_par_iter().map(entry).collect() }
    }

    fn at(&self, radius: f32, cosine: f32) -> Vec3A {
        let across = 0.5 + 0.5 * cosine.abs().sqrt().copysign(cosine);
        let up = ((radius - GROUND).max(0.0) / (TOP - GROUND)).sqrt();
        let last = Vec2::from(self.size.map(|count| (count - 1) as f32));
        let place = (Vec2::new(across, up) * last).clamp(Vec2::ZERO, last - 1e-3);
        let first = place.y as usize * self.size[0] + place.x as usize;
        let row = |first: usize| self.values[first].lerp(self.values[first + 1], place.x.fract());
        row(first).lerp(row(first + self.size[0]), place.y.fract())
    }
}

/// The paper's transmittance and multiple scattering LUTs.
pub struct Atmosphere {
    transmittance: Table,
    multiple: Table,
}

impl Atmosphere {
    pub fn new() -> Self {
        let above = |radius, cosine: f32| past_air(radius, cosine.max(horizon(radius) + 1e-4));
        let single = Self {
            transmittance: Table::new([96, 32], above),
            multiple: Table::new([2, 2], |_, _| Vec3A::ZERO),
        };
        let multiple = Table::new([40, 12], |radius, cosine| single.higher_orders(radius, cosine));
        Self { multiple, ..single }
    }

    fn sunlight(&self, radius: f32, cosine: f32) -> Vec3A {
        self.transmittance.at(radius, cosine) * risen(radius, cosine)
    }

    /// The radiance along a ray, and the share of an even light that the air along it would
    /// scatter back. `phases` are those of the gases and of the aerosols.
    fn march(&self, origin: Vec3A, direction: Vec3A, to_sun: Vec3A, phases: Vec2) -> [Vec3A; 2] {
        let (stretches, meets_ground) = stretches(origin, direction, 20);
        let (mut radiance, mut scattered, mut passed) = (Vec3A::ZERO, Vec3A::ZERO, Vec3A::ONE);
        let mut cosine = 0.0;
        for (point, length) in stretches {
            let radius = point.length();
            cosine = point.dot(to_sun) / radius;
            let Medium { rayleigh, mie, extinction } = Medium::at(radius);
            let through = (-extinction * length).exp();
            let weight = passed * (1.0 - through) / extinction.max(Vec3A::splat(1e-9));
            let once = self.sunlight(radius, cosine) * (rayleigh * phases.x + mie * phases.y);
            radiance += weight * (once + self.multiple.at(radius, cosine) * (rayleigh + mie));
            scattered += weight * (rayleigh + mie);
            passed *= through;
        }
        if meets_ground {
            radiance += passed * self.sunlight(GROUND, cosine) * cosine.max(0.0) * LAND_ALBEDO / PI;
        }
        [radiance, scattered]
    }

    /// The mean radiance at a point from all orders of scattering, as a geometric series.
    fn higher_orders(&self, radius: f32, cosine: f32) -> Vec3A {
        const DIRECTIONS: u32 = 48;
        const GOLDEN_TURN: f32 = 0.381_966;
        let (mut second, mut returned) = (Vec3A::ZERO, Vec3A::ZERO);
        for index in 0..DIRECTIONS {
            let direction = upright(1.0 - (2 * index + 1) as f32 / DIRECTIONS as f32)
                .rotate_y(TAU * GOLDEN_TURN * index as f32);
            let even = Vec2::splat(0.25 / PI);
            let [radiance, scattered] =
                self.march(Vec3A::Y * radius, direction, upright(cosine), even);
            second += radiance / DIRECTIONS as f32;
            returned += scattered / DIRECTIONS as f32;
        }
        second / (1.0 - returned)
    }

    /// The sky from just above the roofs. Both directions are of unit length.
    pub fn radiance(&self, direction: Vec3A, to_sun: Vec3A) -> Vec3A {
        let (cosine, g) = (direction.dot(to_sun), HAZE_ASYMMETRY);
        let rayleigh = 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
        // Cornette and Shanks 1992.
        let mie = 2.0 * rayleigh * (1.0 - g * g)
            / ((2.0 + g * g) * (1.0 + g * g - 2.0 * g * cosine).powf(1.5));
        self.march(Vec3A::Y * (GROUND + 0.1), direction, to_sun, Vec2::new(rayleigh, mie))[0]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sun_overhead_loses_the_optical_depths_of_the_three_layers() {
        let depth = RAYLEIGH * 8.0 + HAZE * HAZE_HEIGHT + OZONE * 15.0;
        let found = sun_transmittance(GROUND, 1.0);
        assert!(found.abs_diff_eq((-depth).exp(), 2e-3), "{found}");
    }

    #[test]
    fn the_sky_gives_the_ground_about_half_of_what_the_air_scatters() {
        let (atmosphere, steps) = (Atmosphere::new(), 64);
        let ring = |step| upright(((step as f32 + 0.5) / steps as f32).sqrt());
        let lux = (0..steps).map(|step| atmosphere.radiance(ring(step), Vec3A::Y)).sum::<Vec3A>()
            * PI
            / steps as f32;
        // Gases send half of their share down, and aerosols nine tenths.
        let expected = RAYLEIGH * 8.0 * 0.5 + HAZE * HAZE_HEIGHT * HAZE_ALBEDO * 0.9;
        assert!((lux / expected).abs_diff_eq(Vec3A::ONE, 0.25), "{lux} for {expected}");
    }
}
