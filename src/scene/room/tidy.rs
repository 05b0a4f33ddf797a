//! Leaves a room only what its renderer uses.

use glam::Vec3;

use super::face::vector_area;
use crate::scene::mesh::{Alpha, Material, Mesh};

const BLEND_CUTOFF: f32 = 0.5;

/// Makes materials two-sided, diffuse and never blended, with `emission` cd/m² for a value of 1,
/// and drops the triangles that then cannot be seen.
pub fn simplify_materials(mesh: &mut Mesh, emission: f32) {
    for material in &mut mesh.materials {
        material.emissive *= emission;
        material.double_sided = true;
        (material.normal_texture, material.metallic_roughness_texture) = (None, None);
        if material.alpha == Alpha::Blend {
            material.alpha = Alpha::Mask(BLEND_CUTOFF);
        }
    }
    let ranges: Vec<[f32; 2]> = mesh.materials.iter().map(alpha_range).collect();
    let mut has_holes = vec![false; mesh.materials.len()];
    let Mesh { vertices, triangles, materials } = mesh;
    triangles.retain(|triangle| {
        let index = triangle.material as usize;
        let Alpha::Mask(cutoff) = materials[index].alpha else { return true };
        let painted = Vec3::from(triangle.corners.map(|corner| vertices[corner as usize].colour.w));
        let is_seen = ranges[index][1] * painted.max_element() >= cutoff;
        has_holes[index] |= is_seen && ranges[index][0] * painted.min_element() < cutoff;
        is_seen
    });
    // A cut-out costs a texture fetch at every candidate hit.
    for (material, _) in materials.iter_mut().zip(has_holes).filter(|(_, has_holes)| !has_holes) {
        material.alpha = Alpha::Opaque;
    }
}

/// The least and greatest alpha anywhere on a cut-out material.
fn alpha_range(material: &Material) -> [f32; 2] {
    let texture = material.base_colour_texture.as_ref().filter(|_| material.alpha != Alpha::Opaque);
    let bytes = texture.map(|texture| &texture.image).map_or([255; 2], |image| {
        image
            .pixels()
            .fold([255, 0], |[least, most], texel| [texel[3].min(least), texel[3].max(most)])
    });
    bytes.map(|byte| f32::from(byte) / 255.0 * material.base_colour.w)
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
