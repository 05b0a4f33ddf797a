//! Two kinds of room and some blocks of them, built in memory. The blocks stand at distances that
//! call for each tier.

use std::ops::Range;

use lamplight::glam::{DVec3, UVec2, Vec3, dvec3, uvec2, vec2, vec3};
use lamplight::interiors::{Curtain, Frame, NO_WINDOW, Room, RoomKind, Schedule, Window};
use lamplight::mesh::{Light, Material, Mesh};

use super::raster::Vertex;

/// The ids that the host draws for all but glass. Lamplight ignores an id that no window has.
pub const WALL: u32 = NO_WINDOW - 1;
pub const GROUND: u32 = NO_WINDOW - 2;
const ROOM_SIZE: Vec3 = vec3(3.6, 2.8, 4.5);

pub struct Block {
    pub rooms: Vec<Room>,
    pub windows: Vec<Window>,
    /// In world space, just behind the glass.
    pub wall: Mesh,
}

pub fn kinds() -> [RoomKind; 2] {
    let paint = |colour: Vec3| Material { base_colour: colour.extend(1.0), ..Material::default() };
    let (oak, linen, wine) = (vec3(0.35, 0.2, 0.09), vec3(0.8, 0.76, 0.66), vec3(0.4, 0.06, 0.07));
    let room = |name, walls, boxes: &[([f32; 3], [f32; 3], Vec3)]| {
        let mut furniture = Mesh::default();
        for &(low, high, colour) in boxes {
            furniture.append(Mesh::cuboid(low.into(), high.into(), &paint(colour)));
        }
        let lamp = Light {
            position: vec3(0.3, 2.2, -2.0),
            candela: vec3(620.0, 450.0, 260.0),
            spot: None,
        };
        RoomKind::new(
            name,
            ROOM_SIZE,
            RoomKind::plain_shell(ROOM_SIZE, &paint(walls)),
            furniture,
            vec![lamp],
        )
    };
    let study = [
        ([-1.7, 0.0, -4.4], [-0.3, 2.1, -4.0], oak),
        ([-0.6, 0.7, -2.2], [1.2, 0.76, -1.2], oak),
        ([0.2, 0.0, -1.8], [0.4, 0.7, -1.6], oak),
        ([0.0, 0.76, -1.9], [0.2, 1.2, -1.7], wine),
        ([0.3, 1.3, -4.5], [1.3, 2.0, -4.44], wine),
    ];
    let bedroom = [
        ([-0.9, 0.0, -4.4], [0.9, 0.55, -2.3], linen),
        ([-1.0, 0.0, -4.5], [1.0, 1.3, -4.4], wine),
        ([1.2, 0.0, -2.4], [1.8, 2.0, -1.0], oak),
        ([-1.8, 1.2, -3.0], [-1.74, 2.0, -1.8], linen),
    ];
    [
        room("study", vec3(0.3, 0.42, 0.32), &study),
        room("bedroom", vec3(0.62, 0.55, 0.42), &bedroom),
    ]
}

/// Stands in front of the others until it is taken away.
pub fn hoarding() -> Block {
    block(dvec3(-1.8, 0.0, -3.0), uvec2(2, 1))
}

pub fn cottage() -> Block {
    block(dvec3(-5.9, 0.0, -7.5), uvec2(2, 2))
}

pub fn mansions() -> Block {
    block(dvec3(11.0, 0.0, -34.0), uvec2(5, 5))
}

pub fn towers() -> Block {
    block(dvec3(-15.0, 0.0, -640.0), uvec2(44, 70))
}

/// A grid of rooms that face +Z, the lowest on the left at `first`.
fn block(first: DVec3, count: UVec2) -> Block {
    let (mut rooms, mut windows) = (Vec::new(), Vec::new());
    for index in 0..count.element_product() {
        let place = uvec2(index % count.x, index / count.x).as_vec2() * ROOM_SIZE.truncate();
        let chance = index.wrapping_mul(0x9e37_79b9).rotate_left(7).wrapping_mul(0x85eb_ca6b) >> 16;
        let mut room =
            Room::new((index + index / count.x) % 2, first + place.extend(0.0).as_dvec3(), 0.0);
        (room.id, room.mirrored) = (index, chance % 2 == 1);
        room.schedule =
            Schedule::Daily { on: 17.0, off: if chance % 5 < 3 || index < 4 { 1.0 } else { 19.0 } };
        let mut window = Window::new(index, vec2(0.0, 1.55), vec2(2.2, 1.7));
        window.dressing.frame = Frame::Casement;
        window.dressing.curtain =
            [Curtain::Velvet, Curtain::None, Curtain::Roller][chance as usize % 3];
        (window.dressing.curtain_colour, window.dressing.opening) = (vec3(0.6, 0.35, 0.2), 0.7);
        window.dressing.seed = chance;
        rooms.push(room);
        windows.push(window);
    }
    let low = first.as_vec3() - vec3(ROOM_SIZE.x / 2.0, 0.0, ROOM_SIZE.z);
    let high = low + (ROOM_SIZE * count.extend(1).as_vec3() - Vec3::Z * 0.02);
    Block { rooms, windows, wall: Mesh::cuboid(low, high, &Material::default()) }
}

/// The triangles of the ground and of some blocks, each given with its windows' ids.
pub fn vertices<'a>(blocks: impl Iterator<Item = (&'a Block, Range<u32>)>) -> Vec<Vertex> {
    let ground = [(-1.0, 1.0), (1.0, 1.0), (0.0, -1.0)].map(|(x, z)| vec3(x, 0.0, z) * 1e4);
    let mut vertices = Vec::from(ground.map(|position| Vertex { position, id: GROUND }));
    for (Block { rooms, windows, wall }, ids) in blocks {
        let corners = wall.triangles.iter().flat_map(|triangle| wall.positions(triangle));
        vertices.extend(corners.map(|position| Vertex { position, id: WALL }));
        for (window, id) in windows.iter().zip(ids) {
            let corners = window.corners_in_world(&rooms[window.room as usize]);
            vertices.extend(
                [0, 1, 2, 0, 2, 3].map(|corner| Vertex { position: corners[corner].as_vec3(), id }),
            );
        }
    }
    vertices
}
