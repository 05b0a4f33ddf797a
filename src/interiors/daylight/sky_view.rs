//! The clear sky for every height of the sun: the sky-view LUT of Hillaire 2020, as a volume.

use std::sync::{Arc, LazyLock};

use anyhow::Result;
use glam::{UVec3, Vec3, Vec3A, vec3a};
use half::f16;
use rayon::prelude::*;

use super::SUN_LUX;
use super::atmosphere::Atmosphere;
use crate::gpu::layout::SKY_VIEW_SIDE;
use crate::gpu::{Format, Gpu, Image, ImageShape};
use crate::interiors::bake::texels::halves;
use crate::mesh::luminance;

const SIDE: usize = SKY_VIEW_SIDE as usize;
const SLICES: usize = 40;
/// The square roots of the lowest and the highest sun, -16° and 90°, with their signs.
const ROOTS: [f32; 2] = [-4.0, 9.487];

/// The sky under one sun, in cd/m².
struct Slice {
    /// Rows of one elevation, as `clear_sky` in `glsl/common/sky.glsl` reads them.
    texels: Vec<Vec3>,
    /// The cosine-weighted mean.
    overhead: Vec3,
}

// No thread of the pool may wait for this while it is being made, so it has a pool of its own.
static SKIES: LazyLock<Vec<Slice>> = LazyLock::new(|| {
    let make = || {
        let atmosphere = Atmosphere::new();
        (0..SLICES).into_par_iter().map(|index| slice(&atmosphere, index)).collect()
    };
    let pool = rayon::ThreadPoolBuilder::new().build().expect("threads can be started");
    std::thread::scope(|scope| scope.spawn(|| pool.install(make)).join())
        .expect("the sky's arithmetic does not panic")
});

fn slice(atmosphere: &Atmosphere, index: usize) -> Slice {
    let root = ROOTS[0] + (ROOTS[1] - ROOTS[0]) * index as f32 / (SLICES - 1) as f32;
    let (up, level) = (root * root.abs()).to_radians().sin_cos();
    let (mut texels, mut sum, mut total) = (Vec::new(), Vec3::ZERO, 0.0);
    for texel in 0..SIDE * SIDE {
        let [u, v] = [texel % SIDE, texel / SIDE].map(|at| at as f32 / (SIDE - 1) as f32);
        // Half of the azimuth from the sun has the sine u, and the elevation has the sine v².
        let (azimuth, rise) = (2.0 * u.asin(), v * v);
        let direction = vec3a((1.0 - rise * rise).sqrt(), rise, 0.0).rotate_y(azimuth);
        let radiance = atmosphere.radiance(direction, vec3a(level, up, 0.0)) * Vec3A::from(SUN_LUX);
        let radiance = Vec3::from(radiance) + 1e-6;
        let half_step = 0.5 / (SIDE - 1) as f32;
        let weight = v.powi(3)
            * if v == 1.0 { 0.5 } else { 1.0 }
            * ((u + half_step).min(1.0).asin() - (u - half_step).max(0.0).asin());
        (sum, total) = (sum + radiance * weight, total + weight);
        texels.push(radiance);
    }
    Slice { texels, overhead: sum / total }
}

/// Where a sun lies among the slices.
#[derive(Clone, Copy)]
pub struct SkyView {
    /// The texture's third coordinate.
    pub depth: f32,
    /// The cosine-weighted mean of the sky, in cd/m². The texture is relative to its luminance.
    pub overhead: Vec3,
}

impl SkyView {
    /// `rise` is the sine of the sun's elevation.
    pub fn new(rise: f32) -> Self {
        let degrees = rise.clamp(-1.0, 1.0).asin().to_degrees();
        let share = (degrees.abs().sqrt().copysign(degrees) - ROOTS[0]) / (ROOTS[1] - ROOTS[0]);
        let place = (share * (SLICES - 1) as f32).clamp(0.0, SLICES as f32 - 1.001);
        let [low, high] = [0, 1].map(|next| SKIES[place as usize + next].overhead);
        // Twilight fades exponentially.
        let overhead = low * (high / low).powf(place.fract());
        Self { depth: (place + 0.5) / SLICES as f32, overhead }
    }

    pub const SHAPE: ImageShape =
        ImageShape::Volume(UVec3::new(SKY_VIEW_SIDE, SKY_VIEW_SIDE, SLICES as u32));

    /// RGBA in half precision.
    pub fn texels() -> Vec<f16> {
        let slices = SKIES.iter();
        halves(&Vec::from_iter(
            slices.flat_map(|it| it.texels.iter().map(|texel| texel / luminance(it.overhead))),
        ))
    }

    pub fn texture(gpu: &Arc<Gpu>) -> Result<Image> {
        let format = Format::R16G16B16A16_SFLOAT;
        Image::texture(gpu, Self::SHAPE, 1, format, bytemuck::cast_slice(&Self::texels()))
    }
}
