//! Cuts triangles at the faces of a box.

use glam::Vec3;

use crate::geometry::transform::between;
use crate::mesh::{Mesh, Triangle, Vertex};

/// Leaves the parts of `mesh`'s triangles that are inside the box. Vertices are only ever added.
pub fn clip(mesh: &mut Mesh, [low, high]: [Vec3; 2]) {
    let inside = |point: &Vec3| point.cmpge(low).all() && point.cmple(high).all();
    for triangle in std::mem::take(&mut mesh.triangles) {
        if mesh.positions(&triangle).iter().all(inside) {
            mesh.triangles.push(triangle);
            continue;
        }
        let mut polygon = triangle.corners.map(|corner| mesh.vertices[corner as usize]).to_vec();
        for axis in 0..3 {
            polygon = cut(&polygon, axis, low[axis], -1.0);
            polygon = cut(&polygon, axis, high[axis], 1.0);
        }
        let (first, count) = (mesh.vertices.len() as u32, polygon.len() as u32);
        mesh.vertices.extend(polygon);
        let fan = (2..count)
            .map(|last| Triangle { corners: [first, first + last - 1, first + last], ..triangle });
        mesh.triangles.extend(fan);
    }
}

/// One step of Sutherland and Hodgman's clipping: drops what is past `level` in the direction `outward`.
fn cut(polygon: &[Vertex], axis: usize, level: f32, outward: f32) -> Vec<Vertex> {
    let beyond = |vertex: &Vertex| (vertex.position[axis] - level) * outward;
    let mut kept = Vec::new();
    for (from, to) in polygon.iter().zip(polygon.iter().cycle().skip(1)) {
        if beyond(from) <= 0.0 {
            kept.push(*from);
        }
        // Always from the inner end, so that triangles which share the edge get the very same point.
        let (inner, outer) = if beyond(from) < beyond(to) { (from, to) } else { (to, from) };
        if beyond(inner) < 0.0 && beyond(outer) > 0.0 {
            let mut crossing =
                between(inner, outer, beyond(inner) / (beyond(inner) - beyond(outer)));
            crossing.position[axis] = level;
            kept.push(crossing);
        }
    }
    kept
}
