//! Moves faces along their normals, and takes along the corners of the faces that they join.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::Vec3;

use super::Role;
use crate::mesh::{Mesh, Vertex};

/// Where more triangles than this meet, as at the centre of a fan, each face moves on its own.
const MOST_JOINED: usize = 64;

/// One triangle's corner, in metres.
#[derive(Clone, Copy)]
struct Corner {
    triangle: usize,
    /// 0, 1 or 2.
    place: usize,
    role: Role,
    normal: Vec3,
    /// From it to the triangle's next corner, and to its previous one.
    edges: [Vec3; 2],
}

/// `roles` are those of the first triangles, and `scale` is the metres in a unit of the mesh.
pub fn displace(mesh: &mut Mesh, roles: &[Role], scale: Vec3) {
    let mut copies = HashMap::new();
    for meeting in meetings(mesh, roles).chunk_by(|a, b| a.0 == b.0) {
        let corner = |&(_, triangle, place): &(u32, u32, u8)| {
            let (triangle, place) = (triangle as usize, usize::from(place));
            let points = mesh.positions(&mesh.triangles[triangle]).map(|point| point * scale);
            let edges = [1, 2].map(|step| points[(place + step) % 3] - points[place]);
            let normal = edges[0].cross(edges[1]).normalize_or_zero();
            Corner { triangle, place, role: roles[triangle], normal, edges }
        };
        copies.clear();
        for fan in fans(meeting.iter().map(corner).collect()) {
            let shared = common_shift(&fan);
            for Corner { triangle, place, role, normal, .. } in fan {
                let own = if let Role::Moves(lift) = role { lift * normal } else { Vec3::ZERO };
                let shift = shared.unwrap_or(own);
                if shift != Vec3::ZERO {
                    // Front and back may share the vertex, so it is copied rather than moved.
                    let index = &mut mesh.triangles[triangle].corners[place];
                    let vertex = mesh.vertices[*index as usize];
                    *index = *copies.entry((*index, key(shift))).or_insert_with(|| {
                        let position = vertex.position + shift / scale;
                        mesh.vertices.push(Vertex { position, ..vertex });
                        mesh.vertices.len() as u32 - 1
                    });
                }
            }
        }
    }
}

/// Adding zero makes -0 and +0 one key.
fn key(point: Vec3) -> [u32; 3] {
    (point + 0.0).to_array().map(f32::to_bits)
}

/// All corners at the points where a moving face has one: the point's number, the triangle and the
/// place in it, in that order.
fn meetings(mesh: &Mesh, roles: &[Role]) -> Vec<(u32, u32, u8)> {
    let triangles = || mesh.triangles.iter().zip(roles);
    let mut points = HashMap::new();
    for (triangle, _) in triangles().filter(|(_, role)| matches!(role, Role::Moves(_))) {
        for position in mesh.positions(triangle) {
            let next = points.len() as u32;
            points.entry(key(position)).or_insert(next);
        }
    }
    let mut corners = Vec::new();
    for (index, (triangle, _)) in (0..).zip(triangles()) {
        for (place, position) in (0..).zip(mesh.positions(triangle)) {
            corners.extend(points.get(&key(position)).map(|&point| (point, index, place)));
        }
    }
    corners.sort_unstable();
    corners
}

/// Groups the corners at one point by the surface that they belong to. The outside and the inside
/// of a box are two surfaces, though they share every point.
fn fans(corners: Vec<Corner>) -> Vec<Vec<Corner>> {
    if corners.len() > MOST_JOINED {
        return corners.into_iter().map(|corner| vec![corner]).collect();
    }
    let mut labels: Vec<usize> = (0..corners.len()).collect();
    for (index, corner) in corners.iter().enumerate() {
        let angles =
            (0..).zip(&corners).filter_map(|(at, other)| Some((at, corner.angle_to(other)?)));
        if let Some((neighbour, _)) = angles.min_by(|a, b| a.1.total_cmp(&b.1)) {
            let (from, to) = (labels[neighbour], labels[index]);
            labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
        }
    }
    let mut fans = vec![Vec::new(); corners.len()];
    corners.into_iter().zip(labels).for_each(|(corner, label)| fans[label].push(corner));
    fans
}

impl Corner {
    /// The angle in front of this face up to one that carries on from its first edge. `None` for
    /// any other face, and for its own reverse side.
    fn angle_to(&self, other: &Self) -> Option<f32> {
        let edge = Some(self.edges[0]).filter(|&edge| edge == other.edges[1])?.try_normalize()?;
        let (inward, onward) = (self.normal.cross(edge), edge.cross(other.normal));
        let (along, up) = (onward.dot(inward), onward.dot(self.normal));
        (along < 0.99).then(|| up.atan2(along).rem_euclid(TAU))
    }
}

/// One shift of a fan's point that moves each of its faces far enough, if a short one does.
fn common_shift(fan: &[Corner]) -> Option<Vec3> {
    // Each is a direction, and how far the point must go along it at least.
    let demands = || {
        fan.iter()
            .flat_map(|&Corner { role, normal, .. }| match role {
                Role::Unpaired => [None, None],
                Role::Stays => [Some((normal, 0.0)), None],
                Role::Pinned => [Some((normal, 0.0)), Some((-normal, 0.0))],
                Role::Moves(lift) => [Some((normal, lift)), None],
            })
            .flatten()
    };
    let most = demands().map(|(_, least)| least).fold(0.0, f32::max);
    let mut shift = Vec3::ZERO;
    // Projecting onto each half-space in turn converges on a point that is in them all.
    for _ in 0..16 {
        if demands().all(|(direction, least)| shift.dot(direction) >= least - 0.05 * most) {
            return (shift.length() <= 3.0 * most).then_some(shift);
        }
        for (direction, least) in demands() {
            shift += direction * (least - shift.dot(direction)).max(0.0);
        }
    }
    None
}
