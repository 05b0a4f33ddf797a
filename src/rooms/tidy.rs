//! Brings a room's mesh and materials to the cheapest form that draws the same.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;
use image::RgbaImage;

use super::alpha_map::AlphaMap;
use super::face::vector_area;
use crate::mesh::{Alpha, Material, Mesh, Triangle};

/// A blended surface is unseen below the first alpha, and solid from the second.
const BLENDED: [f32; 2] = [0.02, 0.98];
const STENCIL_CUTOFF: f32 = 0.5;

/// Scales emission to `emission` cd/m² for a value of 1, drops the triangles that cannot be seen,
/// and gives each of the others the cheapest alpha mode that suits it. Exporters mark whole
/// models as blended, and rays pass only a few blended layers.
pub fn simplify_materials(mesh: &mut Mesh, emission: f32) {
    let Mesh { vertices, triangles, materials } = mesh;
    materials.iter_mut().for_each(|material| material.emissive *= emission);
    // Many items may share a picture, which is read only once.
    let mut pictures = HashMap::new();
    let mut variants = HashMap::new();
    let mut has_holes = vec![false; materials.len()];
    triangles.retain_mut(|triangle| {
        let material = &materials[triangle.material as usize];
        if material.alpha == Alpha::Opaque {
            return true;
        }
        let corners = triangle.corners.map(|corner| vertices[corner as usize]);
        let painted = Vec3::from(corners.map(|corner| corner.colour.w)) * material.base_colour.w;
        let ([least, most], is_stencil) =
            material.base_colour_texture.as_ref().map_or(([1.0; 2], false), |texture| {
                let read = || (AlphaMap::of(&texture.image), is_stencil(&texture.image));
                let (map, is_stencil) =
                    pictures.entry(Arc::as_ptr(&texture.image)).or_insert_with(read);
                (map.range(texture, &corners), *is_stencil)
            });
        let [least, most] = [least * painted.min_element(), most * painted.max_element()];
        if let Alpha::Mask(cutoff) = material.alpha {
            has_holes[triangle.material as usize] |= most >= cutoff && least < cutoff;
            return most >= cutoff;
        }
        let is_cut_out = is_stencil && least < BLENDED[0] && most >= BLENDED[1];
        if least >= BLENDED[1] || is_cut_out {
            let alpha = if is_cut_out { Alpha::Mask(STENCIL_CUTOFF) } else { Alpha::Opaque };
            let index = triangle.material;
            triangle.material = *variants.entry((index, is_cut_out)).or_insert_with(|| {
                materials.push(Material { alpha, ..materials[index as usize].clone() });
                materials.len() as u32 - 1
            });
        }
        most >= BLENDED[0]
    });
    // A cut-out costs a texture fetch at every candidate hit.
    for (material, has_holes) in materials.iter_mut().zip(has_holes) {
        if matches!(material.alpha, Alpha::Mask(_)) && !has_holes {
            material.alpha = Alpha::Opaque;
        }
    }
}

/// Whether a picture's alpha is an outline, as of a leaf, with values between only along its edge.
fn is_stencil(image: &RgbaImage) -> bool {
    let count = |range: std::ops::RangeInclusive<u8>| {
        image.pixels().filter(|texel| range.contains(&texel[3])).count()
    };
    2 * count(26..=229) < count(230..=255)
}

/// Takes the triangles that rays may pass through out of a mesh.
pub fn take_clear(mesh: &mut Mesh) -> Mesh {
    let is_clear = |triangle: &Triangle| mesh.materials[triangle.material as usize].is_clear();
    let (clear, solid) = mesh.triangles.iter().partition(|triangle| is_clear(triangle));
    mesh.triangles = clear;
    let clear = compact(mesh);
    mesh.triangles = solid;
    clear
}

/// Drops triangles of no area, and the vertices and materials that no triangle uses.
pub fn compact(mesh: &Mesh) -> Mesh {
    let mut compact = Mesh::default();
    compact.vertices.reserve_exact(mesh.vertices.len().min(3 * mesh.triangles.len()));
    let mut vertex_indices = vec![None; mesh.vertices.len()];
    let mut material_indices = vec![None; mesh.materials.len()];
    for &(mut triangle) in &mesh.triangles {
        if vector_area(mesh.positions(&triangle)) != Vec3::ZERO {
            triangle.corners = triangle.corners.map(|corner| {
                keep(corner, &mesh.vertices, &mut compact.vertices, &mut vertex_indices)
            });
            triangle.material = keep(
                triangle.material,
                &mesh.materials,
                &mut compact.materials,
                &mut material_indices,
            );
            compact.triangles.push(triangle);
        }
    }
    compact.vertices.shrink_to_fit();
    compact
}

/// The index in `kept` of `all[index]`, which is copied there the first time.
fn keep<T: Clone>(
    index: u32,
    all: &[T],
    kept: &mut Vec<T>,
    new_indices: &mut [Option<u32>],
) -> u32 {
    *new_indices[index as usize].get_or_insert_with(|| {
        kept.push(all[index as usize].clone());
        kept.len() as u32 - 1
    })
}
