//! A shot's camera, for a picture of some size.

use anyhow::{Result, ensure};
use glam::{DVec3, UVec2, Vec2, Vec3};

use super::layout::Camera;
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
