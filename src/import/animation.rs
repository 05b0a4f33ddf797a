//! A model's node animations, and the poses that they give.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::{DAffine3, DQuat, DVec4};

use crate::import::model::Node;

#[derive(Clone, Debug, Default)]
pub struct Animations {
    /// By index into [`Model::nodes`](crate::import::model::Model::nodes).
    pub of_node: BTreeMap<u32, Arc<NodeAnimation>>,
    /// The nodes whose meshes are placed by joints, and so do not follow their parents.
    pub skinned: BTreeSet<u32>,
}

impl Animations {
    /// For each node, the nearest animated one among itself and its ancestors.
    pub fn drivers(&self, nodes: &[Node]) -> Vec<Option<u32>> {
        let mut children = vec![Vec::new(); nodes.len()];
        let mut pending = Vec::new();
        for (index, node) in (0..).zip(nodes) {
            match node.parent {
                Some(parent) => children[parent as usize].push(index),
                None => pending.push((index, None)),
            }
        }
        let mut drivers = vec![None; nodes.len()];
        while let Some((index, above)) = pending.pop() {
            let driver = if self.of_node.contains_key(&index) { Some(index) } else { above };
            drivers[index as usize] = driver;
            pending.extend(children[index as usize].iter().map(|&child| (child, driver)));
        }
        drivers
    }
}

#[derive(Clone, Debug)]
pub struct NodeAnimation {
    /// The length of its loop, which may be 0.
    pub seconds: f64,
    /// Both in the rest pose.
    pub model_from_parent: DAffine3,
    pub node_from_model: DAffine3,
    /// Scale, rotation and translation, as are the tracks.
    pub rest: [DVec4; 3],
    pub tracks: [Option<Track>; 3],
}

impl NodeAnimation {
    /// The map of model space that takes the node from rest to its pose, with its parent at rest.
    pub fn posed_from_rest(&self, seconds: f64) -> DAffine3 {
        let [scale, rotation, translation] = std::array::from_fn(|part| {
            self.tracks[part].as_ref().map_or(self.rest[part], |track| track.at(seconds))
        });
        let parent_from_node = DAffine3::from_scale_rotation_translation(
            scale.truncate(),
            quaternion(rotation),
            translation.truncate(),
        );
        self.model_from_parent * parent_from_node * self.node_from_model
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interpolation {
    Step,
    Linear,
    /// Linear, for a rotation.
    Spherical,
    /// Each key has three values: the slope into it, its own, and the slope out.
    Cubic,
}

#[derive(Clone, Debug)]
pub struct Track {
    pub interpolation: Interpolation,
    /// In order; there is at least one.
    pub times: Vec<f64>,
    pub values: Vec<DVec4>,
}

impl Track {
    /// As appendix C of the glTF 2.0 specification has it. The first and last keys hold beyond the ends.
    pub fn at(&self, seconds: f64) -> DVec4 {
        let next = self.times.partition_point(|&time| time <= seconds);
        if next == 0 || next == self.times.len() {
            return self.key(next.saturating_sub(1));
        }
        let (from, to) = (self.key(next - 1), self.key(next));
        let span = self.times[next] - self.times[next - 1];
        let t = (seconds - self.times[next - 1]) / span;
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear => from.lerp(to, t),
            Interpolation::Spherical => quaternion(from).slerp(quaternion(to), t).into(),
            Interpolation::Cubic => {
                let (leaving, arriving) = (self.values[3 * next - 1], self.values[3 * next]);
                from.lerp(to, t * t * (3.0 - 2.0 * t))
                    + span * t * (1.0 - t) * ((1.0 - t) * leaving - t * arriving)
            }
        }
    }

    /// Whether it never leaves `value`. Exporters write such tracks for all that stands still.
    pub fn stays_at(&self, value: DVec4) -> bool {
        let is_slope = |index| self.interpolation == Interpolation::Cubic && index % 3 != 1;
        // Keys have single precision, and a node's own numbers may have more.
        let value = value.as_vec4().as_dvec4();
        let mut values = self.values.iter().enumerate();
        values.all(|(index, found)| {
            found.abs_diff_eq(if is_slope(index) { DVec4::ZERO } else { value }, 1e-6)
        })
    }

    fn key(&self, index: usize) -> DVec4 {
        self.values[if self.interpolation == Interpolation::Cubic { 3 * index + 1 } else { index }]
    }
}

fn quaternion(value: DVec4) -> DQuat {
    DQuat::from_vec4(value.normalize_or(DVec4::W))
}
