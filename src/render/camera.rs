//! A shot's camera, for a picture of some size.

use anyhow::{Result, ensure};
use glam::{DMat4, DVec3, Mat4, UVec2, Vec2, Vec3, Vec4};

use super::layout::{Camera, NEAR};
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
        let forward = (shot.target - shot.eye).normalize_or_zero().as_vec3();
        ensure!(forward != Vec3::ZERO, "the eye and the target must be two different points");
        // Straight up or down, any right will do.
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let half_height = (0.5 * shot.fov).to_radians().tan();
        let half_extent = Vec2::new(size.x as f32 / size.y as f32, 1.0) * half_height;
        Ok(Self {
            eye: shot.eye - anchor,
            camera: Camera { right, up: right.cross(forward), forward, half_extent },
            focal_pixels: 0.5 * size.y as f32 / half_height,
        })
    }

    /// `eye` is in world space. The view looks along -Z.
    pub fn view_from_world(&self, eye: DVec3) -> DMat4 {
        let Camera { right, up, forward, .. } = self.camera;
        let [x, y, z] = [right, up, -forward].map(|axis| axis.as_dvec3().extend(0.0));
        DMat4::from_cols(x, y, z, eye.extend(1.0)).inverse()
    }

    /// As `clip_position` in `glsl/render/frame.glsl`. `jitter` is in pixels.
    pub fn clip_from_view(&self, jitter: Vec2, size: UVec2) -> Mat4 {
        let (scale, shift) = (self.camera.half_extent.recip(), 2.0 * jitter / size.as_vec2());
        Mat4::from_cols(
            Vec4::X * scale.x,
            Vec4::NEG_Y * scale.y,
            Vec4::new(shift.x, shift.y, 0.0, -1.0),
            Vec4::Z * NEAR,
        )
    }

    /// Whether any of a sphere, given from the eye, may be in the picture.
    pub fn sees(&self, centre: Vec3, radius: f32) -> bool {
        let Camera { right, up, forward, half_extent } = self.camera;
        // A pixel wider, for the jitter.
        let slopes = half_extent + 1.0 / self.focal_pixels;
        let outside =
            Vec2::new(centre.dot(right), centre.dot(up)).abs() - slopes * centre.dot(forward);
        outside.cmple((1.0 + slopes * slopes).map(f32::sqrt) * radius).all()
    }
}
