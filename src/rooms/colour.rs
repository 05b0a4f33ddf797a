//! The mean colours of triangles.

use glam::{Vec3, Vec4};

use crate::import::picture::{colour_at, spread_over_triangle, uv_of};
use crate::mesh::{Mesh, Texture, Triangle};

pub fn albedo(mesh: &Mesh, triangle: &Triangle) -> Vec3 {
    let material = &mesh.materials[triangle.material as usize];
    let painted =
        triangle.corners.iter().map(|&corner| mesh.vertices[corner as usize].colour).sum::<Vec4>()
            / 3.0;
    (material.base_colour * painted).truncate()
        * mean_texel(mesh, triangle, material.base_colour_texture.as_ref())
}

pub fn emission(mesh: &Mesh, triangle: &Triangle) -> Vec3 {
    match &mesh.materials[triangle.material as usize] {
        material if material.emissive == Vec3::ZERO => Vec3::ZERO,
        material if material.prelit => material.emissive * albedo(mesh, triangle),
        material => {
            material.emissive * mean_texel(mesh, triangle, material.emissive_texture.as_ref())
        }
    }
}

fn mean_texel(mesh: &Mesh, triangle: &Triangle, texture: Option<&Texture>) -> Vec3 {
    let Some(texture) = texture else { return Vec3::ONE };
    let [a, b, c] = triangle.corners.map(|corner| uv_of(texture, &mesh.vertices[corner as usize]));
    let span = texture.texture_from_uv.transform_vector2(a.max(b).max(c) - a.min(b).min(c));
    let count = ((span.length() * 64.0) as usize).clamp(1, 64);
    let texel = |index: usize| {
        let weights = spread_over_triangle(index);
        colour_at(texture, a + (b - a) * weights.x + (c - a) * weights.y).truncate()
    };
    (0..count).map(texel).sum::<Vec3>() / count as f32
}
