//! A glTF file's default scene, flattened.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::Affine3A;

use super::animation::Animations;
use super::mesh::{Light, Mesh};
use super::names;
use super::source::Source;

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// In model space, with the winding put right under mirrored nodes. Every material has a name.
    pub mesh: Mesh,
    /// For each triangle, an index into `nodes`. No vertex is shared between nodes.
    pub node_of_triangle: Vec<u32>,
    /// In the file's order, then one for each GPU instance.
    pub nodes: Vec<Node>,
    /// Each with its node; in model space.
    pub lights: Vec<(u32, Light)>,
    pub animations: Animations,
    pub warnings: Vec<String>,
    /// The files on disk that it was read from.
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub parent: Option<u32>,
    /// In the rest pose.
    pub model_from_node: Affine3A,
}

impl Model {
    pub fn load(source: &Source) -> Result<Self> {
        super::gltf::import(source)
    }

    /// For each material, whether it is one of `names`. A name that none has is an error.
    pub fn materials_named(&self, names: &[String]) -> Result<Vec<bool>> {
        check_names("material", names, self.material_names())?;
        Ok(self.mesh.materials.iter().map(|material| names.contains(&material.name)).collect())
    }

    /// For each node, whether it or an ancestor is one of `names`. A name that none has is an error.
    pub fn nodes_under(&self, names: &[String]) -> Result<Vec<bool>> {
        check_names("node", names, self.node_names())?;
        Ok(self.descendants(names))
    }

    /// A copy without the materials and nodes called `names`. Indices of nodes and materials hold.
    pub fn without(&self, names: &[String]) -> Result<Self> {
        check_names("material or node", names, self.material_names().chain(self.node_names()))
            .context("in `hide`")?;
        let hidden_nodes = self.descendants(names);
        let hidden_materials: Vec<bool> =
            self.mesh.materials.iter().map(|m| names.contains(&m.name)).collect();
        let mut model = self.clone();
        (model.mesh.triangles, model.node_of_triangle) =
            std::iter::zip(&self.mesh.triangles, &self.node_of_triangle)
                .filter(|&(triangle, &node)| {
                    !hidden_materials[triangle.material as usize] && !hidden_nodes[node as usize]
                })
                .map(|(&triangle, &node)| (triangle, node))
                .unzip();
        model.lights.retain(|&(node, _)| !hidden_nodes[node as usize]);
        Ok(model)
    }

    fn material_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.mesh.materials.iter().map(|material| material.name.as_str())
    }

    fn node_names(&self) -> impl Iterator<Item = &str> + Clone {
        self.nodes.iter().map(|node| node.name.as_str())
    }

    fn descendants(&self, names: &[String]) -> Vec<bool> {
        let mut children = vec![Vec::new(); self.nodes.len()];
        for (index, node) in self.nodes.iter().enumerate() {
            if let Some(parent) = node.parent {
                children[parent as usize].push(index);
            }
        }
        let mut found = vec![false; self.nodes.len()];
        let mut pending: Vec<usize> =
            (0..self.nodes.len()).filter(|&i| names.contains(&self.nodes[i].name)).collect();
        while let Some(index) = pending.pop() {
            found[index] = true;
            pending.append(&mut children[index]);
        }
        found
    }
}

fn check_names<'a>(
    kind: &str,
    names: &[String],
    known: impl Iterator<Item = &'a str> + Clone,
) -> Result<()> {
    match names.iter().find(|&name| !known.clone().any(|other| other == name)) {
        Some(name) => Err(names::unknown(kind, name, known)),
        None => Ok(()),
    }
}

/// Loads each file once, and gathers what the user should hear about them.
#[derive(Debug, Default)]
pub struct ModelCache {
    models: HashMap<Source, Arc<Model>>,
    pub warnings: Vec<String>,
    pub files: Vec<PathBuf>,
}

impl ModelCache {
    /// One for another thread, which starts with the same models and nothing to tell.
    pub fn branch(&self) -> Self {
        Self { models: self.models.clone(), ..Self::default() }
    }

    pub fn merge(&mut self, branch: Self) {
        self.models.extend(branch.models);
        self.warnings.extend(branch.warnings);
        self.files.extend(branch.files);
    }

    /// The model in `source`, less the materials and nodes called `hide`.
    pub fn get(&mut self, source: &Source, hide: &[String]) -> Result<Arc<Model>> {
        if !self.models.contains_key(source) {
            let model = Model::load(source)?;
            self.warnings
                .extend(model.warnings.iter().map(|warning| format!("{source}: {warning}")));
            self.files.extend_from_slice(&model.files);
            self.models.insert(source.clone(), Arc::new(model));
        }
        let model = &self.models[source];
        if hide.is_empty() { Ok(Arc::clone(model)) } else { model.without(hide).map(Arc::new) }
    }
}
