//! Lets a lamp shine out of its closed bulb or globe.
//!
//! Modellers put a light inside its fitting, since most real-time lights cast no shadows. Here the
//! fitting would shut the light in. So a point light becomes spots just outside the fitting, one
//! along each axis, each with a cos² fall-off over its half of the sphere. As x² + y² + z² = 1, they
//! add up to the point light, and a shade around the fitting still casts its shadow.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec3;

use super::RoomKind;
use super::face::vector_area;
use crate::geometry::median;
use crate::geometry::solid::Solid;
use crate::mesh::{Alpha, Light, Material, Mesh, Spot, luminance};

/// Metres from a lamp to its fitting, at most. Anything larger is a cupboard, and stays dark.
const REACH: f32 = 0.4;
/// Shadow rays stop this many metres short of a lamp, as `LAMP_RADIUS` in the shaders has it.
const LAMP_RADIUS: f32 = 0.03;
/// The share of directions in which a closed fitting may be open; a deep shade has about 7%.
const GAPS: f32 = 0.025;
/// The share of directions that may be open if all of the opening is overhead, like a globe's neck.
const NECK: f32 = 0.08;
/// Metres by which a spot stands clear of the fitting. Hits nearer together than this are one wall.
const CLEARANCE: f32 = 0.003;
/// In order of importance, since only a room's first few lamps get shadow rays.
const AXES: [Vec3; 6] = [Vec3::NEG_Y, Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::Z];
/// The cd/m² of a fitting that the model leaves unlit: white at night.
const GLOW: f32 = 200.0;

/// Replaces each of the room's lamps that is shut in. `solid` holds the room's triangles.
pub fn open(room: &mut RoomKind, solid: &Solid) {
    let mut lamps = Vec::new();
    for (lamp, radius) in room.sized_lamps().collect::<Vec<_>>() {
        // Shadow rays end at a lamp's own sphere, so a fitting inside that is not in their way.
        let is_in_the_way =
            |fitting: &Fitting| fitting.hits.iter().any(|hit| hit.distance > radius);
        let found = Fitting::around(&room.mesh, solid, lamp.position).filter(is_in_the_way);
        let spots = found.as_ref().map_or(Vec::new(), |fitting| fitting.spots(room, solid, &lamp));
        match found.filter(|_| !spots.is_empty()) {
            Some(fitting) => fitting.glow(room, &lamp),
            None => lamps.push((0, (lamp, radius))),
        }
        lamps.extend((1..).zip(spots.into_iter().map(|spot| (spot, radius))));
    }
    lamps.sort_by_key(|&(rank, _)| rank);
    (room.lamps, room.lamp_radii) = lamps.into_iter().map(|(_, lamp)| lamp).unzip();
}

/// The radius in metres of a sphere around a lamp that holds its closed fitting, or 0 if it has none.
/// `solid` holds the triangles of `mesh`, and `lamp` is in its space.
pub fn fitting_radius(mesh: &Mesh, solid: &Solid, lamp: Vec3) -> f32 {
    // The farthest corner of a fitting lies between two of the rays.
    const MARGIN: f32 = 1.1;
    let hits = Fitting::around(mesh, solid, lamp).map_or(Vec::new(), |fitting| fitting.hits);
    MARGIN * hits.iter().map(|hit| hit.distance).fold(0.0, f32::max)
}

/// The outermost closed surface around a lamp, as rays from the lamp found it.
struct Fitting {
    /// How many closed surfaces lie inside it.
    layer: usize,
    hits: Vec<Hit>,
}

#[derive(Clone, Copy)]
struct Hit {
    direction: Vec3,
    distance: f32,
    triangle: usize,
}

impl Fitting {
    fn around(mesh: &Mesh, solid: &Solid, lamp: Vec3) -> Option<Self> {
        let walls = |direction| (direction, walls(mesh, solid, lamp, direction, REACH));
        // Most lamps are in the open, which a few rays show.
        if sphere(32).map(walls).filter(|(_, hits)| hits.is_empty()).count() > 6 {
            return None;
        }
        let rays: Vec<(Vec3, Vec<Hit>)> = sphere(1024).map(walls).collect();
        let is_closed = |&layer: &usize| {
            let open = || rays.iter().filter(|(_, hits)| hits.len() <= layer);
            let is_neck = open().all(|(direction, _)| direction.y > 0.5);
            open().count() as f32 <= rays.len() as f32 * if is_neck { NECK } else { GAPS }
        };
        // A bulb may be inside a globe, and either may have an inner and an outer surface.
        let layer = (0..).take_while(is_closed).last()?;
        let hits: Vec<Hit> = rays.iter().filter_map(|(_, hits)| hits.get(layer).copied()).collect();
        hits.iter().any(|hit| hit.distance > LAMP_RADIUS).then_some(Self { layer, hits })
    }

