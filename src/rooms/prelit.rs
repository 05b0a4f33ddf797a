//! Rooms whose light is painted into their colours, as `KHR_materials_unlit` marks them.

use glam::Vec3;

use super::RoomKind;
use super::face::{Face, vector_area};
use crate::mesh::Mesh;

/// The cd/m² of a painted white. Through a pane, it is what the night's exposure shows as white.
const WHITE: f32 = 78.0;

/// Whether a room's own model is unlit for the most part.
///
/// Exporters also mark a screen or a kit of furniture as unlit. In an ordinary room those have no
/// light painted in, and look right only when the room's lamps light them.
pub fn is_mostly_unlit(mesh: &Mesh) -> bool {
    let [unlit, lit] = areas(mesh, |_| true);
    unlit > lit
}

/// Whether unlit surfaces line most of the box, as when a whole room is given as an item.
pub fn has_unlit_shell(room: &RoomKind) -> bool {
    let whole: f32 =
        Face::SHELL.iter().map(|face| face.size(room.bounds()).element_product()).sum();
    areas(&room.mesh, |triangle| room.is_shell[triangle])[0] > 0.5 * f64::from(whole)
}

/// Makes unlit materials shine with their colours in a prelit room, and ordinary in any other.
pub fn resolve(mesh: &mut Mesh, is_prelit_room: bool) {
    for material in mesh.materials.iter_mut().filter(|material| material.prelit) {
        material.prelit = is_prelit_room;
        material.emissive = if is_prelit_room { Vec3::splat(WHITE) } else { Vec3::ZERO };
    }
}

/// The unlit area and the other, among the triangles that count.
fn areas(mesh: &Mesh, counts: impl Fn(usize) -> bool) -> [f64; 2] {
    let mut areas = [0.0; 2];
    if mesh.materials.iter().any(|material| material.prelit) {
        for (_, triangle) in mesh.triangles.iter().enumerate().filter(|&(index, _)| counts(index)) {
            let is_lit = !mesh.materials[triangle.material as usize].prelit;
            areas[usize::from(is_lit)] += f64::from(vector_area(mesh.positions(triangle)).length());
        }
    }
    areas
}
