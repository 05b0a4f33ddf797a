//! A kind of room: the triangles and lamps that many windows share.

use std::ops::Range;

use glam::{Affine3A, Vec3};

use crate::mesh::{Light, Mesh};

/// Shell lies wholly within this many metres of one face of the box.
pub const SHELL_THICKNESS: f32 = 0.05;
/// Every ray in a room is tested against each of its movers.
pub const MOST_MOVERS: usize = 8;

/// A furnished room in room space, closed on all sides but the front.
#[derive(Clone, Debug)]
pub struct RoomKind {
    pub name: String,
    /// Width, height and depth in metres.
    pub size: Vec3,
    /// Seen from both sides. No material is blended, and emission is in cd/m².
    pub mesh: Mesh,
    /// For each triangle, whether it is shell (walls, floor, ceiling and what lies flat on them)
    /// rather than furniture.
    pub is_shell: Vec<bool>,
    pub lamps: Vec<Light>,
    /// Their triangles come last in the mesh, in this order.
    pub movers: Vec<Mover>,
}

impl RoomKind {
    /// The least and greatest corner of its box.
    pub fn bounds(&self) -> [Vec3; 2] {
        let Vec3 { x, y, z } = self.size;
        [Vec3::new(-x / 2.0, 0.0, -z), Vec3::new(x / 2.0, y, 0.0)]
    }
}

/// Furniture that moves as one piece.
#[derive(Clone, Debug)]
pub struct Mover {
    /// In the room's mesh, which holds them at rest.
    pub triangles: Range<usize>,
    pub motion: Motion,
}

#[derive(Clone, Debug)]
pub struct Motion {
    /// The length of the loop; above 0.
    pub seconds: f32,
    /// Maps of room space from a pose back to rest, at even steps through the loop; at least one.
    /// `None` where the mover has shrunk to nothing.
    pub rest_from_posed: Vec<Option<Affine3A>>,
}

impl Motion {
    /// The share of the loop at which a mover with these bounds is nearest to its rest pose.
    pub fn rest_phase(&self, [low, high]: [Vec3; 2]) -> f32 {
        let corners = [low, low.with_x(high.x), low.with_y(high.y), low.with_z(high.z), high];
        let strayed = |pose: &Option<Affine3A>| {
            pose.map_or(f32::INFINITY, |pose| {
                corners.iter().map(|&corner| pose.transform_point3(corner).distance(corner)).sum()
            })
        };
        let distances = self.rest_from_posed.iter().map(strayed).enumerate();
        let nearest = distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(index, _)| index);
        nearest as f32 / self.rest_from_posed.len() as f32
    }
}
