//! One room alone, behind one clear pane.

use std::sync::Arc;

use glam::{DAffine3, DVec3, Vec2, Vec3};

use crate::interiors::RoomKind;
use crate::interiors::schedule::Schedule;
use crate::interiors::window::Dressing;
use crate::mesh::TINTS;
use crate::mesh::{Material, Mesh, Triangle, Vertex};
use crate::scene::Scene;
use crate::scene::shot::Shot;
use crate::scene::world::{Instance, Room, Shape, Window, World};

const FOV: f32 = 40.0;
/// The narrowest picture that the default shot suits.
const ASPECT: f32 = 4.0 / 3.0;

impl Scene {
    /// The room unmirrored and with its lamps on, in a world whose space is the room's own.
    pub(crate) fn stand(kind: Arc<RoomKind>) -> Self {
        let size = kind.size.truncate();
        let centre = Vec3::Y * size.y / 2.0;
        let world = World {
            room_kinds: vec![kind],
            rooms: vec![Room {
                kind: 0,
                position: DVec3::ZERO,
                yaw: 0.0,
                scale: 1.0,
                mirrored: false,
                lamp_tint: Vec3::ONE,
                tint: Vec3::ONE,
                schedule: Schedule::Always,
                id: 0,
            }],
            windows: vec![Window {
                room: 0,
                centre,
                normal: Vec3::Z,
                size,
                dressing: Dressing::BARE,
            }],
            shapes: vec![pane(size)],
            instances: vec![Instance {
                shape: 0,
                world_from_shape: DAffine3::IDENTITY,
                first_window: 0,
                tints: [Vec3::ONE; TINTS],
                glow: Schedule::Never,
                slide: Vec2::ZERO,
            }],
            ..World::default()
        };
        let distance = size.y.max(size.x / ASPECT) / 2.0 / (FOV / 2.0).to_radians().tan();
        let shot = Shot {
            fov: FOV,
            ..Shot::new("default", (centre + Vec3::Z * distance).as_dvec3(), centre.as_dvec3())
        };
        Self::new(world, shot)
    }
}

fn pane(size: Vec2) -> Shape {
    let vertex = |corner: Vec2| {
        let position = ((corner - Vec2::X / 2.0) * size).extend(0.0);
        Vertex::new(position, Vec3::Z, Vec2::new(corner.x, 1.0 - corner.y))
    };
    let mesh = Mesh {
        vertices: [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(vertex).to_vec(),
        triangles: [[0, 1, 2], [0, 2, 3]].map(|corners| Triangle { corners, material: 0 }).to_vec(),
        materials: vec![Material { name: "glass".to_owned(), ..Material::default() }],
    };
    Shape { mesh, window_of_triangle: vec![Some(0); 2], simpler: None }
}
