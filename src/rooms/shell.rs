//! Tells shell from furniture, and takes the front wall away.

use std::collections::HashMap;

use glam::Vec3;

use super::SHELL_THICKNESS;
use super::face::{Face, vector_area};
use super::walls;
use crate::geometry::back_to_back::BackToBack;
use crate::mesh::Mesh;

/// The shell's thickness, with room for the rounding of what was cut at exactly that distance.
const SLAB: f32 = SHELL_THICKNESS + 1e-4;
/// Metres: no wall is thicker, though a cupboard may be deeper.
const THICKEST_WALL: f32 = 0.55;

/// The face of the shell that a triangle lies along; in a corner, the one that it is most parallel to.
pub fn face_along(bounds: [Vec3; 2], corners: [Vec3; 3]) -> Option<Face> {
    let area = vector_area(corners).abs();
    (Face::SHELL.into_iter())
        .filter(|face| corners.iter().all(|&corner| face.depth(bounds, corner) <= SLAB))
        .max_by(|a, b| area[a.axis].total_cmp(&area[b.axis]))
}

/// Removes a wall at the front, through its whole thickness, with what lies flat on it.
pub fn open_front(mesh: &mut Mesh, bounds: [Vec3; 2]) {
    let is_part_of_wall = |sheet: &walls::Sheet| match sheet.depth {
        depth if depth <= SLAB => sheet.span.max_element() >= 0.8 && sheet.coverage >= 0.02,
        depth => depth <= THICKEST_WALL && sheet.is_wall(),
    };
    let wall = walls::sheets(mesh, bounds, Face::FRONT).into_iter().rfind(is_part_of_wall);
    // Even with no wall, nothing may lie in the plane of the glass.
    let reach = wall.map_or(1e-3, |wall| wall.depth + SLAB);
    let inner = walls::inside(mesh, bounds);
    let mut triangles = std::mem::take(&mut mesh.triangles);
    triangles.retain(|triangle| {
        let corners = mesh.positions(triangle);
        let area = vector_area(corners).abs();
        let runs_to_the_front =
            area.z < 0.5 * area.length() && face_along(inner, corners).is_some();
        runs_to_the_front || corners.iter().any(|corner| corner.z < -reach)
    });
    mesh.triangles = triangles;
}

/// For each triangle, whether it is shell.
///
/// Shell lies along a face of the box. So do a sofa's back and a chair's feet, but they belong to
/// a connected piece that mostly does not, and stay with it so that it remains a closed solid.
pub fn classify(mesh: &Mesh, bounds: [Vec3; 2]) -> Vec<bool> {
    let piece_of_triangle = pieces(mesh);
    let corners = || mesh.triangles.iter().map(|triangle| mesh.positions(triangle));
    let faces: Vec<Option<Face>> = corners().map(|corners| face_along(bounds, corners)).collect();
    let mut areas = vec![PieceArea::default(); mesh.vertices.len()];
    for ((corners, face), &piece) in corners().zip(&faces).zip(&piece_of_triangle) {
        let area = vector_area(corners).length();
        areas[piece].total += area;
        if let Some(face) = face {
            areas[piece].along += area;
            areas[piece].faces_covered += area / face.size(bounds).element_product();
        }
    }
    let is_structure =
        |piece: &PieceArea| piece.along >= 0.55 * piece.total || piece.faces_covered >= 0.5;
    faces
        .iter()
        .zip(piece_of_triangle)
        .map(|(face, piece)| face.is_some() && is_structure(&areas[piece]))
        .collect()
}

/// For each triangle, whether it is the outer one of two that lie back to back along the box.
pub fn outer_sides(mesh: &Mesh, bounds: [Vec3; 2], pairs: &BackToBack) -> Vec<bool> {
    let is_outer = |index: usize| {
        let corners = mesh.positions(&mesh.triangles[index]);
        face_along(bounds, corners)
            .is_some_and(|face| vector_area(corners).dot(face.outward()) > 0.0)
    };
    (0..mesh.triangles.len()).map(|index| pairs.is_paired(index) && is_outer(index)).collect()
}

#[derive(Clone, Copy, Default)]
struct PieceArea {
    total: f32,
    /// What lies along the faces of the box, in m².
    along: f32,
    /// The same area, in units of whole faces.
    faces_covered: f32,
}

/// For each triangle, a vertex that identifies its connected component. Vertices at one position are welded.
fn pieces(mesh: &Mesh) -> Vec<usize> {
    let mut first_at = HashMap::with_capacity(mesh.vertices.len());
    // Adding zero makes -0 and +0 one key.
    let key = |position: Vec3| (position + 0.0).to_array().map(f32::to_bits);
    let mut parents: Vec<usize> = (mesh.vertices.iter().enumerate())
        .map(|(index, vertex)| *first_at.entry(key(vertex.position)).or_insert(index))
        .collect();
    for triangle in &mesh.triangles {
        let [a, b, c] = triangle.corners.map(|corner| find_root(&mut parents, corner as usize));
        let least = a.min(b).min(c);
        (parents[a], parents[b], parents[c]) = (least, least, least);
    }
    mesh.triangles
        .iter()
        .map(|triangle| find_root(&mut parents, triangle.corners[0] as usize))
        .collect()
}

/// Union-find, with path halving.
fn find_root(parents: &mut [usize], mut vertex: usize) -> usize {
    while parents[vertex] != vertex {
        parents[vertex] = parents[parents[vertex]];
        vertex = parents[vertex];
    }
    vertex
}
