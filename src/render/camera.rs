//! A shot's camera, for a picture of some size.

use anyhow::{Result, ensure};
use glam::{DMat4, DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::layout::{Camera, NEAR, ORTHOGRAPHIC_FAR};
use crate::scene::shot::Shot;

#[derive(Clone, Copy, Debug)]
pub struct Viewpoint {
    /// Relative to the world's anchor.
    pub eye: DVec3,
    pub camera: Camera,
    pub focal_pixels: f32,
}

impl Viewpoint {
    pub fn new(shot: &Shot, anchor: DVec3, size: UVec2) -> Result<Self> {
        ensure!(
            shot.fov > 0.0 && shot.fov < 180.0,
            "a field of view must lie between 0 and 180 degrees, not at {}",
            shot.fov
        );
        ensure!(
            shot.ortho.is_none_or(|height| height.is_normal() && height > 0.0),
            "an orthographic picture must be more than 0 metres high"
        );
        let [right, up, forward] = shot.axes();
        ensure!(forward != Vec3::ZERO, "the eye and the target must be two different points");
        let half_height = shot.half_height();
        let half_extent = Vec2::new(size.x as f32 / size.y as f32, 1.0) * half_height;
        let mut shift = Vec2::from(shot.shift) * Vec2::new(2.0, -2.0) * half_height;
        ensure!(shift.is_finite() && up.is_finite(), "the shift and the roll must be finite");
        let mut eye = shot.eye - anchor;
        // An orthographic camera is shifted by moving it.
        if shot.ortho.is_some() {
            eye += (right * shift.x - up * shift.y).as_dvec3();
            shift = Vec2::ZERO;
        }
        let is_orthographic = shot.ortho.is_some().into();
        Ok(Self {
            eye,
            camera: Camera { right, up, forward, half_extent, shift, is_orthographic },
            focal_pixels: 0.5 * size.y as f32 / half_height,
        })
    }

    /// The view looks along -Z.
    pub fn view_from_world(&self, anchor: DVec3) -> DMat4 {
        let Camera { right, up, forward, .. } = self.camera;
        let [x, y, z] = [right, up, -forward].map(|axis| axis.as_dvec3().extend(0.0));
        DMat4::from_cols(x, y, z, (anchor + self.eye).extend(1.0)).inverse()
    }

    /// As `clip_position` in `glsl/render/frame.glsl`. `jitter` is in pixels.
    pub fn clip_from_view(&self, jitter: Vec2, size: UVec2) -> Mat4 {
        let scale = self.camera.half_extent.recip();
        let shift = 2.0 * jitter / size.as_vec2() + self.camera.shift * scale;
        let [z, w] = if self.camera.is_orthographic == 0 {
            [Vec4::new(shift.x, shift.y, 0.0, -1.0), Vec4::Z * NEAR]
        } else {
            [Vec4::Z / ORTHOGRAPHIC_FAR, Vec4::new(-shift.x, -shift.y, 1.0, 1.0)]
        };
        Mat4::from_cols(Vec4::X * scale.x, Vec4::NEG_Y * scale.y, z, w)
    }

    /// Whether any of a sphere, given from the eye, may be in the picture.
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let Camera { right, up, forward, half_extent, shift, is_orthographic } = self.camera;
        // A pixel wider, for the jitter.
        let slopes = half_extent + 1.0 / self.focal_pixels;
        let ahead = if is_orthographic == 0 { centre.dot(forward) } else { 1.0 };
        let outside =
            (Vec2::new(centre.dot(right), -centre.dot(up)) - shift * ahead).abs() - slopes * ahead;
        let steepest = if is_orthographic == 0 { slopes + shift.abs() } else { Vec2::ZERO };
        outside.cmple((1.0 + steepest * steepest).map(f32::sqrt) * radius).all()
    }
}
