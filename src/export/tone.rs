//! From radiance to pictures that need no exposure of their own.

use glam::Vec3;

use crate::mesh::luminance;

/// The median of a picture's lit texels is exposed to this.
const MIDDLE_GREY: f32 = 0.2;

/// The luminance to store as 1, so that these colours look well lit. It is 1 if all are black.
pub fn white_for(colours: impl Iterator<Item = Vec3>) -> f32 {
    let mut levels: Vec<f32> = colours.map(luminance).filter(|&level| level > 0.0).collect();
    if levels.is_empty() {
        return 1.0;
    }
    let mut level_at = |share: f32| {
        let place = (share * (levels.len() - 1) as f32) as usize;
        *levels.select_nth_unstable_by(place, f32::total_cmp).1
    };
    // In a dark room with a bright corner, the corner must not burn out.
    (level_at(0.5) / MIDDLE_GREY).max(level_at(0.9))
}

/// 8-bit sRGB. It is straight up to a knee, since an engine that draws an export tone-maps it again.
pub fn display(exposed: Vec3) -> [u8; 3] {
    const KNEE: f32 = 0.35;
    exposed.to_array().map(|part| {
        let shoulder = 1.0 - (1.0 - KNEE) * ((KNEE - part) / (1.0 - KNEE)).exp();
        egui::ecolor::gamma_u8_from_linear_f32(if part > KNEE { shoulder } else { part })
    })
}
