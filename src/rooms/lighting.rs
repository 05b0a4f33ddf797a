//! Gives a ceiling light to a room that would be dark.

use std::f32::consts::PI;

use glam::Vec3;

use super::RoomKind;
use super::colour::{albedo, emission, luminance, spread_over_triangle};
use super::face::{Face, vector_area};
use crate::geometry::solid::Solid;
use crate::mesh::Light;

/// A room with no punctual light whose mean illuminance is below this gets one.
pub const DARK_LUX: f32 = 50.0;
/// The mean illuminance that a supplied light adds.
const SUPPLIED_LUX: f32 = 120.0;
/// Of luminance 1, near enough.
const WARM_WHITE: Vec3 = Vec3::new(1.14, 0.98, 0.78);
/// Metres of ceiling that one light serves, each way.
const SPACING: f32 = 6.0;

/// The mean illuminance due to emissive surfaces.
///
/// Those that cannot be seen from the room, such as a bright card outside a window, do not count.
pub fn emitted_lux(room: &RoomKind, solid: &Solid) -> f32 {
    const SAMPLES: usize = 256;
    let candela = |(triangle, &corners)| {
        luminance(emission(&room.mesh, triangle)) * vector_area(corners).length()
    };
    let candela: Vec<f32> = room.mesh.triangles.iter().zip(&solid.triangles).map(candela).collect();
    let share = candela.iter().map(|&part| f64::from(part)).sum::<f64>() / SAMPLES as f64;
    let (mut passed, mut drawn, mut seen) = (0.0, 0, 0);
    for (&part, &[a, b, c]) in candela.iter().zip(&solid.triangles) {
        passed += f64::from(part);
        while drawn < SAMPLES && (drawn as f64 + 0.5) * share < passed {
            let weights = spread_over_triangle(drawn);
            seen +=
                u32::from(is_in_sight(room, solid, a + (b - a) * weights.x + (c - a) * weights.y));
            drawn += 1;
        }
    }
    PI * share as f32 * seen as f32 / absorbing_area(room)
}

/// Whether a point can be seen from the room's middle, or from halfway to one of its corners.
fn is_in_sight(room: &RoomKind, solid: &Solid, point: Vec3) -> bool {
    let middle = room.bounds()[0] + room.size / 2.0;
    let corner =
        |index: u8| Vec3::from([1, 2, 4].map(|bit| if index & bit == 0 { -0.25 } else { 0.25 }));
    let mut eyes = (0..8).map(|index| middle + corner(index) * room.size).chain([middle]);
    eyes.any(|eye| {
        distance(solid, eye, (point - eye).normalize_or(Vec3::Y)) > eye.distance(point) - 1e-3
    })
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
pub fn ceiling_lights(room: &RoomKind, solid: &Solid) -> Vec<Light> {
    let [across, deep] = [room.size.x, room.size.z].map(|side| if side > SPACING { 2 } else { 1 });
    let cell = room.size / Vec3::new(across as f32, 1.0, deep as f32);
    let candela =
        WARM_WHITE * SUPPLIED_LUX * absorbing_area(room) / (4.0 * PI * (across * deep) as f32);
    let light = |index: u32| {
        let middle = room.bounds()[0]
            + cell * (Vec3::new((index % across) as f32, 0.0, (index / across) as f32) + 0.5);
        Light { position: hanging_place(solid, middle, cell), candela, spot: None }
    };
    (0..across * deep).map(light).collect()
}

/// Under whatever is overhead, be it a slope or a dead lamp, and clear of partitions and cupboards.
fn hanging_place(solid: &Solid, middle: Vec3, cell: Vec3) -> Vec3 {
    let drop = 0.17 * cell.y;
    let mut best = (f32::MIN, middle);
    for shift in [Vec3::ZERO, Vec3::Z, Vec3::X, Vec3::NEG_X, Vec3::NEG_Z] {
        let below = middle + 0.2 * shift * cell;
        let place = below + Vec3::Y * (distance(solid, below, Vec3::Y).min(cell.y / 2.0) - drop);
        let sideways = [Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z]
            .map(|direction| distance(solid, place, direction));
        let clearance = sideways.into_iter().fold(0.25 * cell.x.min(cell.z), f32::min);
        let merit = clearance + 0.5 * place.y - 0.1 * shift.length();
        if merit > best.0 {
            best = (merit, place);
        }
    }
    best.1
}

/// How far a ray goes before it meets a triangle; infinity if it meets none.
fn distance(solid: &Solid, origin: Vec3, direction: Vec3) -> f32 {
    solid.hits(origin, direction, f32::MAX).first().map_or(f32::INFINITY, |&(distance, _)| distance)
}
