//! Places a scene file's city and buildings in one world.

use anyhow::{Context, Result, ensure};

use crate::city;
use crate::interiors::hash::Chance;
use crate::placement::building::{Buildings, likely_glass, pane_scores};
use crate::rooms::Catalogue;
use crate::scene::file::{BuildingEntry, SceneFile};
use crate::scene::world::World;

pub fn outdoors(
    file: &SceneFile,
    catalogue: &mut Catalogue,
    warnings: &mut Vec<String>,
) -> Result<World> {
    let mut world = World::default();
    let chance = Chance::new(file.seed);
    if let Some(entry) = &file.city {
        city::generate(&mut world, entry, catalogue, chance, warnings)
            .with_context(|| format!("{}: [city]", file.source))?;
    }
    let mut buildings = Buildings::default();
    for (index, entry) in file.buildings.iter().enumerate() {
        let place = format!("{}: building {}", file.place(entry.line), entry.model);
        let chance = chance.about("building").part(index as i64);
        let known_shapes = world.shapes.len();
        let mut notices = Vec::new();
        let mut add = || {
            let model =
                catalogue.models.get(&file.source.sibling(&entry.model), &entry.hide, entry.up)?;
            ensure!(!model.mesh.triangles.is_empty(), "it has no triangles");
            if !model.animations.of_node.is_empty() {
                notices.push("animations are ignored: a building is in its rest pose".to_owned());
            }
            let glass = entry.glass.clone().unwrap_or_else(|| {
                let glass = likely_glass(&model, &pane_scores(&model));
                notices.push(format!(
                    "no `glass` is given; using the most pane-like materials, {glass:?}"
                ));
                glass
            });
            let entry = BuildingEntry { glass: Some(glass), ..entry.clone() };
            buildings.place(&mut world, &model, &entry, catalogue, chance, &mut notices)
        };
        add().context(place.clone())?;
        super::buildings::part_faces(&mut world, known_shapes);
        warnings.extend(notices.iter().map(|notice| format!("{place}: {notice}")));
    }
    Ok(world)
}
