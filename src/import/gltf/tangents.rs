//! MikkTSpace tangents, which glTF prescribes for a normal map whose mesh brings none.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace};
use glam::{Affine2, Vec4};

use super::primitive::Surface;
use crate::mesh::Vertex;

/// Where a normal map lies on a surface.
#[derive(Clone, Copy)]
pub struct Mapping {
    pub on_second_uv: bool,
    pub texture_from_uv: Affine2,
}

/// Gives the vertices tangents, and splits those on which triangles disagree, as at a mirrored seam.
pub fn generate(surface: &mut Surface, mapping: Mapping) {
    // MikkTSpace searches the whole mesh for each triangle with no area, so it is not shown them.
    let has_area = |&index: &usize| {
        let [a, b, c] = surface.triangles[index].map(|at| surface.vertices[at as usize].position);
        a != b && b != c && c != a
    };
    let faces: Vec<usize> = (0..surface.triangles.len()).filter(has_area).collect();
    let mut job = Job { tangents: vec![[Vec4::ZERO; 3]; faces.len()], surface, mapping, faces };
    if job.faces.is_empty() || bevy_mikktspace::generate_tangents(&mut job).is_err() {
        return;
    }
    let Job { faces, tangents, .. } = job;
    let Surface { vertices, triangles } = surface;
    let mut copies = HashMap::new();
    for (face, tangents) in faces.into_iter().zip(tangents) {
        for (corner, tangent) in triangles[face].iter_mut().zip(tangents) {
            let vertex = vertices[*corner as usize];
            if vertex.tangent == Vec4::ZERO {
                vertices[*corner as usize].tangent = tangent;
            } else if vertex.tangent != tangent {
                let key = (*corner, tangent.to_array().map(f32::to_bits));
                *corner = *copies.entry(key).or_insert_with(|| {
                    vertices.push(Vertex { tangent, ..vertex });
                    vertices.len() as u32 - 1
                });
            }
        }
    }
}

struct Job<'a> {
    surface: &'a Surface,
    mapping: Mapping,
    /// Indices into the surface's triangles.
    faces: Vec<usize>,
    /// For each corner of each face.
    tangents: Vec<[Vec4; 3]>,
}

impl Job<'_> {
    fn vertex(&self, face: usize, corner: usize) -> &Vertex {
        &self.surface.vertices[self.surface.triangles[self.faces[face]][corner] as usize]
    }
}

impl Geometry for Job<'_> {
    fn num_faces(&self) -> usize {
        self.faces.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.vertex(face, corner).normal.normalize_or_zero().into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let vertex = self.vertex(face, corner);
        let uv = if self.mapping.on_second_uv { vertex.second_uv } else { vertex.uv };
        let point = self.mapping.texture_from_uv.transform_point2(uv);
        // glTF's v runs down the picture, and its bitangent up.
        [point.x, -point.y]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        let tangent = space.map(|space| Vec4::from(space.tangent_encoded()));
        self.tangents[face][corner] = tangent.filter(|all| all.is_finite()).unwrap_or_default();
    }
}
