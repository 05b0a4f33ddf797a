//! Makes a room taller and leaves its furniture at life size.
//!
//! The room is cut at one level near its ceiling. All above the cut is lifted, and whatever crosses
//! it, such as the walls or a lamp's flex, is stretched to fill the gap.

use glam::{Affine3A, Vec2, Vec3};

use super::face::vector_area;
use super::{RoomKind, clip, tidy};
use crate::geometry::bounds::span_of;
use crate::mesh::{Mesh, Triangle, Vertex};

/// The thickness in metres of the slice that is stretched.
const SLICE: f32 = 0.002;

/// `room` with its ceiling raised to `height` metres.
pub fn heightened(room: &RoomKind, height: f32) -> RoomKind {
    let rise = height - room.size.y;
    let still = room.movers.first().map_or(room.mesh.triangles.len(), |it| it.triangles.start);
    let cut = cut_level(room, still);
    let mut taller = RoomKind {
        name: format!("{}-{:.0}cm", room.name, 100.0 * height),
        size: room.size.with_y(height),
        mesh: Mesh { materials: room.mesh.materials.clone(), ..Mesh::default() },
        is_shell: Vec::new(),
        ..room.clone()
    };
    // The vertices twice over: where they are, and lifted.
    let count = room.mesh.vertices.len() as u32;
    let lifted = |vertex: &Vertex| Vertex { position: vertex.position + Vec3::Y * rise, ..*vertex };
    taller.mesh.vertices.extend(&room.mesh.vertices);
    taller.mesh.vertices.extend(room.mesh.vertices.iter().map(lifted));
    let lift = |it: &Triangle| Triangle { corners: it.corners.map(|corner| corner + count), ..*it };

    let tiles = tiling_materials(&room.mesh);
    for (triangle, &is_shell) in room.mesh.triangles[..still].iter().zip(&room.is_shell) {
        match heights(&room.mesh, std::slice::from_ref(triangle)) {
            [_, top] if top <= cut => taller.mesh.triangles.push(*triangle),
            [bottom, _] if bottom >= cut + SLICE => taller.mesh.triangles.push(lift(triangle)),
            _ => {
                draw_out(&mut taller.mesh, *triangle, cut, rise, tiles[triangle.material as usize])
            }
        }
        taller.is_shell.resize(taller.mesh.triangles.len(), is_shell);
    }
    for mover in &mut taller.movers {
        let triangles = &room.mesh.triangles[mover.triangles.clone()];
        let [bottom, top] = heights(&room.mesh, triangles);
        let first = taller.mesh.triangles.len();
        if bottom.midpoint(top) > cut {
            taller.mesh.triangles.extend(triangles.iter().map(lift));
            let shift = Affine3A::from_translation(Vec3::Y * rise);
            let poses = mover.motion.rest_from_posed.iter_mut().flatten();
            poses.for_each(|pose| *pose = shift * *pose * shift.inverse());
        } else {
            taller.mesh.triangles.extend(triangles);
        }
        mover.triangles = first..taller.mesh.triangles.len();
    }
    taller.is_shell.resize(taller.mesh.triangles.len(), false);
    // This drops only the unused vertices, unless rounding has left a triangle with no area.
    let compact = tidy::compact(&taller.mesh);
    if compact.triangles.len() == taller.mesh.triangles.len() {
        taller.mesh = compact;
    }

    // The lamps have more wall to light.
    let surface = |size: Vec3| size.x * size.z + (size.x + size.z) * size.y;
    for lamp in &mut taller.lamps {
        lamp.position.y += if lamp.position.y > cut { rise } else { 0.0 };
        lamp.candela *= surface(taller.size) / surface(room.size);
    }
    taller
}

fn heights(mesh: &Mesh, triangles: &[Triangle]) -> [f32; 2] {
    span_of(triangles.iter().flat_map(|triangle| mesh.positions(triangle)).map(|point| point.y))
}

