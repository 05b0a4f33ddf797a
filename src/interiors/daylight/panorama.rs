//! A sky from an equirectangular picture. Its sun becomes a light of its own, so that it casts
//! sharp shadows and shines into rooms.

use std::borrow::Cow;
use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::{UVec2, Vec2, Vec3, vec3};
use image::Rgb32FImage;

use super::Daylight;
use crate::gpu::{Format, Gpu, Image, ImageShape};
use crate::interiors::bake::texels::pack_colour;
use crate::mesh::luminance;

/// The most texels along the width of the picture that is seen, and of the one that lights the scene.
const VISIBLE_WIDTH: u32 = 8192;
const LIGHTING_WIDTH: u32 = 128;
/// Radians round the brightest texel that may be the sun. The sky under it is that of a ring as wide again.
const SUN_REACH: f32 = 0.06;
/// To count as a sun it must be so many times as bright as that ring, and give this share of the sky's light.
const SUN_CONTRAST: f32 = 20.0;
const SUN_SHARE: f32 = 0.1;
/// The sun is seen with so many cd/m² for each of its lux, as the built-in one is. No one sample could average the real disc.
const SEEN_SUN: f32 = 12.0;

/// A window samples the sky with few rays, so a small lamp in the picture would light one window and miss the next.
/// What lies above so many times the picture's mean is therefore spread, with this standard deviation in radians.
const HOT_SPOT: f32 = 4.0;
const HOT_SPOT_SPREAD: f32 = 0.3;

/// An equirectangular picture in rows from the top.
#[derive(Clone, Debug)]
pub struct Equirect {
    pub size: UVec2,
    pub texels: Vec<Vec3>,
}

/// A picture of all that surrounds a scene, which takes the place of the built-in sky.
#[derive(Clone, Debug)]
pub struct Panorama {
    /// Both are over `unit`.
    pub(in crate::interiors) visible: Equirect,
    pub(in crate::interiors) lighting: Equirect,
    pub(super) unit: f32,
    /// The yaw, in whole turns.
    pub(super) turn: f32,
    /// These are in the picture's own units. The means of the two halves are cosine-weighted.
    overhead: Vec3,
    pub(super) ground: Vec3,
    to_sun: Vec3,
    sun_lux: Vec3,
}

impl Panorama {
    /// The middle of `picture` is +X, and its right half has +Z, as in Blender and three.js. `yaw`
    /// turns it by so many radians from +Z towards +X.
    ///
    /// # Errors
    ///
    /// If the picture is not twice as wide as it is high, or is black.
    pub fn new(picture: Rgb32FImage, yaw: f32) -> Result<Self> {
        let size = UVec2::from(picture.dimensions());
        ensure!(
            size.y > 0 && size.x.abs_diff(2 * size.y) <= size.x / 50 + 1,
            "it is {}x{}, and an equirectangular picture is twice as wide as it is high",
            size.x,
            size.y
        );
        // A sun that overflowed half precision is stored as infinite.
        let sane = |part: f32| if part == f32::INFINITY { 65504.0 } else { part.max(0.0) };
        let texels = picture.pixels().map(|texel| Vec3::from(texel.0.map(sane))).collect();
        drop(picture);
        let mut visible = Equirect { size, texels };
        if let Cow::Owned(narrower) = visible.narrowed(VISIBLE_WIDTH) {
            visible = narrower;
        }
        let (to_sun, sun) = visible.find_sun();
        let sun_lux: Vec3 = sun.iter().map(|&(at, excess)| excess * visible.solid_angle(at)).sum();
        sun.iter().for_each(|&(at, excess)| visible.texels[at] -= excess);
        let mut lighting = visible.narrowed(LIGHTING_WIDTH).into_owned();
        for (at, excess) in sun {
            visible.texels[at] += excess.min(SEEN_SUN * sun_lux);
        }
        lighting.spread_hot_spots();
        let [overhead, ground] = [1.0, -1.0].map(|side| lighting.mean(side));
        let unit = luminance(overhead + ground).max(1e-3 * luminance(sun_lux));
        ensure!(unit.is_normal(), "it is black");
        visible.texels.iter_mut().chain(&mut lighting.texels).for_each(|texel| *texel /= unit);
        let (turn, to_sun) = ((yaw / TAU).rem_euclid(1.0), to_sun.rotate_y(yaw));
        Ok(Self { visible, lighting, unit, turn, overhead, ground, to_sun, sun_lux })
    }

