//! What is done to a scene's buildings before and after they are placed.

use std::collections::HashSet;

use anyhow::{Context, Result, ensure};
use glam::{DVec3, Vec3};

use crate::geometry::back_to_back::BackToBack;
use crate::import::limits;
use crate::import::memory::{Cost, MeshSize};
use crate::rooms::Catalogue;
use crate::scene::file::SceneFile;
use crate::scene::world::{Shape, World};

/// Checks every building's model from its counts, before the first is loaded.
pub fn check_sizes(file: &SceneFile, catalogue: &mut Catalogue) -> Result<()> {
    let (mut total, mut seen) = (MeshSize::default(), HashSet::new());
    for entry in &file.buildings {
        // Buildings that differ only in where they stand share their triangles.
        let scale = format!("{:?}", entry.scale);
        if seen.insert((&entry.model, &entry.hide, &entry.glass, entry.up, scale)) {
            let place = || format!("{}: building {}", file.place(entry.line), entry.model);
            let size =
                catalogue.models.mesh_size(&file.source.sibling(&entry.model), &[], entry.up);
            total = total + size.with_context(place)?;
            ensure!(
                total.triangles <= limits::BUILDING_TRIANGLES,
                "{}: with it the buildings have {} triangles, and the limit is {}",
                place(),
                total.triangles,
                limits::BUILDING_TRIANGLES
            );
        }
    }
    Cost::BUILD.check(total).with_context(|| file.source.to_string())
}

/// Parts the back-to-back faces of the building that was placed last, if its shape is new: not
/// among the first `known_shapes`. Its panes have been found by now, so they are not disturbed.
pub fn part_faces(world: &mut World, known_shapes: usize) {
    let Some(instance) = world.instances.last() else { return };
    let axes = instance.world_from_shape.matrix3;
    let scale = Vec3::from(DVec3::AXES.map(|axis| (axes * axis).length() as f32));
    for Shape { mesh, window_of_triangle, .. } in &mut world.shapes[known_shapes..] {
        BackToBack::find(mesh, scale, |triangle| window_of_triangle[triangle].is_some()).part(mesh);
    }
}