/// The level in the top fifth of the room that the fewest of its first `count` triangles cross.
fn cut_level(room: &RoomKind, count: usize) -> f32 {
    let spans = room.mesh.triangles[..count].chunks(1).map(|one| heights(&room.mesh, one));
    let spans: Vec<[f32; 2]> = spans.collect();
    // The irregular fractions keep the cut off the round heights at which horizontal faces lie.
    let levels = (0..12).map(|step| room.size.y * (0.8037 + 0.0151 * step as f32));
    let crossing = |&level: &f32| {
        spans.iter().filter(|[bottom, top]| *bottom < level + SLICE && *top > level).count()
    };
    levels.min_by_key(crossing).unwrap_or(room.size.y)
}

/// For each material, whether its UVs leave the unit square, as those of a repeating texture do.
fn tiling_materials(mesh: &Mesh) -> Vec<bool> {
    let mut tiles = vec![false; mesh.materials.len()];
    for triangle in &mesh.triangles {
        let uvs = triangle.corners.map(|corner| mesh.vertices[corner as usize].uv);
        tiles[triangle.material as usize] |=
            uvs.iter().any(|uv| (uv - 0.5).abs().max_element() > 0.51);
    }
    tiles
}

/// Adds the parts of a triangle that crosses the cut. If it `tiles`, its texture carries on upwards.
fn draw_out(mesh: &mut Mesh, triangle: Triangle, cut: f32, rise: f32, tiles: bool) {
    let corners = triangle.corners.map(|corner| mesh.vertices[corner as usize]);
    let uv_per_metre = if tiles { uv_per_metre_up(corners) } else { Vec2::ZERO };
    let levels = [f32::MIN, cut, cut + SLICE, f32::MAX];
    for slab in levels.windows(2) {
        let mut part = Mesh {
            vertices: corners.to_vec(),
            triangles: vec![Triangle { corners: [0, 1, 2], ..triangle }],
            materials: Vec::new(),
        };
        clip::clip(&mut part, [Vec3::MIN.with_y(slab[0]), Vec3::MAX.with_y(slab[1])]);
        for vertex in &mut part.vertices {
            let shift = rise * ((vertex.position.y - cut) / (levels[2] - cut)).clamp(0.0, 1.0);
            vertex.position.y += shift;
            vertex.uv += uv_per_metre * shift;
        }
        let first = mesh.vertices.len() as u32;
        let pieces =
            part.triangles.iter().filter(|it| vector_area(part.positions(it)) != Vec3::ZERO);
        mesh.triangles
            .extend(pieces.map(|it| Triangle { corners: it.corners.map(|n| first + n), ..*it }));
        mesh.vertices.extend(part.vertices);
    }
}

/// How a triangle's UVs change with each metre straight up its slope.
fn uv_per_metre_up([a, b, c]: [Vertex; 3]) -> Vec2 {
    let (first, second) = (b.position - a.position, c.position - a.position);
    let normal = first.cross(second);
    // The gradients of the second and third corners' barycentric weights.
    let weights =
        [second.cross(normal), normal.cross(first)].map(|it| it.y / normal.length_squared());
    let change = (b.uv - a.uv) * weights[0] + (c.uv - a.uv) * weights[1];
    if change.is_finite() { change } else { Vec2::ZERO }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::geometry::solid::Solid;

    #[test]
    fn furniture_stays_as_it_is_and_the_room_stays_closed() {
        let scene = crate::Scene::load("room:living", None).unwrap();
        let room = &scene.world.room_kinds[0];
        let taller = heightened(room, 4.5);
        assert_eq!(taller.is_shell.len(), taller.mesh.triangles.len());
        let [before, after] =
            [&room.mesh, &taller.mesh].map(|mesh| Solid::new(mesh, Vec3::ONE, |_| true));
        for cell in (0..900).map(|n| (Vec2::new((n % 30) as f32, (n / 30) as f32) + 0.47) / 30.0) {
            let eye = Vec3::new((cell.x - 0.5) * room.size.x, 2.2 * cell.y, -0.01);
            let depth = |solid: &Solid, eye: Vec3| solid.first_hit(eye, Vec3::NEG_Z).unwrap().0;
            assert!((depth(&before, eye) - depth(&after, eye)).abs() < 1e-4);
            assert!(depth(&after, eye.with_y(4.5 * cell.y)) < room.size.z + 0.06);
        }
        let highest = |solid: &Solid| solid.bounds[1].y;
        assert!((highest(&after) - highest(&before) - (4.5 - room.size.y)).abs() < 1e-4);
    }
}