    /// Its light and the exposure for that, if its value 1 is `luminance` cd/m².
    pub fn daylight(&self, luminance: f32) -> Daylight {
        let sky = self.overhead * luminance;
        let daylight = Daylight {
            to_sun: self.to_sun,
            sun_lux: self.sun_lux * luminance,
            atmosphere: 0.0,
            zenith: sky,
            horizon: sky,
            cloud_lit: sky,
            cloud_shade: sky,
            panorama: luminance,
            white: 1.0,
        };
        daylight.adapted()
    }

    /// The visible picture, and the one that lights the scene. That is a volume, as the built-in sky's is.
    pub(in crate::interiors) fn upload(&self, gpu: &Arc<Gpu>) -> Result<[Image; 2]> {
        let upload = |picture: &Equirect, shape| {
            let words = Vec::from_iter(picture.texels.iter().copied().map(pack_colour));
            let format = Format::E5B9G9R9_UFLOAT_PACK32;
            Image::texture(gpu, shape, 1, format, bytemuck::cast_slice(&words))
        };
        Ok([
            upload(&self.visible, ImageShape::Flat(self.visible.size))?,
            upload(&self.lighting, ImageShape::Volume(self.lighting.size.extend(1)))?,
        ])
    }
}

impl Equirect {
    /// Box-filtered to at most this width.
    pub fn narrowed(&self, width: u32) -> Cow<'_, Self> {
        if self.size.x <= width {
            return Cow::Borrowed(self);
        }
        let size = UVec2::new(width, width / 2);
        let mut sums = vec![glam::Vec4::ZERO; size.element_product() as usize];
        for (at, texel) in (0..).zip(&self.texels) {
            let place =
                (UVec2::new(at % self.size.x, at / self.size.x) * size + size / 2) / self.size;
            sums[(place.y * width + place.x) as usize] += texel.extend(1.0);
        }
        let texels = sums.iter().map(|sum| sum.truncate() / sum.w.max(1.0)).collect();
        Cow::Owned(Self { size, texels })
    }

    /// Keeps the picture's whole flux.
    fn spread_hot_spots(&mut self) {
        let cells = Vec::from_iter(
            (0..self.texels.len()).map(|at| (self.direction(at), self.solid_angle(at))),
        );
        let flux: Vec3 = self.texels.iter().zip(&cells).map(|(texel, cell)| texel * cell.1).sum();
        let limit = Vec3::splat(HOT_SPOT * flux.max_element() / (2.0 * TAU));
        let mut spread = Vec::from_iter(self.texels.iter().map(|texel| texel.min(limit)));
        for (texel, &(centre, solid_angle)) in self.texels.iter().zip(&cells) {
            let excess = (texel - limit).max(Vec3::ZERO) * solid_angle;
            if excess == Vec3::ZERO {
                continue;
            }
            let lobe =
                |direction: Vec3| ((direction.dot(centre) - 1.0) / HOT_SPOT_SPREAD.powi(2)).exp();
            let weights = Vec::from_iter(cells.iter().map(|cell| lobe(cell.0)));
            let total: f32 = weights.iter().zip(&cells).map(|(weight, cell)| weight * cell.1).sum();
            spread
                .iter_mut()
                .zip(weights)
                .for_each(|(texel, weight)| *texel += excess * weight / total);
        }
        self.texels = spread;
    }

    fn direction(&self, at: usize) -> Vec3 {
        let texel = UVec2::new(at as u32 % self.size.x, at as u32 / self.size.x);
        let Vec2 { x: u, y: v } = (texel.as_vec2() + 0.5) / self.size.as_vec2();
        let ((along_z, along_x), (level, up)) = (((u - 0.5) * TAU).sin_cos(), (v * PI).sin_cos());
        vec3(along_x * level, up, along_z * level)
    }

    fn solid_angle(&self, at: usize) -> f32 {
        let rise = |row: u32| (row as f32 / self.size.y as f32 * PI).cos();
        let row = at as u32 / self.size.x;
        (rise(row) - rise(row + 1)) * TAU / self.size.x as f32
    }

    /// Of the upper half for a `side` of 1, and of the lower for -1.
    fn mean(&self, side: f32) -> Vec3 {
        let weight = |at| (self.direction(at).y * side).max(0.0) * self.solid_angle(at);
        let weighted =
            self.texels.iter().enumerate().map(|(at, texel)| texel.extend(1.0) * weight(at));
        let sum: glam::Vec4 = weighted.sum();
        sum.truncate() / sum.w.max(1e-9)
    }

    /// The direction to the sun, and its texels with what it adds to each. There are none without a sun.
    fn find_sun(&self) -> (Vec3, Vec<(usize, Vec3)>) {
        let level = |at: usize| luminance(self.texels[at]);
        let peak = (0..self.texels.len() / 2).max_by(|&a, &b| level(a).total_cmp(&level(b)));
        let (peak, width) = (peak.unwrap_or(0), self.size.x as usize);
        // In a small picture the sun is at least a texel wide.
        let (centre, reach) = (self.direction(peak), SUN_REACH.max(1.5 * TAU / width as f32));
        let span = (2.0 * reach / PI * self.size.y as f32 + 1.0) as usize * width;
        let row = peak / width * width;
        let near = row.saturating_sub(span)..(row + width + span).min(self.texels.len());
        let within = |angle: f32, at: &usize| self.direction(*at).dot(centre) > angle.cos();
        let (disc, ring): (Vec<_>, Vec<_>) =
            near.filter(|at| within(2.0 * reach, at)).partition(|at| within(reach, at));
        let sky = ring.iter().map(|&at| self.texels[at]).sum::<Vec3>() / ring.len().max(1) as f32;
        // Every channel of a sun is above zero, since shaders ask only its red whether it is up.
        let excess = |at: usize| (self.texels[at] - sky).max(self.texels[at] * 1e-6 + 1e-12);
        let flux = |at: usize| luminance(excess(at)) * self.solid_angle(at);
        let lux: f32 = disc.iter().map(|&at| flux(at)).sum();
        let total: f32 =
            (0..self.texels.len() / 2).map(|at| level(at) * self.solid_angle(at)).sum();
        if level(peak) <= SUN_CONTRAST * luminance(sky) || lux < 0.5 * SUN_SHARE * (total - lux) {
            return (Vec3::NEG_Y, Vec::new());
        }
        let to_sun: Vec3 = disc.iter().map(|&at| self.direction(at) * flux(at) / lux).sum();
        (to_sun.normalize(), disc.iter().map(|&at| (at, excess(at))).collect())
    }
}

