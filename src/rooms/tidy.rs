//! Leaves a room only what its renderer uses.

use glam::Vec3;
use image::Rgba;

use super::alpha_map::AlphaMap;
use super::face::vector_area;
use crate::mesh::{Alpha, Mesh, Texture};

const BLEND_CUTOFF: f32 = 0.5;
/// From here up a surface is purely diffuse, as in `mirror_share` in `glsl/lib/reflectance.glsl`.
const MATT_ROUGHNESS: f32 = 0.35;

/// Makes materials two-sided, without bumps and never blended, with `emission` cd/m² for a value of 1,
/// and drops the triangles that then cannot be seen.
pub fn simplify_materials(mesh: &mut Mesh, emission: f32) {
    for material in &mut mesh.materials {
        material.emissive *= emission;
        material.double_sided = true;
        material.normal_texture = None;
        let factor = material.roughness;
        let is_glossy = |texel: &Rgba<u8>| factor * f32::from(texel[1]) / 255.0 < MATT_ROUGHNESS;
        let is_matt = |texture: &mut Texture| !texture.image.pixels().any(is_glossy);
        if material.metallic_roughness_texture.take_if(is_matt).is_some() {
            material.roughness = 1.0;
        }
        if material.alpha == Alpha::Blend {
            material.alpha = Alpha::Mask(BLEND_CUTOFF);
        }
    }
    let Mesh { vertices, triangles, materials } = mesh;
    let maps: Vec<Option<AlphaMap>> = materials.iter().map(AlphaMap::of).collect();
    let mut has_holes = vec![false; materials.len()];
    triangles.retain(|triangle| {
        let index = triangle.material as usize;
        let Alpha::Mask(cutoff) = materials[index].alpha else { return true };
        let corners = triangle.corners.map(|corner| vertices[corner as usize]);
        let painted =
            Vec3::from(corners.map(|corner| corner.colour.w)) * materials[index].base_colour.w;
        let [least, most] =
            maps[index].as_ref().map_or([1.0; 2], |map| map.range(corners.map(|corner| corner.uv)));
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
