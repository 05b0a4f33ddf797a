//! Places a scene file's city, buildings and ground in one world.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::{Context, Result, ensure};

use super::ground;
use crate::city;
use crate::hash::Chance;
use crate::placement::building::{Buildings, GlassGuess};
use crate::rooms::Catalogue;
use crate::scene::file::{BuildingEntry, SceneFile};
use crate::scene::site::Site;
use crate::scene::sky::Sky;
use crate::scene::world::World;

pub fn outdoors(
    file: &SceneFile,
    sky: Sky,
    catalogue: &mut Catalogue,
    warnings: &mut Vec<String>,
) -> Result<World> {
    let season = sky.site.as_ref().map(Site::season).unwrap_or_default();
    let mut world = World { sky, season, ..World::default() };
    let chance = Chance::new(file.seed);
    if let Some(entry) = &file.city {
        city::generate(&mut world, entry, catalogue, chance, warnings)
            .with_context(|| format!("{}: [city]", file.source))?;
    }
    let mut buildings = Buildings::default();
    // Each model with its guessed glass, so that many tables which name it cost no more than one.
    let mut models = HashMap::new();
    for (index, entry) in file.buildings.iter().enumerate() {
        let place = format!("{}: building {}", file.place(entry.line), entry.model);
        let chance = chance.about("building").part(index as i64);
        let known_shapes = world.shapes.len();
        let mut notices = Vec::new();
        let mut add = || {
            let (model, guess) = match models.entry((&entry.model, &entry.hide, entry.up)) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(vacant) => {
                    let source = file.source.sibling(&entry.model);
                    vacant.insert((catalogue.models.get(&source, &entry.hide, entry.up)?, None))
                }
            };
            ensure!(!model.mesh.triangles.is_empty(), "it has no triangles");
            if !model.animations.of_node.is_empty() {
                notices.push("animations are ignored: a building is in its rest pose".to_owned());
            }
            let glass = entry.glass.clone().unwrap_or_else(|| {
                let guess: &GlassGuess = guess.get_or_insert_with(|| GlassGuess::new(model));
                notices.push(match (&guess.names[..], guess.by_node) {
                    ([], _) => "no `glass` is given, and nothing looks like panes, so it has no rooms; check `up`, or give `glass = []`".to_owned(),
                    (names, true) => format!("no `glass` is given; using the most pane-like nodes, {names:?}"),
                    (names, false) => format!("no `glass` is given; using the most pane-like materials, {names:?}"),
                });
                guess.names.clone()
            });
            world.cameras.extend(super::cameras::of(model, entry));
            let entry = BuildingEntry { glass: Some(glass), ..entry.clone() };
            buildings.place(&mut world, model, &entry, catalogue, chance, &mut notices)
        };
        add().context(place.clone())?;
        super::buildings::part_faces(&mut world, known_shapes);
        warnings.extend(notices.iter().map(|notice| format!("{place}: {notice}")));
    }
    if let Some(entry) = &file.ground {
        ground::add(&mut world, entry);
    }
    Ok(world)
}
