//! Buildings from models: their glass becomes windows, and rooms are put behind those.
//!
//! All the geometry is worked out in *building space*: the model scaled to metres, but not yet
//! turned or moved. Where a building stands therefore changes nothing about its rooms.
//!
//! ```text
//! facet -> air -> pane -> storeys -> cut -> chain -> grouping -> space -> layout -> assignment
//! ```

mod air;
mod chain;
mod cut;
mod facet;
mod grouping;
mod layout;
mod pane;
mod pane_score;
mod rectangle;
mod space;
mod storeys;
mod style;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};
use glam::{DQuat, Vec2, Vec3};

use crate::import::model::Model;
use crate::interiors::hash::Chance;
use crate::interiors::schedule::Schedule;
use crate::mesh::TINTS;
use crate::placement::assignment::{Assignment, Opening, Purpose, Slot};
use crate::rooms::Catalogue;
use crate::scene::file::BuildingEntry;
use crate::scene::world::{Instance, OutdoorLight, Room, World};
use layout::Layout;
pub use pane_score::{LEAST_SCORE, PaneScore, likely_glass, pane_scores};

/// When outdoor lights come on and go off, unless the scene file says.
const LIGHTS_ON: f32 = 18.25;
const LIGHTS_OFF: f32 = 5.75;

/// Places the buildings of one scene file in one [`World`]. Those that differ only in where they
/// stand and who lives in them are surveyed once and share their shape.
#[derive(Debug, Default)]
pub struct Buildings {
    surveyed: Vec<Surveyed>,
}

#[derive(Debug)]
struct Surveyed {
    entry: BuildingEntry,
    /// An index into [`World::shapes`].
    shape: u32,
    layout: Layout,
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
        let known = self.surveyed.iter().position(|other| same_shape(&other.entry, entry));
        if known.is_none() {
            let (mut shape, layout) = layout::survey(model, entry, catalogue)?;
            shape
                .mesh
                .materials
                .iter_mut()
                .for_each(|material| material.emissive *= entry.emission);
            warnings.extend_from_slice(&layout.warnings);
            self.surveyed.push(Surveyed {
                entry: entry.clone(),
                shape: world.shapes.len() as u32,
                layout,
            });
            world.shapes.push(shape);
        }
        let Surveyed { shape, layout, .. } =
            &self.surveyed[known.unwrap_or(self.surveyed.len() - 1)];

        let instance = world.instances.len() as u32;
        world.instances.push(Instance {
            shape: *shape,
            world_from_shape: entry.world_from_model(),
            first_window: world.windows.len() as u32,
            tints: [Vec3::ONE; TINTS],
            glow: glow(entry),
            slide: Vec2::ZERO,
        });
        let lights = (model.lights.iter().map(|&(_, light)| light))
            .chain(entry.lights.iter().map(|light| light.light()));
        world.lights.extend(lights.map(|light| OutdoorLight { instance, light }));
        furnish(world, layout, entry, catalogue, chance, warnings)
    }
}

fn same_shape(a: &BuildingEntry, b: &BuildingEntry) -> bool {
    (&a.model, &a.hide, &a.glass, &a.not_glass, &a.rooms)
        == (&b.model, &b.hide, &b.glass, &b.not_glass, &b.rooms)
        && (a.up, a.scale, a.storey, a.ground_floor, a.emission)
            == (b.up, b.scale, b.storey, b.ground_floor, b.emission)
}

fn glow(entry: &BuildingEntry) -> Schedule {
    let (on, off) = (entry.on.unwrap_or(LIGHTS_ON), entry.off.unwrap_or(LIGHTS_OFF));
    if !entry.power {
        Schedule::Never
    } else if (off - on).rem_euclid(24.0) == 0.0 {
        Schedule::Always
    } else {
        Schedule::Daily { on, off }
    }
}

fn furnish(
    world: &mut World,
    layout: &Layout,
    entry: &BuildingEntry,
    catalogue: &mut Catalogue,
    chance: Chance,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let Some(style) = &layout.style else { return Ok(()) };
    let (slots, openings) = with_overrides(layout, entry, catalogue)?;
    let assignment = Assignment {
        adjoining: &layout.adjoining,
        least_scale: style.least_scale(),
        occupancy: entry.occupancy,
        power: entry.power,
        frame: entry.frame,
        curtain: entry.curtains,
        ..Assignment::new(chance, &style.rooms)
    };
    let first_room = assignment.assign(world, catalogue, &slots, &openings)?.first_room as usize;
    warn_of_misfits(world, &world.rooms[first_room..], layout, assignment.least_scale, warnings);
    let yaw = f64::from(entry.yaw).to_radians();
    for room in &mut world.rooms[first_room..] {
        room.position = entry.position + DQuat::from_rotation_y(yaw) * room.position;
        room.yaw = (f64::from(room.yaw) + yaw).rem_euclid(std::f64::consts::TAU) as f32;
    }
    Ok(())
}

fn with_overrides(
    layout: &Layout,
    entry: &BuildingEntry,
    catalogue: &Catalogue,
) -> Result<(Vec<Slot>, Vec<Opening>)> {
    let (mut slots, mut openings) = (layout.slots.clone(), layout.openings.clone());
    for window in &entry.windows {
        let near = window.near.as_vec3() * entry.scale;
        let nearest = (layout.rectangles.iter().map(|glass| glass.distance(near)))
            .zip(&mut openings)
            .min_by(|a, b| a.0.total_cmp(&b.0));
        let Some((_, opening)) = nearest else { continue };
        opening.frame = window.frame.or(opening.frame);
        opening.curtain = window.curtains.or(opening.curtain);
        opening.openness = window.opening.or(opening.openness);
        if let Some(name) = &window.room {
            let offer = catalogue.find(name).context("in `window`")?;
            slots[opening.slot as usize].purpose = Purpose::Exactly(offer);
        }
    }
    Ok((slots, openings))
}

fn warn_of_misfits(
    world: &World,
    rooms: &[Room],
    layout: &Layout,
    least_scale: f32,
    warnings: &mut Vec<String>,
) {
    let kind = |room: &Room| &world.room_kinds[room.kind as usize];
    let shrunk = || rooms.iter().filter(|room| room.scale < least_scale);
    if let Some(smallest) = shrunk().min_by(|a, b| a.scale.total_cmp(&b.scale)) {
        warnings.push(format!(
            "{} of {} rooms had to be shrunk to fit, `{}` the most, to {:.0}% of its size",
            shrunk().count(),
            rooms.len(),
            kind(smallest).name,
            100.0 * smallest.scale
        ));
    }
    let too_deep = (rooms.iter().zip(&layout.far_sides))
        .filter(|(room, far_side)| kind(room).size.z * room.scale > **far_side + 0.05)
        .count();
    if too_deep > 0 {
        warnings.push(format!(
            "{too_deep} of {} rooms are deeper than the building, since none that is shallower would cover their glass",
            rooms.len()
        ));
    }
}
