//! Gives a ceiling light to a room that would be dark.

use std::f32::consts::PI;

use glam::Vec3;

use super::RoomKind;
use super::colour::{albedo, emission, luminance};
use super::face::{Face, vector_area};
use crate::scene::mesh::{Light, Mesh};

/// A room with no punctual light whose mean illuminance is below this gets one.
pub const DARK_LUX: f32 = 50.0;
/// The mean illuminance that a supplied light adds.
const SUPPLIED_LUX: f32 = 120.0;
/// Of luminance 1, near enough.
const WARM_WHITE: Vec3 = Vec3::new(1.14, 0.98, 0.78);
/// Metres of ceiling that one light serves, each way.
const SPACING: f32 = 6.0;

/// The mean illuminance due to emissive surfaces.
pub fn emitted_lux(room: &RoomKind) -> f32 {
    let mesh = &room.mesh;
    let candela = |triangle| {
        luminance(emission(mesh, triangle)) * vector_area(mesh.positions(triangle)).length()
    };
    PI * mesh.triangles.iter().map(candela).sum::<f32>() / absorbing_area(room)
}

/// Lumens for each lux. In the steady state all light is absorbed by the shell or leaves by the front.
fn absorbing_area(room: &RoomKind) -> f32 {
    let mesh = &room.mesh;
    let (mut reflecting, mut total) = (0.0, 0.0);
    for (triangle, _) in
        mesh.triangles.iter().zip(&room.is_shell).filter(|&(_, &is_shell)| is_shell)
    {
        let area = vector_area(mesh.positions(triangle)).length();
        reflecting += area * luminance(albedo(mesh, triangle));
        total += area;
    }
    let area = |face: Face| face.size(room.bounds()).element_product();
    area(Face::FRONT) + Face::SHELL.map(area).iter().sum::<f32>() * (1.0 - reflecting / total)
}

/// One light, or up to four in a large room.
pub fn ceiling_lights(room: &RoomKind) -> Vec<Light> {
    let [across, deep] = [room.size.x, room.size.z].map(|side| if side > SPACING { 2 } else { 1 });
    let cell = room.size / Vec3::new(across as f32, 1.0, deep as f32);
    let candela =
        WARM_WHITE * SUPPLIED_LUX * absorbing_area(room) / (4.0 * PI * (across * deep) as f32);
    let light = |index: u32| {
        let middle = room.bounds()[0]
            + cell * (Vec3::new((index % across) as f32, 0.0, (index / across) as f32) + 0.5);
        Light { position: hanging_place(&room.mesh, middle, cell), candela, spot: None }
    };
    (0..across * deep).map(light).collect()
}

/// Under whatever is overhead, be it a slope or a dead lamp, and clear of partitions and cupboards.
fn hanging_place(mesh: &Mesh, middle: Vec3, cell: Vec3) -> Vec3 {
    let drop = 0.17 * cell.y;
    let mut best = (f32::MIN, middle);
    for shift in [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::NEG_Z] {
        let below = middle + 0.2 * shift * cell;
        let place = below + Vec3::Y * (distance(mesh, below, Vec3::Y).min(cell.y / 2.0) - drop);
        let sideways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
            .map(|direction| distance(mesh, place, direction));
        let clearance = sideways.into_iter().fold(0.25 * cell.x.min(cell.z), f32::min);
        let merit = clearance + 0.5 * place.y - 0.1 * shift.length();
        if merit > best.0 {
            best = (merit, place);
        }
    }
    best.1
}

/// How far a ray goes before it meets a triangle, from either side; infinity if it meets none.
pub fn distance(mesh: &Mesh, origin: Vec3, direction: Vec3) -> f32 {
    let meet = |[a, b, c]: [Vec3; 3]| {
        // The ray is inside when it passes each edge on the same hand.
        let hands = Vec3::new(
            b.cross(c).dot(direction),
            c.cross(a).dot(direction),
            a.cross(b).dot(direction),
        );
        let reach = a.dot(b.cross(c)) / hands.element_sum();
        ((hands.min_element() >= 0.0 || hands.max_element() <= 0.0) && reach > 0.0).then_some(reach)
    };
    let corners = mesh
        .triangles
        .iter()
        .map(|triangle| mesh.positions(triangle).map(|corner| corner - origin));
    corners.filter_map(meet).fold(f32::INFINITY, f32::min)
}
