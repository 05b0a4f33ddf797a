//! A kind of room: the triangles that many windows share.

mod alpha_map;
mod build;
mod catalogue;
mod clip;
mod close;
mod colour;
mod face;
mod gaps;
mod lighting;
mod movers;
mod shell;
#[cfg(test)]
mod tests;
mod tidy;
pub mod walls;

use glam::Vec3;

pub use catalogue::{BUILT_IN_ROOMS, Catalogue, Offer};
pub use movers::Mover;

use super::mesh::{Light, Mesh};

/// Shell lies wholly within this many metres of one face of the box.
pub const SHELL_THICKNESS: f32 = 0.05;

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
