//! The box, the front and the light of a room, where its model does not give them plainly.

use glam::{DAffine3, DVec3, Vec3, Vec3Swizzles};

use super::reading::Reading;
use crate::geometry::bounds::{Bounds, bounds_of};
use crate::geometry::enclosure::Enclosure;
use crate::geometry::transform::Transform;
use crate::import::model::Model;
use crate::rooms::squaring::turn;
use crate::rooms::walls::Front;
use crate::rooms::{cut_out, usual_emission};

/// The box of the best furnished room, if no room takes up much of the model.
pub fn one_room_of_flat(reading: &Reading) -> Option<Bounds> {
    const STEPS: usize = 7;
    let [low, high] = reading.inside;
    let size = high - low;
    let room_at = |index: usize| {
        let [x, z] = [index % STEPS, index / STEPS].map(|step| (step as f32 + 0.5) / STEPS as f32);
        Enclosure::around(&reading.solid, &[low + size * Vec3::new(x, 0.7, z)], Vec3::Z, 0.75)
    };
    let rooms: Vec<Enclosure> = (0..STEPS * STEPS).map(room_at).collect();
    let area = |room: &Enclosure| room.size().xz().element_product();
    let is_room = |room: &&Enclosure| room.size().xz().min_element() > 0.8 * size.y;
    if rooms.iter().filter(|room| area(room) > 0.5 * size.x * size.z).count() > STEPS {
        return None;
    }
    let merit = |room: &Enclosure| {
        area(room).min(4.0 * size.y * size.y) * (0.05 + room.contents().min(0.2))
    };
    let best = rooms.iter().filter(is_room).max_by(|a, b| merit(a).total_cmp(&merit(b)))?;
    (area(best) < 0.4 * size.x * size.z)
        .then(|| bounds_of([best.bounds[0], best.bounds[1].with_y(high.y)]))
}

/// The box drawn in to the wall on any side that is open only because something stands outside
/// that wall, such as a backdrop behind a window. `None` if there is no such side.
pub fn without_outdoors(reading: &Reading, inside: Bounds, fronts: [Front; 4]) -> Option<Bounds> {
    let [low, high] = inside;
    let eyes = [[-0.1, -0.1], [0.1, -0.1], [-0.1, 0.1], [0.1, 0.1]]
        .map(|[x, z]| low + (high - low) * Vec3::new(0.5 + x, 0.7, 0.5 + z));
    let mut drawn_in = inside;
    for front in fronts.iter().filter(|it| it.is_hidden && it.openness > 0.8) {
        let outward = front.side.outward();
        let (axis, end) = (outward.abs().max_position(), usize::from(outward.element_sum() > 0.0));
        let level = Enclosure::around(&reading.solid, &eyes, Vec3::Z, 0.6).bounds[end][axis];
        if (level - inside[end][axis]).abs() < 0.4 * (high - low)[axis] {
            drawn_in[end][axis] = level.clamp(low[axis], high[axis]);
        }
    }
    (drawn_in != inside).then_some(drawn_in)
}

/// Puts the long walls first for a long room that is closed all round, since from its end most of it
/// would be far from the window. Of those two, the one with the clearer view wins.
pub fn prefer_long_wall(fronts: &mut [Front; 4], size: Vec3) {
    let depth = |front: &Front| size.dot(front.side.outward().abs());
    let is_long = depth(&fronts[0]) > (2.5 * size.y).max(1.4 * size.x.min(size.z));
    if is_long && fronts[0].openness < 0.05 {
        fronts.sort_by(|a, b| {
            let order = a.is_hidden.cmp(&b.is_hidden).then(depth(a).total_cmp(&depth(b)));
            order.then(b.view_depth.total_cmp(&a.view_depth))
        });
    }
}

/// An `emission` to two figures, for a room that only its emissive surfaces light, and dimly.
pub fn brighter_emission(reading: &Reading, [low, high]: Bounds, scale: f32) -> Option<f32> {
    /// Any value would do; this one is the scene file's default, at which dark rooms get a lamp.
    const TRIAL: f32 = 200.0;
    /// The room is built to measure it, which is not worth the memory past this many triangles.
    const MOST_TRIANGLES: usize = 1_000_000;
    let (model, size) = (&*reading.model, (high - low) * scale);
    let glows = model.mesh.materials.iter().any(|material| material.emissive != Vec3::ZERO);
    let is_measurable = model.mesh.triangles.len() <= MOST_TRIANGLES && size.min_element() > 0.1;
    if !(glows && is_measurable && model.lights.is_empty()) {
        return None;
    }
    let origin = Vec3::new(low.x.midpoint(high.x), low.y, high.z).as_dvec3();
    let transform = Transform::new(
        DAffine3::from_scale(DVec3::splat(scale.into()))
            * DAffine3::from_translation(-origin)
            * turn(reading.yaw),
    );
    let mut placed = Model { animations: Default::default(), ..model.clone() };
    placed.mesh.vertices.iter_mut().for_each(|vertex| *vertex = transform.vertex(vertex));
    let (room, _) = cut_out(placed, size, TRIAL).ok()?;
    format!("{:.1e}", usual_emission(&room, TRIAL)?).parse().ok()
}
