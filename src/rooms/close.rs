//! Supplies the walls, floor and ceiling that a room lacks.

use glam::{Vec2, Vec3, Vec4};

use super::face::{Face, vector_area};
use super::shell::face_along;
use super::{RoomKind, SHELL_THICKNESS, colour, gaps};
use crate::mesh::{Extensions, Material, Triangle, Vertex};

/// Metres from the box to a second skin, just behind anything that clipping leaves. It stops the
/// rays that slip through cracks, cut-outs, and the step between a recessed wall and a filled gap.
pub const BACKING: f32 = SHELL_THICKNESS + 0.002;
/// A surface within this many metres of a face, or outside it, would z-fight with a generated wall
/// or be hidden by it.
const FLUSH: f32 = 0.003;

const PLASTER: Vec3 = Vec3::new(0.72, 0.68, 0.6);
const BOARDS: Vec3 = Vec3::new(0.3, 0.2, 0.12);
const WHITEWASH: Vec3 = Vec3::splat(0.8);

/// The materials that the scene file gives. Their UVs are in metres.
#[derive(Default)]
pub struct ShellMaterials {
    pub wall: Option<Material>,
    pub floor: Option<Material>,
    pub ceiling: Option<Material>,
    /// Whether the room is prelit. If so, the walls that take their colour from it are prelit too.
    pub is_prelit: bool,
}

/// What a room already has along one face.
#[derive(Default)]
struct Lining {
    covers: Vec<[Vec2; 3]>,
    /// Albedo times area, and area.
    paint: Vec4,
}

/// Closes every opening but the front, at the box. `is_hidden` marks the triangles whose colour
/// cannot be seen from inside.
pub fn close(room: &mut RoomKind, finishes: &ShellMaterials, is_hidden: &[bool]) {
    let bounds = room.bounds();
    let outer = [bounds[0] - BACKING, (bounds[1] + BACKING).with_z(0.0)];
    let linings = Face::SHELL.map(|face| lining(room, face, is_hidden));
    let walls = Face::SHELL.iter().zip(&linings).filter(|(face, _)| face.axis != 1);
    let wall_colour = mean(walls.map(|(_, lining)| lining.paint).sum());
    for (face, lining) in Face::SHELL.into_iter().zip(linings) {
        let (name, finish, usual) = match face {
            Face::FLOOR => ("floor", &finishes.floor, BOARDS),
            Face::CEILING => (
                "ceiling",
                &finishes.ceiling,
                wall_colour.map_or(WHITEWASH, |wall| wall.midpoint(WHITEWASH)),
            ),
            _ => ("wall", &finishes.wall, wall_colour.unwrap_or(PLASTER)),
        };
        // A picture on a missing wall must not give that wall its colour.
        let is_mostly_there = lining.paint.w > 0.3 * face.size(bounds).element_product();
        let base_colour =
            mean(lining.paint).filter(|_| is_mostly_there).unwrap_or(usual).extend(1.0);
        let (prelit, extensions) = (finishes.is_prelit, Extensions::matt());
        let plain = Material { base_colour, prelit, extensions, ..Material::default() };
        let material = finish.clone().unwrap_or(plain);
        room.mesh.materials.push(Material {
            name: format!("supplied {name}"),
            double_sided: true,
            ..material
        });
        let rectangle = outer.map(|corner| face.project(corner));
        for gap in gaps::uncovered(rectangle, &lining.covers) {
            add_polygon(room, face, bounds, &gap);
        }
        if !lining.covers.is_empty() {
            gaps::uncovered(rectangle, &[])
                .iter()
                .for_each(|whole| add_polygon(room, face, outer, whole));
        }
    }
}

fn mean(paint: Vec4) -> Option<Vec3> {
    // Less than a few square metres is a picture or a door.
    (paint.w > 2.0).then(|| paint.truncate() / paint.w)
}

fn lining(room: &RoomKind, face: Face, is_hidden: &[bool]) -> Lining {
    let bounds = room.bounds();
    let mut lining = Lining::default();
    for (index, triangle) in
        room.mesh.triangles.iter().enumerate().filter(|&(index, _)| room.is_shell[index])
    {
        let corners = room.mesh.positions(triangle);
        if face_along(bounds, corners) == Some(face) {
            if !is_hidden[index] {
                lining.paint += colour::albedo(&room.mesh, triangle).extend(1.0)
                    * vector_area(corners)[face.axis].abs();
            }
            if corners.iter().any(|&corner| face.depth(bounds, corner) <= FLUSH) {
                lining.covers.push(corners.map(|corner| face.project(corner)));
            }
        }
    }
    lining
}

/// Adds a convex polygon in one face of `bounds`, facing inwards, in the newest material.
fn add_polygon(room: &mut RoomKind, face: Face, bounds: [Vec3; 2], polygon: &[Vec2]) {
    let mesh = &mut room.mesh;
    let normal = -face.outward();
    // Pictures stand upright on a wall; on the floor their top is at the back.
    let right = if face.axis == 1 { Vec3::X } else { Vec3::Y.cross(normal) };
    let down = right.cross(normal);
    let first = mesh.vertices.len() as u32;
    mesh.vertices.extend(polygon.iter().map(|&flat| {
        let position = face.lift(bounds, flat);
        Vertex::new(position, normal, Vec2::new(position.dot(right), position.dot(down)))
    }));
    for last in first + 2..mesh.vertices.len() as u32 {
        let mut triangle = Triangle {
            corners: [first, last - 1, last],
            material: mesh.materials.len() as u32 - 1,
        };
        let facing = vector_area(mesh.positions(&triangle)).dot(normal);
        if facing < 0.0 {
            triangle.corners.reverse();
        }
        if facing != 0.0 {
            mesh.triangles.push(triangle);
            room.is_shell.push(true);
        }
    }
}
