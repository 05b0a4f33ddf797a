//! Simplifies rooms for the mode `raster`, with meshoptimizer.

use glam::Vec3;
use meshopt::{SimplifyOptions, VertexDataAdapter};

/// As [`Simplify`](crate::interiors::bake::Simplify).
pub fn simplify(positions: &[Vec3], corners: &[u32], error: f32) -> Vec<u32> {
    let vertices = VertexDataAdapter::new(bytemuck::cast_slice(positions), size_of::<Vec3>(), 0);
    let vertices = vertices.expect("the positions are whole vertices");
    // Furniture is mostly flat-shaded, so without `Permissive` nearly every edge would be a seam.
    let options = SimplifyOptions::ErrorAbsolute | SimplifyOptions::Permissive;
    meshopt::simplify(corners, &vertices, 0, error, options, None)
}
