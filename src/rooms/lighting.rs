//! Brings a room's light to a usual level: dims lamps that would glare, and adds one where it is dark.

use std::f32::consts::{PI, TAU};

use glam::Vec3;

use super::colour::{albedo, emission};
use super::face::{Face, vector_area};
use super::{RoomKind, fittings};
use crate::geometry::solid::Solid;
use crate::import::picture::spread_over_triangle;
use crate::mesh::{Light, luminance};

/// A room with no punctual light whose mean illuminance is below this gets one.
const DARK_LUX: f32 = 50.0;
/// Models' lights that give more than this are dimmed. A bright office has half as much.
const GLARING_LUX: f32 = 1000.0;
/// The mean illuminance that a supplied light adds, and that dimmed lights give.
const USUAL_LUX: f32 = 120.0;
/// The colour of a supplied light, with a luminance of about 1.
const WARM_WHITE: Vec3 = Vec3::new(1.14, 0.98, 0.78);
/// Metres of ceiling that one light serves, each way.
const SPACING: f32 = 6.0;

/// What decides a room's lamps.
pub struct Lighting<'a> {
    /// From the scene file, in room space, each with its radius.
    pub own: Vec<(Light, f32)>,
    /// From the room's model and items, in room space.
    pub imported: Vec<Light>,
    /// The scene file's `light_scale`.
    pub scale: Option<f32>,
    /// Lamps outside this box are left out.
    pub kept: [Vec3; 2],
    /// For the room's first triangles, whether their colour is hidden from inside.
    pub is_hidden: &'a [bool],
    pub is_prelit: bool,
    /// The built-in rooms' lamps are right as they are.
    pub is_built_in: bool,
}

impl Lighting<'_> {
    /// Gives a closed room its lamps, and returns notices for the user.
    pub fn apply(mut self, room: &mut RoomKind) -> Vec<String> {
        let mut notices = Vec::new();
        let [low, high] = self.kept;
        let count = self.own.len() + self.imported.len();
        let is_kept =
            |lamp: &Light| lamp.position.cmpge(low).all() && lamp.position.cmple(high).all();
        self.own.retain(|(lamp, _)| is_kept(lamp));
        self.imported.retain(is_kept);
        let outside = count - self.own.len() - self.imported.len();
        if outside > 0 {
            notices.push(format!("lights outside the room are left out: {outside} of {count}"));
        }
        let scale = self.scale.unwrap_or_else(|| self.dimming(room, &mut notices));
        let imported = self
            .imported
            .iter()
            .map(|&lamp| (Light { candela: lamp.candela * scale, ..lamp }, 0.0));
        let lamps: Vec<_> = self.own.iter().copied().chain(imported).collect();
        if lamps.is_empty() && !self.is_prelit {
            let solid = Solid::new(&room.mesh, Vec3::ONE, |_| false);
            let absorbing = absorbing_area(room, self.is_hidden);
            let lux = emitted_lumens(room, &solid) / absorbing;
            if lux < DARK_LUX {
                notices.push(format!(
                    "it has no lamp and only {lux:.0} lux, so it gets a ceiling light"
                ));
                room.lamps = ceiling_lights(room, &solid, absorbing);
            }
            return notices;
        }
        // A lamp of 0 candela is how a scene file asks for a dark room.
        (room.lamps, room.lamp_radii) =
            lamps.into_iter().filter(|(lamp, _)| lamp.candela != Vec3::ZERO).unzip();
        if !room.lamps.is_empty() && !self.is_built_in {
            fittings::open(room, &Solid::new(&room.mesh, Vec3::ONE, |_| false));
        }
        notices
    }

    /// The scale for the imported lights. Blender exports each watt as 54 candela, which is 683 lumens.
    fn dimming(&self, room: &RoomKind, notices: &mut Vec<String>) -> f32 {
        if self.imported.is_empty() || self.is_built_in {
            return 1.0;
        }
        let flux: f64 = self.imported.iter().map(lumens).sum();
        let lux = flux / f64::from(absorbing_area(room, self.is_hidden));
        if lux <= GLARING_LUX.into() {
            return 1.0;
        }
        // Two digits, so that the number in the notice is the very one that is used.
        let scale = format!("{:.1e}", f64::from(USUAL_LUX) / lux).parse().unwrap_or(0.0);
        notices.push(format!(
            "its models' lights would give {lux:.0} lux, so they are dimmed to about {USUAL_LUX} lux \
             with `light_scale = {scale}`; `light_scale = 1` keeps them as they are"
        ));
        scale
    }
}

