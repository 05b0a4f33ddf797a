//! The parts of a room that move, and tables of their poses.

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use glam::{DAffine3, Vec3};

use crate::import::animation::NodeAnimation;
use crate::import::model::Model;
use crate::interiors::{MOST_MOVERS, Motion};
use crate::mesh::{Mesh, Triangle};

/// This is above any display's frame rate, so poses need no interpolation and step animations stay
/// sharp.
const POSES_A_SECOND: f64 = 240.0;
const MOST_POSES: f64 = 65_536.0;
/// How many animations, of a mover and then of its ancestors, are combined.
const LONGEST_CHAIN: usize = 64;

/// Decides which of a model's animated nodes play.
pub struct MoverSearch<'a> {
    pub model: &'a Model,
    pub room_from_model: DAffine3,
    pub room_size: Vec3,
    /// How many more movers the room may have.
    pub free_slots: usize,
}

impl MoverSearch<'_> {
    /// `placed` is the model's mesh in room space. Takes the movers' triangles out of it, and
    /// returns those that `trim` leaves something of.
    pub fn take_movers(
        &self,
        placed: &mut Mesh,
        trim: impl Fn(&mut Mesh) -> Mesh,
        notices: &mut Vec<String>,
    ) -> Vec<(Mesh, Motion)> {
        let Model { nodes, animations, node_of_triangle, lights, .. } = self.model;
        if animations.of_node.is_empty() {
            return Vec::new();
        }
        let drivers = animations.drivers(nodes);
        if lights.iter().any(|&(node, _)| drivers[node as usize].is_some()) {
            notices.push("lights on animated nodes stay still".to_owned());
        }
        let mut groups = BTreeMap::<Option<u32>, Vec<Triangle>>::new();
        for (&triangle, node) in placed.triangles.iter().zip(node_of_triangle) {
            let driver = drivers[*node as usize].filter(|_| !animations.skinned.contains(node));
            groups.entry(driver).or_default().push(triangle);
        }
        let mut still = groups.remove(&None).unwrap_or_default();
        let (mut meshes, mut pinned, mut surplus) = (Vec::new(), Vec::new(), 0);
        for (node, triangles) in groups.into_iter().filter_map(|(node, all)| Some((node?, all))) {
            placed.triangles.clone_from(&triangles);
            let name = &nodes[node as usize].name;
            if self.fills_the_room(placed) {
                notices.push(format!(
                    "node {node} `{name}` holds walls or a floor, so it stays still"
                ));
                pinned.push(node);
            } else if !animations.of_node[&node].node_from_model.is_finite() {
                notices.push(format!(
                    "node {node} `{name}` has a scale of 0 at rest, so it stays still"
                ));
                pinned.push(node);
            } else if meshes.len() == self.free_slots {
                surplus += 1;
            } else {
                meshes.extend(
                    Some((node, trim(placed))).filter(|(_, mesh)| !mesh.triangles.is_empty()),
                );
                continue;
            }
            still.extend(triangles);
        }
        placed.triangles = still;
        if surplus > 0 {
            notices.push(format!(
                "a room may have {MOST_MOVERS} parts that move; the other {surplus} stay still"
            ));
        }
        let above = |&node: &u32| drivers[nodes[node as usize].parent? as usize];
        let with_motion = |(node, mesh)| {
            let chain = std::iter::successors(Some(node), above).take(LONGEST_CHAIN);
            let chain = chain.filter(|node| !pinned.contains(node));
            (mesh, self.motion(&chain.map(|node| &*animations.of_node[&node]).collect::<Vec<_>>()))
        };
        meshes.into_iter().map(with_motion).collect()
    }

    /// Whether it spans the room in two directions, as when a whole model turns on a turntable.
    fn fills_the_room(&self, mesh: &Mesh) -> bool {
        let spans = |[low, high]: [Vec3; 2]| (high - low).cmpge(0.9 * self.room_size).bitmask();
        mesh.bounds().is_some_and(|bounds| spans(bounds).count_ones() >= 2)
    }

    /// `chain` runs from the mover's own node up through its animated ancestors.
    fn motion(&self, chain: &[&NodeAnimation]) -> Motion {
        let seconds = common_loop(chain);
        let count = (seconds * POSES_A_SECOND).round().clamp(1.0, MOST_POSES);
        let model_from_room = self.room_from_model.inverse();
        let pose = |index: u32| {
            let posed_from_rest = chain.iter().fold(DAffine3::IDENTITY, |below, node| {
                let loops = (seconds / node.seconds).round() * f64::from(index) / count;
                let time = if node.seconds > 0.0 { loops.fract() * node.seconds } else { 0.0 };
                node.posed_from_rest(time) * below
            });
            let inverse = (self.room_from_model * posed_from_rest * model_from_room).inverse();
            let numbers = inverse.to_cols_array();
            numbers.iter().all(|number| number.abs() < 1e6).then(|| inverse.as_affine3a())
        };
        Motion { seconds: seconds as f32, rest_from_posed: (0..count as u32).map(pose).collect() }
    }
}

/// A time in which each node loops a whole number of times, if its speed is changed a little.
fn common_loop(chain: &[&NodeAnimation]) -> f64 {
    const MOST_LOOPS: u8 = 16;
    let lengths = || chain.iter().map(|node| node.seconds).filter(|&seconds| seconds > 0.0);
    let longest = lengths().fold(1.0 / POSES_A_SECOND, f64::max);
    let suits = |&total: &f64| {
        lengths().all(|own| ((total / own).round() * own / total - 1.0).abs() < 0.02)
    };
    let mut multiples = (1..MOST_LOOPS).map(|loops| longest * f64::from(loops));
    multiples.find(suits).unwrap_or(longest * f64::from(MOST_LOOPS))
}
