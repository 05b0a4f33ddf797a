//! A glTF file's default scene, flattened.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use glam::{Affine3A, DAffine3, DMat3, DVec3};
use serde::Deserialize;

use crate::geometry::transform::Transform;
use crate::import::animation::Animations;
use crate::import::cache::Importer;
use crate::import::names;
use crate::import::source::Source;
use crate::mesh::{Light, Material, Mesh};

/// Ends the name of the material that holds the solid triangles of a partly transmissive one.
pub const SOLID_SUFFIX: &str = " (solid)";

#[derive(Clone, Debug, Default)]
pub struct Model {
    /// Where model space has its origin, in the file's coordinates. It is zero unless the model
    /// lies so far out that single precision would lose its detail.
    pub origin: DVec3,
    /// In model space, with the winding put right under mirrored nodes. Every material has a name.
    pub mesh: Mesh,
    /// Materials with `KHR_materials_transmission`, each with the index of the blended material
    /// that stands for it in `mesh`.
    pub transmissive: Vec<(usize, Material)>,
    /// For each triangle, an index into `nodes`. No vertex is shared between nodes.
    pub node_of_triangle: Vec<u32>,
    /// In the file's order, then one for each GPU instance.
    pub nodes: Vec<Node>,
    /// Each with its node; in model space.
    pub lights: Vec<(u32, Light)>,
    pub cameras: Vec<Camera>,
    pub animations: Animations,
    pub warnings: Vec<String>,
    /// Its file and all that this names on disk, even the images that are not used.
    pub files: Vec<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub name: String,
    pub parent: Option<u32>,
    /// In the rest pose.
    pub model_from_node: Affine3A,
}

/// It looks along its node's -Z, with +Y up.
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    pub name: String,
    pub node: u32,
    /// Vertical, in degrees, if it has perspective.
    pub fov: Option<f32>,
    /// That of its picture in model units, if it is orthographic.
    pub height: Option<f32>,
}

/// The axis of a file that points at the sky.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
pub enum Up {
    #[default]
    #[serde(rename = "+y", alias = "+Y", alias = "y", alias = "Y")]
    PlusY,
    #[serde(rename = "+z", alias = "+Z", alias = "z", alias = "Z")]
    PlusZ,
}

impl Model {
    /// The model with `up` turned to +Y, about the file's own origin.
    pub fn upright(mut self, up: Up) -> Self {
        if up == Up::PlusY {
            return self;
        }
        let turn = DAffine3::from_mat3(DMat3::from_cols(DVec3::X, DVec3::NEG_Z, DVec3::Y));
        let transform = Transform::new(turn);
        self.origin = turn.transform_point3(self.origin);
        self.mesh.vertices.iter_mut().for_each(|vertex| *vertex = transform.vertex(vertex));
        self.lights.iter_mut().for_each(|(_, light)| *light = transform.light(light));
        for node in &mut self.nodes {
            node.model_from_node = turn.as_affine3a() * node.model_from_node;
        }
        for animation in self.animations.of_node.values_mut().map(Arc::make_mut) {
            animation.model_from_parent = turn * animation.model_from_parent;
            animation.node_from_model *= turn.inverse();
        }
        self
    }

    /// Loads a model that is part of no scene. It may read under its own folder only.
    pub fn load(source: &Source) -> Result<Self> {
        Importer::default().model(source)
    }

    /// The mesh's materials as a room draws them.
    pub fn room_materials(&self) -> Vec<Material> {
        let mut materials = self.mesh.materials.clone();
        for (index, material) in &self.transmissive {
            materials[*index] = material.clone();
        }
        materials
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
        let is_hidden = |material: &str| {
            let whole = material.strip_suffix(SOLID_SUFFIX).unwrap_or(material);
            names.iter().any(|name| name == material || name == whole)
        };
        let hidden_materials: Vec<bool> = self.material_names().map(is_hidden).collect();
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
