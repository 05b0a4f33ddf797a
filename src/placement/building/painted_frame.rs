//! Frames and glazing bars that are painted, opaque, into the alpha of the glass's own texture.
//!
//! A window is drawn whatever its material, so an alpha-tested copy of the glass is put just before it.

use std::collections::{HashMap, HashSet};

use glam::Vec3;

use super::facet::area_vector;
use crate::import::picture::{colour_at, spread_over_triangle, uv_of};
use crate::mesh::{Alpha, Material, Mesh, Texture, Triangle};
use crate::scene::world::Shape;

/// A texel with this much alpha is opaque.
const OPAQUE: f32 = 0.9;

/// Glass that is clear over a smaller share than this is opaque glass cut to a shape, such as a disc.
const LEAST_CLEAR: f32 = 0.25;

/// Metres from the glass to its frame.
const OFFSET: f32 = 0.002;

/// The texels that are looked at in each triangle.
const SAMPLES: usize = 96;

#[derive(Default)]
pub struct PaintedFrames {
    /// For each material that has a frame, the alpha that parts it from the glass.
    cutoffs: Vec<(u32, f32)>,
    /// The triangles of those materials that are frame all over.
    opaque: Vec<usize>,
}

impl PaintedFrames {
    /// Also takes the triangles that are frame all over out of `is_glass`.
    pub fn find(mesh: &Mesh, is_glass: &mut [bool]) -> Self {
        let mut by_material = vec![Vec::new(); mesh.materials.len()];
        for triangle in (0..is_glass.len()).filter(|&triangle| is_glass[triangle]) {
            by_material[mesh.triangles[triangle].material as usize].push(triangle);
        }
        let mut frames = Self::default();
        for ((triangles, material), index) in by_material.iter().zip(&mesh.materials).zip(0..) {
            if let Some(texture) = &material.base_colour_texture
                && material.alpha != Alpha::Opaque
                && !triangles.is_empty()
                && texture.image.pixels().any(|texel| f32::from(texel[3]) >= 255.0 * OPAQUE)
            {
                frames.add(mesh, index, texture, triangles);
            }
        }
        frames.opaque.iter().for_each(|&triangle| is_glass[triangle] = false);
        frames
    }

    fn add(&mut self, mesh: &Mesh, material: u32, texture: &Texture, triangles: &[usize]) {
        let least_opaque = match mesh.materials[material as usize] {
            Material { alpha: Alpha::Mask(cutoff), base_colour, .. } => {
                (cutoff / base_colour.w).min(OPAQUE)
            }
            _ => OPAQUE,
        };
        // Over the triangles that are clear somewhere: their area, its clear part, and that part's alpha.
        let (mut area, mut clear_area, mut clear_alpha) = (0.0, 0.0, 0.0);
        let mut opaque = Vec::new();
        for &index in triangles {
            let triangle = &mesh.triangles[index];
            let samples = alphas(mesh, triangle, texture);
            let weight = area_vector(mesh.positions(triangle)).length() / samples.len() as f32;
            let clear = || samples.iter().filter(|&&alpha| alpha < least_opaque);
            if clear().next().is_none() {
                opaque.push(index);
                continue;
            }
            area += weight * samples.len() as f32;
            clear_area += weight * clear().count() as f32;
            clear_alpha += weight * clear().sum::<f32>();
        }
        if clear_area > LEAST_CLEAR * area {
            // Half way is where filtering puts the edge between a clear texel and an opaque one.
            let cutoff = (clear_alpha / clear_area).midpoint(1.0).min(least_opaque);
            self.cutoffs.push((material, cutoff));
            self.opaque.extend(opaque);
        }
    }

    /// Gives a shape its frames. Its mesh is `scale` metres to the unit, and `model` is the mesh
    /// that it was made from.
    pub fn add_to(&self, shape: &mut Shape, model: &Mesh, scale: Vec3) {
        let mesh = &mut shape.mesh;
        let mut frame_materials = HashMap::new();
        for &(glass, cutoff) in &self.cutoffs {
            let source = mesh.materials[glass as usize].clone();
            frame_materials.insert(glass, mesh.materials.len() as u32);
            let base_colour = source.base_colour.with_w(1.0);
            mesh.materials.push(Material { base_colour, alpha: Alpha::Mask(cutoff), ..source });
        }
        let opaque: HashSet<[u32; 3]> =
            self.opaque.iter().map(|&triangle| model.triangles[triangle].corners).collect();
        for index in 0..mesh.triangles.len() {
            let triangle = mesh.triangles[index];
            let Some(&material) = frame_materials.get(&triangle.material) else { continue };
            if shape.window_of_triangle[index].is_some() {
                let corners = triangle.corners.map(|corner| {
                    let mut vertex = mesh.vertices[corner as usize];
                    vertex.position += (vertex.normal / scale).normalize() * OFFSET / scale;
                    vertex.colour.w = 1.0;
                    mesh.vertices.push(vertex);
                    mesh.vertices.len() as u32 - 1
                });
                mesh.triangles.push(Triangle { corners, material });
                shape.window_of_triangle.push(None);
            } else if opaque.contains(&triangle.corners) {
                // Blended triangles would cast no shadow and hide nothing.
                mesh.triangles[index].material = material;
            }
        }
    }
}

/// The texture's alpha at points spread over a triangle.
fn alphas(mesh: &Mesh, triangle: &Triangle, texture: &Texture) -> Vec<f32> {
    let [a, b, c] = triangle.corners.map(|corner| uv_of(texture, &mesh.vertices[corner as usize]));
    (0..SAMPLES)
        .map(spread_over_triangle)
        .map(|weights| colour_at(texture, a + (b - a) * weights.x + (c - a) * weights.y).w)
        .collect()
}
