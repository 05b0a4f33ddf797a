//! Shells round a building that face inwards, such as a toon outline or a sky dome. Their faces are
//! culled from outside, so they are no part of its walls.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::air::sky_rays;
use super::facet::{Facet, facets};
use crate::geometry::solid::Solid;
use crate::mesh::{Material, Mesh};

/// Rays from each side of a facet.
const RAYS: usize = 16;

/// The most facets that are tested.
const MOST_FACETS: usize = 400;

/// For each triangle, whether it belongs to a connected piece that covers much of `glass` and that
/// the camera sees through. `None` if there is no such piece.
pub fn around(mesh: &Mesh, solid: &Solid, glass: &[Facet]) -> Option<Vec<bool>> {
    let upright: Vec<&Facet> = glass.iter().filter(|it| it.is_upright() && !it.is_rim).collect();
    let sample = upright.par_iter().step_by(upright.len() / MOST_FACETS + 1);
    let seen: Vec<Vec<usize>> = sample.filter_map(|facet| covers(solid, facet)).collect();
    // A few covered panes are more likely behind a wall that is wound the wrong way.
    let covered = seen.iter().filter(|covers| !covers.is_empty()).count();
    if 3 * covered <= seen.len() {
        return None;
    }
    let met: HashSet<usize> = seen.into_iter().flatten().collect();
    let materials: HashSet<u32> = met.iter().map(|&n| mesh.triangles[n].material).collect();
    let alike =
        (0..mesh.triangles.len()).filter(|&n| materials.contains(&mesh.triangles[n].material));
    let candidates = facets(solid, alike);
    let is_met = |facet: &&Facet| facet.triangles.iter().any(|triangle| met.contains(triangle));
    let pieces: HashSet<usize> =
        candidates.iter().filter(is_met).map(|facet| facet.piece).collect();
    let mut is_shell = vec![false; mesh.triangles.len()];
    for facet in candidates.iter().filter(|facet| pieces.contains(&facet.piece)) {
        facet.triangles.iter().for_each(|&triangle| is_shell[triangle] = true);
    }
    Some(is_shell)
}

/// Keeps a shell from shading all that is inside it. `mesh` was made from `model`, in which the shell's
/// triangles are marked.
pub fn let_light_through(mesh: &mut Mesh, model: &Mesh, is_shell: &[bool]) {
    let marked = model.triangles.iter().zip(is_shell).filter(|pair| *pair.1);
    let shell: HashSet<[u32; 3]> = marked.map(|pair| pair.0.corners).collect();
    let mut shadowless = HashMap::new();
    for triangle in mesh.triangles.iter_mut().filter(|it| shell.contains(&it.corners)) {
        triangle.material = *shadowless.entry(triangle.material).or_insert_with(|| {
            let material = mesh.materials[triangle.material as usize].clone();
            mesh.materials.push(Material { casts_shadows: false, ..material });
            mesh.materials.len() as u32 - 1
        });
    }
}

/// The culled triangles through which a facet is seen: none if it stands in the open, and `None`
/// if it cannot be seen at all.
fn covers(solid: &Solid, facet: &Facet) -> Option<Vec<usize>> {
    let points = facet.samples(solid, RAYS);
    let rays = [facet.normal, -facet.normal].into_iter().flat_map(|side| sky_rays(&points, side));
    let (open, covered): (Vec<_>, Vec<_>) = rays
        .filter(|&(origin, way)| solid.is_seen_along(origin, way))
        .partition(|&(origin, way)| solid.escapes(origin, way));
    if covered.len() < 3 * open.len().max(1) {
        return (!open.is_empty()).then(Vec::new);
    }
    let hits = covered.into_iter().flat_map(|(origin, way)| solid.hits(origin, way, f32::MAX));
    Some(hits.map(|(_, triangle)| triangle).filter(|&triangle| solid.blocks(triangle)).collect())
}