#[cfg(test)]
mod tests {
    use image::Rgb;

    use super::*;

    #[test]
    fn a_sun_is_taken_out_with_its_place_and_its_light() {
        // One texel, 45.18° up, and 89.82° from the middle towards +Z.
        let mut picture = Rgb32FImage::from_pixel(1024, 512, Rgb([2.0; 3]));
        picture[(767, 127)] = Rgb([1e6 + 2.0; 3]);
        let daylight = Panorama::new(picture, PI / 2.0).unwrap().daylight(10.0);
        assert!(daylight.to_sun.abs_diff_eq(vec3(1.0, 1.0, 0.0).normalize(), 0.005));
        let lux = 1e7 * (PI / 512.0).powi(2) * 45.18_f32.to_radians().cos();
        assert!((daylight.sun_lux.y / lux - 1.0).abs() < 0.005, "{daylight:?}");
        assert!(daylight.zenith.abs_diff_eq(Vec3::splat(20.0), 0.05));
    }

    #[test]
    fn an_overcast_sky_has_no_sun_and_a_wrong_picture_is_refused() {
        let sky = |width, height, top: f32| {
            let texel = |_, y| Rgb([top * (1.0 - y as f32 / height as f32); 3]);
            Panorama::new(Rgb32FImage::from_fn(width, height, texel), 0.0)
        };
        assert_eq!(sky(64, 32, 1.0).unwrap().daylight(1.0).sun_lux, Vec3::ZERO);
        assert!(sky(32, 32, 1.0).unwrap_err().to_string().contains("twice as wide"));
        assert!(sky(64, 32, f32::NAN).unwrap_err().to_string().contains("black"));
    }

    #[test]
    fn a_lamp_that_is_not_the_sun_is_spread_and_keeps_its_flux() {
        let mut picture = Equirect { size: UVec2::new(64, 32), texels: vec![Vec3::ONE; 64 * 32] };
        picture.texels[9 * 64 + 48].z = 900.0;
        let flux = |picture: &Equirect| -> Vec3 {
            picture
                .texels
                .iter()
                .enumerate()
                .map(|(at, texel)| texel * picture.solid_angle(at))
                .sum()
        };
        let before = flux(&picture);
        picture.spread_hot_spots();
        assert!(flux(&picture).abs_diff_eq(before, 1e-2));
        assert!(picture.texels.iter().all(|texel| texel.x == 1.0 && texel.z < 25.0));
    }
}
