//! The tree of nodes: where each one is, and which are in the default scene.

use anyhow::{Context, Result, bail, ensure};
use glam::{DAffine3, DMat4, DQuat, DVec3, DVec4};
use gltf::json;

use super::document::Document;
use super::schema::{Instancing, Node, extension, item, label};
use crate::import::limits;

pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// A node's translation from which single precision would be a millimetre out, in a model in metres.
const LONG_TRANSLATION: f64 = 16_384.0;

/// Each list has an entry for every node of the file.
pub struct Hierarchy {
    /// Moves the model's own origin to zero.
    pub model_from_file: DAffine3,
    precision: Precision,
    pub parents: Vec<Option<u32>>,
    pub model_from_node: Vec<DAffine3>,
    pub shown: Vec<bool>,
}

impl Hierarchy {
    /// `origin` is where model space has its origin, in the file's coordinates.
    pub fn new(document: &Document, origin: DVec3) -> Result<Self> {
        let nodes = &document.root.nodes;
        ensure!(
            nodes.len() <= limits::NODES,
            "it has {} nodes, and the limit is {}",
            nodes.len(),
            limits::NODES
        );
        let is_long = |node| {
            Precision::Double.parent_from_node(node).translation.abs().max_element()
                > LONG_TRANSLATION
        };
        let is_far = origin != DVec3::ZERO || nodes.iter().any(is_long);
        let precision = if is_far { Precision::Double } else { Precision::Single };
        let model_from_file = DAffine3::from_translation(DVec3::ZERO - origin);
        let parents = parents(nodes)?;
        let mut shown = scene_roots(document)?;
        let mut placed = vec![None; nodes.len()];
        let roots = (0..nodes.len()).filter(|&index| parents[index].is_none());
        let mut pending: Vec<_> = roots.map(|index| (index, model_from_file)).collect();
        while let Some((index, model_from_parent)) = pending.pop() {
            let model_from_node = model_from_parent * precision.parent_from_node(&nodes[index]);
            placed[index] = Some(model_from_node);
            for child in children(&nodes[index]) {
                shown[child] |= shown[index];
                pending.push((child, model_from_node));
            }
        }
        if let Some(unreached) = placed.iter().position(Option::is_none) {
            // It may only hang from the cycle; enough steps upwards end inside it.
            let inside = nodes
                .iter()
                .fold(unreached, |index, _| parents[index].map_or(index, |up| up as usize));
            bail!("{} is its own ancestor: the nodes form a cycle", node_label(nodes, inside));
        }
        let model_from_node = placed.into_iter().flatten().collect();
        Ok(Self { model_from_file, precision, parents, model_from_node, shown })
    }

    /// A node's own scale, rotation and translation.
    pub fn rest_parts(&self, node: &Node) -> [DVec4; 3] {
        self.precision.parts(node)
    }

    /// For each joint of a skin, the matrix that takes bound vertices to the rest pose.
    pub fn joints(&self, document: &Document, skin: usize) -> Result<Vec<DAffine3>> {
        let skin = item(&document.root.skins, skin, "skin")?;
        let inverses = skin
            .inverse_bind_matrices
            .map(|accessor| document.elements(accessor.value(), &[16]))
            .transpose()?;
        let joint = |(index, node): (usize, &json::Index<json::Node>)| {
            let joint_from_bind = match &inverses {
                Some(matrices) if index < matrices.count() => {
                    DMat4::from_cols_array(&matrices.get(index, [0.0; 16]))
                }
                Some(_) => bail!("its skin has more joints than inverse bind matrices"),
                None => DMat4::IDENTITY,
            };
            Ok(*item(&self.model_from_node, node.value(), "node")?
                * DAffine3::from_mat4(joint_from_bind))
        };
        skin.joints.iter().enumerate().map(joint).collect()
    }
}

pub fn node_label(nodes: &[Node], index: usize) -> String {
    label("node", index, nodes[index].name.as_deref())
}

fn children(node: &Node) -> impl Iterator<Item = usize> {
    node.children.iter().flatten().copied()
}

