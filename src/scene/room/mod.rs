//! A kind of room: the triangles that many windows share.

mod build;
mod catalogue;

use glam::Vec3;

pub use catalogue::{BUILT_IN_ROOMS, Catalogue, Offer};

use super::mesh::{Light, Mesh};

/// A triangle is shell when it lies wholly within this many metres of one face of the box.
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
}
