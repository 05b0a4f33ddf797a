//! Strips a room's mesh and materials of what its renderer does not use.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec3;

use super::alpha_map::AlphaMap;
use super::face::vector_area;
use crate::mesh::{Alpha, Mesh, Texture};

const BLEND_CUTOFF: f32 = 0.5;
/// From here up a surface is purely diffuse, as in `mirror_share` in `glsl/common/reflectance.glsl`.
const MATT_ROUGHNESS: f32 = 0.35;

/// Takes the materials' normal maps away, turns blending into alpha testing, and scales emission to
/// `emission` cd/m² for a value of 1. Drops the triangles that then cannot be seen.
pub fn simplify_materials(mesh: &mut Mesh, emission: f32) {
    // Many items may share a picture, which is read only once.
    let (mut least_roughness, mut alpha_maps) = (HashMap::new(), HashMap::new());
    for material in &mut mesh.materials {
        material.emissive *= emission;
        material.normal_texture = None;
        let factor = material.roughness;
        let is_matt = |Texture { image, .. }: &mut Texture| {
            let find = || image.pixels().map(|texel| texel[1]).min().unwrap_or(u8::MAX);
            let least = *least_roughness.entry(Arc::as_ptr(image)).or_insert_with(find);
            factor * f32::from(least) / 255.0 >= MATT_ROUGHNESS
        };
        if material.metallic_roughness_texture.take_if(is_matt).is_some() {
            material.roughness = 1.0;
        }
        if material.alpha == Alpha::Blend {
            material.alpha = Alpha::Mask(BLEND_CUTOFF);
        }
    }
    let Mesh { vertices, triangles, materials } = mesh;
    let mut has_holes = vec![false; materials.len()];
    triangles.retain(|triangle| {
        let index = triangle.material as usize;
        let Alpha::Mask(cutoff) = materials[index].alpha else { return true };
        let corners = triangle.corners.map(|corner| vertices[corner as usize]);
        let painted =
            Vec3::from(corners.map(|corner| corner.colour.w)) * materials[index].base_colour.w;
        let [least, most] =
            materials[index].base_colour_texture.as_ref().map_or([1.0; 2], |texture| {
                let map = alpha_maps.entry(Arc::as_ptr(&texture.image));
                map.or_insert_with(|| AlphaMap::of(&texture.image)).range(texture, &corners)
            });
        let is_seen = most * painted.max_element() >= cutoff;
        has_holes[index] |= is_seen && least * painted.min_element() < cutoff;
        is_seen
    });
    // A cut-out costs a texture fetch at every candidate hit.
    for (material, _) in materials.iter_mut().zip(has_holes).filter(|(_, has_holes)| !has_holes) {
        material.alpha = Alpha::Opaque;
    }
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
