//! From the names of a model's glass to its panes.

use std::collections::HashSet;

use anyhow::{Context, Result};
use glam::Vec3;

use super::facet::facets;
use super::painted_frame::PaintedFrames;
use super::pane::{self, Pane};
use super::rectangle::Rectangle;
use super::shell;
use crate::geometry::solid::Solid;
use crate::import::model::Model;
use crate::import::names;

/// A model in building space, with the glass that faces the open air.
pub struct Glazing {
    pub solid: Solid,
    /// For each triangle, whether it is glass, be it part of a pane or not.
    pub(super) is_glass: Vec<bool>,
    /// For each triangle, whether it is part of a culled shell, if there is one.
    pub(super) is_shell: Option<Vec<bool>>,
    pub(super) frames: PaintedFrames,
    pub(super) panes: Vec<Pane>,
    /// Warnings about glass that is part of no pane.
    pub(super) warnings: Vec<String>,
}

impl Glazing {
    /// `glass` and `not_glass` are as in the scene file.
    pub fn new(model: &Model, glass: &[String], not_glass: &[String], scale: Vec3) -> Result<Self> {
        let mut warnings = Vec::new();
        let mut is_glass = named_triangles(model, glass, &mut warnings).context("in `glass`")?;
        let excepted = model.nodes_under(not_glass).context("in `not_glass`")?;
        for (is_glass, &node) in is_glass.iter_mut().zip(&model.node_of_triangle) {
            *is_glass &= !excepted[node as usize];
        }
        let frames = PaintedFrames::find(&model.mesh, &mut is_glass);
        let mut solid = Solid::new(&model.mesh, scale, |triangle| is_glass[triangle]);
        let facets = facets(&solid, (0..is_glass.len()).filter(|&triangle| is_glass[triangle]));
        let is_shell = shell::around(&model.mesh, &solid, &facets);
        if let Some(is_shell) = &is_shell {
            solid.ignore(is_shell);
        }
        let panes = pane::find(&solid, facets, &mut warnings);
        Ok(Self { solid, is_glass, is_shell, frames, panes, warnings })
    }

    /// One for each flat piece of each pane.
    pub fn sheets(&self) -> Vec<Rectangle> {
        let facets = self.panes.iter().flat_map(|pane| &pane.facets);
        facets.map(|facet| facet.rectangle(&self.solid)).collect()
    }

    /// One for each pane.
    pub fn rectangles(&self) -> impl Iterator<Item = Rectangle> + Clone {
        self.panes.iter().map(|pane| pane.rectangle)
    }
}

/// For each triangle, whether its material or its node is one of `glass`. A name that both a
/// material and a node have means the material, since a node called "Window" often holds frames too.
fn named_triangles(
    model: &Model,
    glass: &[String],
    warnings: &mut Vec<String>,
) -> Result<Vec<bool>> {
    let materials = || model.mesh.materials.iter().map(|material| material.name.as_str());
    let known = materials().chain(model.nodes.iter().map(|node| node.name.as_str()));
    let known: HashSet<&str> = known.collect();
    if let Some(name) = glass.iter().find(|name| !known.contains(name.as_str())) {
        return Err(names::unknown("material or node", name, known));
    }
    let (of_materials, of_nodes): (Vec<String>, Vec<String>) =
        glass.iter().cloned().partition(|name| materials().any(|other| other == name));
    let (is_material, is_node) =
        (model.materials_named(&of_materials)?, model.nodes_under(&of_nodes)?);

    let mut used = HashSet::new();
    let mut is_drawn = vec![false; model.nodes.len()];
    let mut has_triangles = vec![false; is_material.len()];
    for (triangle, &node) in model.mesh.triangles.iter().zip(&model.node_of_triangle) {
        has_triangles[triangle.material as usize] = true;
        let mut next = Some(node as usize);
        while let Some(node) = next.filter(|&node| !std::mem::replace(&mut is_drawn[node], true)) {
            used.insert(model.nodes[node].name.as_str());
            next = model.nodes[node].parent.map(|parent| parent as usize);
        }
    }
    used.extend(materials().zip(has_triangles).filter_map(|(name, has)| has.then_some(name)));
    let unused = glass.iter().filter(|name| !used.contains(name.as_str()));
    warnings
        .extend(unused.map(|name| format!("the glass `{name}` has no triangles, or is hidden")));

    Ok((model.mesh.triangles.iter().zip(&model.node_of_triangle))
        .map(|(triangle, &node)| is_material[triangle.material as usize] || is_node[node as usize])
        .collect())
}