/// The `emission` that brings a room to a usual level, if it is lit only by emissive surfaces, and
/// dimly. The room was built with an emission of `given`.
pub fn usual_emission(room: &RoomKind, given: f32) -> Option<f32> {
    let is_glowing = room.lamps.is_empty() && room.mesh.materials.iter().all(|it| !it.prelit);
    let solid = is_glowing.then(|| Solid::new(&room.mesh, Vec3::ONE, |_| false))?;
    let lux = emitted_lumens(room, &solid) / absorbing_area(room, &[]);
    // Glowing surfaces spread their light evenly, which looks dimmer than a lamp's pools of it.
    let wanted = 3.5 * USUAL_LUX;
    (lux > 0.0 && lux < 0.7 * wanted).then(|| given * wanted / lux)
}

fn lumens(light: &Light) -> f64 {
    // A spot fades with the square of a ramp in the cosine, and the mean of that square is a third.
    let steradians = light.spot.map_or(2.0 * TAU, |spot| {
        let (inner, outer) = (spot.inner_angle.cos(), spot.outer_angle.cos());
        TAU * (1.0 - inner + (inner - outer) / 3.0)
    });
    f64::from(luminance(light.candela)) * f64::from(steradians)
}

/// The light of the emissive surfaces.
///
/// Those that cannot be seen from the room, such as a bright card outside a window, do not count.
fn emitted_lumens(room: &RoomKind, solid: &Solid) -> f32 {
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
    PI * share as f32 * seen as f32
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

/// The room's equivalent absorbing area in m², which is lumens per lux. In the steady state all
/// light is absorbed by the shell or leaves by the front.
fn absorbing_area(room: &RoomKind, is_hidden: &[bool]) -> f32 {
    let mesh = &room.mesh;
    let (mut reflecting, mut total) = (0.0, 0.0);
    let is_seen = |index: usize| room.is_shell[index] && is_hidden.get(index) != Some(&true);
    for (_, triangle) in mesh.triangles.iter().enumerate().filter(|&(index, _)| is_seen(index)) {
        let area = vector_area(mesh.positions(triangle)).length();
        reflecting += area * luminance(albedo(mesh, triangle));
        total += area;
    }
    let area = |face: Face| face.size(room.bounds()).element_product();
    area(Face::FRONT) + Face::SHELL.map(area).iter().sum::<f32>() * (1.0 - reflecting / total)
}

/// One light, or up to four in a large room.
fn ceiling_lights(room: &RoomKind, solid: &Solid, absorbing_area: f32) -> Vec<Light> {
    let [across, deep] = [room.size.x, room.size.z].map(|side| if side > SPACING { 2 } else { 1 });
    let cell = room.size / Vec3::new(across as f32, 1.0, deep as f32);
    let candela = WARM_WHITE * USUAL_LUX * absorbing_area / (4.0 * PI * (across * deep) as f32);
    let light = |index: u32| {
        let middle = room.bounds()[0]
            + cell * (Vec3::new((index % across) as f32, 0.0, (index / across) as f32) + 0.5);
        Light { position: hanging_place(solid, middle, cell), candela, spot: None }
    };
    (0..across * deep).map(light).collect()
}

/// A place for a light near `middle`: below whatever is overhead, and clear of partitions and cupboards.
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
