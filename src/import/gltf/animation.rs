//! Animations of the nodes' scale, rotation and translation.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use glam::DVec4;

use super::document::Document;
use super::hierarchy::Hierarchy;
use super::schema::{Animation, AnimationSampler, Channel, item, label};
use crate::import::animation::{Animations, Interpolation, NodeAnimation, Track};
use crate::import::limits;

/// In the order of [`NodeAnimation::tracks`].
const PATHS: [&str; 3] = ["scale", "rotation", "translation"];

/// All the animations play at once, each in a loop. A node follows the first that moves it.
pub fn read(document: &Document, hierarchy: &Hierarchy) -> Result<Animations> {
    let mut reader = Reader { document, hierarchy, keys: 0 };
    let mut all = Animations::default();
    for (index, animation) in document.root.animations.iter().enumerate() {
        let name = || label("animation", index, animation.name.as_deref());
        for (node, found) in reader.animation(animation).with_context(name)? {
            match all.of_node.entry(node) {
                Entry::Vacant(entry) => drop(entry.insert(Arc::new(found))),
                Entry::Occupied(_) => {
                    document.warn("a node that several animations move follows only the first")
                }
            }
        }
    }
    let nodes = (0..).zip(&document.root.nodes);
    all.skinned = nodes.filter(|(_, node)| node.skin.is_some()).map(|(index, _)| index).collect();
    if !all.skinned.is_empty() && !all.of_node.is_empty() {
        document.warn("animations of skins are ignored: skinned meshes are in their rest pose");
    }
    Ok(all)
}

struct Reader<'a> {
    document: &'a Document<'a>,
    hierarchy: &'a Hierarchy,
    /// How many have been read.
    keys: usize,
}

impl Reader<'_> {
    /// The nodes that it moves.
    fn animation(&mut self, animation: &Animation) -> Result<BTreeMap<u32, NodeAnimation>> {
        let mut nodes = BTreeMap::new();
        let mut seconds = 0.0_f64;
        for (index, channel) in animation.channels.iter().enumerate() {
            let found =
                self.channel(animation, channel).with_context(|| format!("channel {index}"));
            let Some((node, part, track)) = found? else { continue };
            seconds = seconds.max(track.times[track.times.len() - 1]);
            let still = self.at_rest(node);
            if !track.stays_at(still.rest[part]) {
                nodes.entry(node as u32).or_insert(still).tracks[part] = Some(track);
            }
        }
        nodes.values_mut().for_each(|node| node.seconds = seconds);
        Ok(nodes)
    }

    /// Its node, its index in [`PATHS`] and its keys, unless it animates something else.
    fn channel(
        &mut self,
        animation: &Animation,
        channel: &Channel,
    ) -> Result<Option<(usize, usize, Track)>> {
        let path = channel.target.path.as_str();
        let (Some(node), Some(part)) =
            (channel.target.node, PATHS.iter().position(|&known| known == path))
        else {
            self.document.warn(
                "animations of anything but a node's translation, rotation and scale are ignored",
            );
            return Ok(None);
        };
        item(&self.document.root.nodes, node, "node")?;
        let sampler = item(&animation.samplers, channel.sampler, "sampler")?;
        let track = self.track(sampler, path == "rotation");
        Ok(Some((node, part, track.with_context(|| format!("sampler {}", channel.sampler))?)))
    }

    fn track(&mut self, sampler: &AnimationSampler, is_rotation: bool) -> Result<Track> {
        let (interpolation, values_per_key) = match sampler.interpolation.as_deref() {
            None | Some("LINEAR") if is_rotation => (Interpolation::Spherical, 1),
            None | Some("LINEAR") => (Interpolation::Linear, 1),
            Some("STEP") => (Interpolation::Step, 1),
            Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
            Some(other) => bail!("its interpolation, `{other}`, is not one of glTF's"),
        };
        let (keys, count) =
            (self.document.count(sampler.input)?, self.document.count(sampler.output)?);
        ensure!(keys > 0, "it has no keys");
        ensure!(
            count == keys * values_per_key,
            "it has {count} values for {keys} keys, where {} are needed",
            keys * values_per_key
        );
        self.keys += keys;
        ensure!(
            self.keys <= limits::ANIMATION_KEYS,
            "the animations have more keys than the limit of {}",
            limits::ANIMATION_KEYS
        );
        let is_sane = |number: &f64| number.abs() <= limits::MAGNITUDE;
        let times = self.document.elements(sampler.input, &[1])?.components;
        ensure!(
            times.iter().all(is_sane) && times.is_sorted(),
            "its times are out of order, NaN, or past the limit of {:e} seconds",
            limits::MAGNITUDE
        );
        let values = self.document.elements(sampler.output, &[if is_rotation { 4 } else { 3 }])?;
        ensure!(
            values.components.iter().all(is_sane),
            "one of its values is NaN, or past the limit of {:e}",
            limits::MAGNITUDE
        );
        let values = (0..count).map(|index| DVec4::from(values.get(index, [0.0; 4]))).collect();
        Ok(Track { interpolation, times, values })
    }

    fn at_rest(&self, node: usize) -> NodeAnimation {
        let placed = &self.hierarchy.model_from_node;
        let parent = self.hierarchy.parents[node];
        NodeAnimation {
            seconds: 0.0,
            model_from_parent: parent
                .map_or(self.hierarchy.model_from_file, |parent| placed[parent as usize]),
            node_from_model: placed[node].inverse(),
            rest: self.hierarchy.rest_parts(&self.document.root.nodes[node]),
            tracks: [None, None, None],
        }
    }
}
