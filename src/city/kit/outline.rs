//! What an HLOD proxy keeps of a module: a box and two colours.

use glam::{Vec3, Vec4};

use crate::mesh::TINTS;
use crate::mesh::{Texture, linear_from_srgb};
use crate::scene::world::Shape;

#[derive(Clone, Copy, Debug)]
pub struct Outline {
    pub bounds: [Vec3; 2],
    /// Seen from +Z, without its glass.
    pub front: Swatch,
    /// Seen from above.
    pub top: Swatch,
}

/// Sums of albedo times area, by the tint that they take; the last takes none.
#[derive(Clone, Copy, Debug, Default)]
pub struct Swatch {
    sums: [Vec3; TINTS + 1],
    area: f32,
}

impl Swatch {
    /// Its albedo times its area, and then that area.
    pub fn tinted(&self, tints: [Vec3; TINTS]) -> Vec4 {
        let tinted: Vec3 = self.sums.iter().zip(tints).map(|(&sum, tint)| sum * tint).sum();
        (tinted + self.sums[TINTS]).extend(self.area)
    }
}

impl Outline {
    pub fn of(Shape { mesh, window_of_triangle, .. }: &Shape) -> Self {
        let colours: Vec<Vec3> = (mesh.materials.iter())
            .map(|material| {
                let texture = material.base_colour_texture.as_ref();
                material.base_colour.truncate() * texture.map_or(Vec3::ONE, typical_colour)
            })
            .collect();
        let [mut front, mut top] = [Swatch::default(); 2];
        let walls = mesh.triangles.iter().zip(window_of_triangle).filter(|pair| pair.1.is_none());
        for (triangle, _) in walls {
            let [a, b, c] = mesh.positions(triangle);
            let (facing, material) = (0.5 * (b - a).cross(c - a), triangle.material as usize);
            let painted = mesh.vertices[triangle.corners[0] as usize].colour.truncate();
            let tint = mesh.materials[material].tint.map_or(TINTS, usize::from);
            for (swatch, area) in [(&mut front, facing.z.max(0.0)), (&mut top, facing.y.max(0.0))] {
                swatch.sums[tint] += colours[material] * painted * area;
                swatch.area += area;
            }
        }
        Self { bounds: mesh.bounds().unwrap_or_default(), front, top }
    }
}

/// The mean of some of its texels, weighted by their alpha.
fn typical_colour(texture: &Texture) -> Vec3 {
    /// A prime, so that the samples do not line up with the texture's rows.
    const STRIDE: usize = 1009;
    let texels = texture.image.as_chunks::<4>().0.iter().step_by(STRIDE);
    let sum: Vec4 = texels
        .map(|&[r, g, b, a]| Vec3::from([r, g, b].map(linear_from_srgb)).extend(1.0) * f32::from(a))
        .sum();
    sum.truncate() / sum.w.max(1.0)
}