    /// What takes the place of `lamp`; nothing if its light has no way out.
    fn spots(&self, room: &RoomKind, solid: &Solid, lamp: &Light) -> Vec<Light> {
        let exit = |direction| self.exit(room, solid, lamp.position, direction);
        if let Some(spot) = lamp.spot {
            return exit(spot.direction)
                .map(|position| Light { position, ..*lamp })
                .into_iter()
                .collect();
        }
        let exits: Vec<(Vec3, Vec3)> =
            AXES.into_iter().filter_map(|axis| Some((axis, exit(axis)?))).collect();
        // The light that cannot leave one way, as through a ceiling, leaves by the others.
        let candela = lamp.candela * AXES.len() as f32 / exits.len() as f32;
        let spot = |(direction, position)| {
            let spot = Some(Spot { direction, inner_angle: 0.0, outer_angle: FRAC_PI_2 });
            Light { position, candela, spot }
        };
        exits.into_iter().map(spot).collect()
    }

    /// The point just outside the fitting in a direction, if it has a wall there that faces the room.
    fn exit(&self, room: &RoomKind, solid: &Solid, lamp: Vec3, direction: Vec3) -> Option<Vec3> {
        let near = self.hits.iter().filter(|hit| hit.direction.dot(direction) > 0.9);
        let usual = median(near.map(|hit| hit.distance))?;
        let walls = walls(&room.mesh, solid, lamp, direction, 1.5 * usual);
        let wall = walls.iter().skip(self.layer).find(|hit| hit.distance >= 0.85 * usual)?;
        let exit = lamp + direction * (wall.distance + CLEARANCE);
        let [low, high] = room.bounds();
        (exit.cmpgt(low).all() && exit.cmplt(high).all()).then_some(exit)
    }

    /// Makes the fitting emissive. The spots shine away from it, so it would otherwise be a dark
    /// ball.
    fn glow(&self, room: &mut RoomKind, lamp: &Light) {
        let mesh = &mut room.mesh;
        let mut materials: Vec<u32> =
            self.hits.iter().map(|hit| mesh.triangles[hit.triangle].material).collect();
        if materials.iter().any(|&index| mesh.materials[index as usize].emissive != Vec3::ZERO) {
            return;
        }
        materials.sort_unstable();
        let most = materials.chunk_by(u32::eq).max_by_key(|run| run.len()).map_or(0, |run| run[0]);
        let of_most = self.hits.iter().filter(|hit| mesh.triangles[hit.triangle].material == most);
        let radius = 1.2 * of_most.map(|hit| hit.distance).fold(0.0, f32::max);
        let mut area = 0.0;
        for index in 0..mesh.triangles.len() {
            let corners = mesh.positions(&mesh.triangles[index]);
            if mesh.triangles[index].material == most
                && corners.iter().all(|corner| corner.distance(lamp.position) <= radius)
            {
                mesh.triangles[index].material = mesh.materials.len() as u32;
                area += vector_area(corners).length();
            }
        }
        // A convex surface shows a quarter of its area from any side. It adds 5% to the lamp at most.
        let share = (GLOW / luminance(lamp.candela)).min(0.05 * 4.0 / area).min(1e6);
        let plain = mesh.materials[most as usize].clone();
        mesh.materials.push(Material {
            emissive: lamp.candela * share * plain.base_colour.truncate(),
            emissive_texture: plain.base_colour_texture.clone(),
            ..plain
        });
    }
}

/// The walls along a ray, nearest first. A surface that lets light through is no wall.
fn walls(mesh: &Mesh, solid: &Solid, origin: Vec3, direction: Vec3, reach: f32) -> Vec<Hit> {
    let mut walls = Vec::<Hit>::new();
    for (distance, triangle) in solid.hits(origin, direction, reach) {
        let material = &mesh.materials[mesh.triangles[triangle].material as usize];
        let is_translucent =
            material.is_clear() || material.extensions.diffuse_transmission.value > 0.0;
        if material.alpha == Alpha::Opaque && !is_translucent {
            walls.pop_if(|last| distance - last.distance < CLEARANCE);
            walls.push(Hit { direction, distance, triangle });
        }
    }
    walls
}

/// Directions that cover the sphere evenly, on a Fibonacci spiral.
fn sphere(count: usize) -> impl Iterator<Item = Vec3> {
    (0..count).map(move |index| {
        let y = 1.0 - (2 * index + 1) as f32 / count as f32;
        let (sine, cosine) = (index as f32 * PI * (3.0 - 5.0_f32.sqrt())).sin_cos();
        (Vec3::new(sine, 0.0, cosine) * (1.0 - y * y).sqrt()).with_y(y)
    })
}
