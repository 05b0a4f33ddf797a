//! The host's camera.

use lamplight::glam::{DMat4, DQuat, DVec3, Mat4, UVec2, Vec4};

/// Metres to the near plane.
const NEAR: f32 = 0.1;

/// It looks along -Z.
pub struct Camera {
    pub size: UVec2,
    pub eye: DVec3,
    /// Radians, counter-clockwise as its holder sees it.
    pub roll: f64,
    pub focal_pixels: f32,
}

impl Camera {
    pub fn new(size: UVec2) -> Self {
        Self {
            size,
            eye: DVec3::new(0.0, 3.2, 0.0),
            roll: 0.12,
            focal_pixels: 0.6 * size.max_element() as f32,
        }
    }

    pub fn view_from_world(&self) -> DMat4 {
        DMat4::from_rotation_translation(DQuat::from_rotation_z(self.roll), self.eye).inverse()
    }

    /// Y points down in Vulkan's clip space. Depth is reversed, and there is no far plane.
    pub fn clip_from_view(&self) -> Mat4 {
        let scale = 2.0 * self.focal_pixels / self.size.as_vec2();
        Mat4::from_cols(Vec4::X * scale.x, Vec4::NEG_Y * scale.y, Vec4::NEG_W, Vec4::Z * NEAR)
    }
}