fn parents(nodes: &[Node]) -> Result<Vec<Option<u32>>> {
    let mut parents = vec![None; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for child in children(node) {
            item(nodes, child, "node")
                .with_context(|| format!("the children of {}", node_label(nodes, index)))?;
            if let Some(other) = parents[child].replace(index as u32) {
                let child = node_label(nodes, child);
                bail!(
                    "{child} is a child of both node {other} and node {index}: nodes must form a tree, with no cycle"
                );
            }
        }
    }
    Ok(parents)
}

/// For each node, whether the default scene lists it. A file with no scene shows all its nodes.
fn scene_roots(document: &Document) -> Result<Vec<bool>> {
    let root = &document.root;
    let mut listed = vec![root.scenes.is_empty(); root.nodes.len()];
    if !root.scenes.is_empty() {
        let scene = root.scene.unwrap_or(0);
        for &node in &item(&root.scenes, scene, "scene")?.nodes {
            item(&root.nodes, node, "node").with_context(|| format!("scene {scene}"))?;
            listed[node] = true;
        }
        if root.scenes.len() > 1 {
            document.warn(format!(
                "of its {} scenes, only the default, scene {scene}, is read",
                root.scenes.len()
            ));
        }
    }
    Ok(listed)
}

/// How the numbers of nodes' transforms are read.
///
/// Exporters print single-precision numbers with anything from 6 to 17 digits, and rounding gives
/// them back exactly. Far from the origin the further digits are real, and are kept.
#[derive(Clone, Copy)]
enum Precision {
    Single,
    Double,
}

impl Precision {
    fn read<const N: usize>(self, numbers: [f64; N]) -> [f64; N] {
        match self {
            Self::Single => numbers.map(|number| f64::from(number as f32)),
            Self::Double => numbers,
        }
    }

    fn matrix(self, node: &Node) -> Option<DAffine3> {
        let columns = self.read(**node.matrix.as_ref()?);
        Some(DAffine3::from_mat4(DMat4::from_cols_array(&columns)))
    }

    fn parent_from_node(self, node: &Node) -> DAffine3 {
        self.matrix(node).unwrap_or_else(|| {
            let [scale, rotation, translation] = self.parts(node);
            compose(scale.truncate(), rotation, translation.truncate())
        })
    }

    fn parts(self, node: &Node) -> [DVec4; 3] {
        let (scale, rotation, translation) = match self.matrix(node) {
            Some(matrix) => matrix.to_scale_rotation_translation(),
            None => (
                self.read(node.scale.unwrap_or([1.0; 3])).into(),
                DQuat::from_array(self.read(node.rotation.unwrap_or([0.0, 0.0, 0.0, 1.0]))),
                self.read(node.translation.unwrap_or_default()).into(),
            ),
        };
        [scale.extend(0.0), rotation.into(), translation.extend(0.0)]
    }
}

fn compose(scale: DVec3, rotation: DVec4, translation: DVec3) -> DAffine3 {
    DAffine3::from_scale_rotation_translation(
        scale,
        DQuat::from_vec4(rotation.normalize_or(DVec4::W)),
        translation,
    )
}

/// `node_from_instance` for each GPU instance of a node, if it has any.
pub fn instances(document: &Document, node: &Node) -> Result<Option<Vec<DAffine3>>> {
    let Some(Instancing { attributes }) = extension(node.extensions.as_ref(), INSTANCING)? else {
        return Ok(None);
    };
    let Some(&first) = attributes.values().next() else { return Ok(None) };
    let count = document.count(first)?;
    ensure!(count <= limits::NODES, "it has {count} instances, and the limit is {}", limits::NODES);
    let read = |name: &str, width: usize| {
        let Some(&accessor) = attributes.get(name) else { return Ok(None) };
        ensure!(document.count(accessor)? == count, "its instances' attributes differ in length");
        document.elements(accessor, &[width]).map(Some)
    };
    let (scales, rotations, translations) =
        (read("SCALE", 3)?, read("ROTATION", 4)?, read("TRANSLATION", 3)?);
    let instance = |index| {
        compose(
            scales.as_ref().map_or(DVec3::ONE, |scales| scales.get(index, [0.0; 3]).into()),
            rotations.as_ref().map_or(DVec4::W, |rotations| rotations.get(index, [0.0; 4]).into()),
            translations
                .as_ref()
                .map_or(DVec3::ZERO, |offsets| offsets.get(index, [0.0; 3]).into()),
        )
    };
    Ok(Some((0..count).map(instance).collect()))
}
