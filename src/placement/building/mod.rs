//! Buildings from models: their glass becomes windows, and rooms are put behind those.
//!
//! All the geometry is worked out in *building space*: model space scaled to metres, but not yet
//! turned or moved. Where a building stands therefore changes nothing about its rooms.
//!
//! ```text
//! glazing (facet, shell, air, pane) -> storeys -> cut -> interior, pinned
//!     -> chain -> grouping -> space -> separate -> layout -> furnish
//! ```

mod air;
mod chain;
mod cut;
mod facet;
mod furnish;
mod glazing;
mod grouping;
mod interior;
mod layout;
mod painted_frame;
mod pane;
mod pane_score;
mod pinned;
mod rectangle;
mod separate;
mod shell;
mod space;
mod storeys;
mod style;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use anyhow::Result;
use glam::{DVec3, Vec2, Vec3};

use crate::hash::Chance;
use crate::import::model::Model;
use crate::interiors::Schedule;
use crate::mesh::TINTS;
use crate::rooms::Catalogue;
use crate::scene::file::BuildingEntry;
use crate::scene::site::Season;
use crate::scene::world::{Instance, OutdoorLight, PlacedBuilding, World};
use furnish::{Furnishing, Kinds};
pub use glazing::Glazing;
pub use interior::OwnRooms;
use layout::Layout;
pub use pane_score::{GlassGuess, LEAST_SCORE, body_bounds, has_glass_word};
use pinned::Pin;
pub use rectangle::Rectangle;

/// When outdoor lights come on and go off, unless the scene file says.
const LIGHTS_ON: f32 = 18.25;
const LIGHTS_OFF: f32 = 5.75;

/// Places the buildings of one scene file in one [`World`]. Those that differ only in where they
/// stand and who lives in them are laid out once and share their shape.
#[derive(Default)]
pub struct Buildings {
    /// By [`layout_key`]; each with an index into [`World::shapes`].
    layouts: HashMap<String, (u32, Layout)>,
    kinds: Kinds,
}

impl Buildings {
    /// Adds `model`, from which `entry.hide` is already gone, with its rooms, windows and lights.
    pub fn place(
        &mut self,
        world: &mut World,
        model: &Model,
        entry: &BuildingEntry,
        catalogue: &mut Catalogue,
        chance: Chance,
        warnings: &mut Vec<String>,
    ) -> Result<()> {
        let pins = Pin::all(model, entry, catalogue)?;
        let (shape, layout) = match self.layouts.entry(layout_key(entry, &pins)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(vacant) => {
                let (mut shape, layout) = layout::lay_out(model, entry, &pins, catalogue)?;
                shape.mesh.materials.iter_mut().for_each(|it| it.emissive *= entry.emission);
                warnings.extend_from_slice(&layout.warnings);
                world.shapes.push(shape);
                vacant.insert((world.shapes.len() as u32 - 1, layout))
            }
        };

        let instance = world.instances.len() as u32;
        world.instances.push(Instance {
            shape: *shape,
            world_from_shape: entry.world_from_model(model.origin),
            first_window: world.windows.len() as u32,
            tints: [Vec3::ONE; TINTS],
            glow: glow(entry, world.season),
            slide: Vec2::ZERO,
        });
        let lights = layout.lights.iter();
        world.lights.extend(lights.map(|&(light, radius)| OutdoorLight {
            instance,
            light,
            radius,
        }));
        let furnishing = Furnishing { layout, entry, origin: model.origin, chance };
        let first_window = world.windows.len();
        furnishing.add_to(world, catalogue, &mut self.kinds, warnings)?;
        world.buildings.push(PlacedBuilding {
            windows: first_window..world.windows.len(),
            world_from_model: entry.world_from_model(DVec3::ZERO),
            keeps_interior: entry.keeps_interior(),
        });
        Ok(())
    }
}

/// All that a building's shape and layout depend on.
fn layout_key(entry: &BuildingEntry, pins: &[Pin]) -> String {
    let BuildingEntry { model, up, hide, glass, not_glass, rooms, lights, .. } = entry;
    let measures = (entry.scale, entry.storey, entry.ground_floor, entry.emission);
    format!(
        "{:?}",
        (model, up, hide, glass, not_glass, rooms, lights, measures, entry.interior, pins)
    )
}

/// When its outdoor lights, its emissive surfaces and the lamps of its kept rooms shine.
fn glow(entry: &BuildingEntry, season: Season) -> Schedule {
    let on = entry.on.unwrap_or((LIGHTS_ON + season.dusk).rem_euclid(24.0));
    let off = entry.off.unwrap_or((LIGHTS_OFF + season.dawn).rem_euclid(24.0));
    if !entry.power {
        Schedule::Never
    } else if entry.on.or(entry.off).is_none() {
        season.all_night(LIGHTS_ON, LIGHTS_OFF)
    } else if (off - on).rem_euclid(24.0) == 0.0 {
        Schedule::Always
    } else {
        Schedule::Daily { on, off }
    }
}
