//! Generated streets of the built-in kit.
//!
//! [`plan::Plan::block`] turns a seed and a block's coordinates into plain lists of modules.
//! [`generate`] visits every block once for its rooms, windows and HLOD proxy, and leaves a
//! [`town::Town`], which makes a block's modules again when the camera comes near.

mod assembly;
mod assignment;
mod hlod;
mod house;
mod kit;
mod office;
mod overrides;
mod plan;
mod survey;
mod terrace;
#[cfg(test)]
mod tests;
mod town;
mod traffic;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};
use glam::IVec2;
use rayon::prelude::*;

use crate::hash::Chance;
use crate::rooms::Catalogue;
use crate::scene::cells::{Cell, Cells, Census};
use crate::scene::file::CityEntry;
use crate::scene::world::{OutdoorLight, World};
use assignment::Assigner;
use kit::{Form, Kit};
use overrides::Overrides;
use plan::Plan;
use survey::Survey;
use town::{Town, lighting};

/// Every window, room and HLOD proxy is held in memory, at about 150 kB a block.
const MOST_BLOCKS: u32 = 64 * 64;

pub fn generate(
    world: &mut World,
    entry: &CityEntry,
    catalogue: &mut Catalogue,
    chance: Chance,
    warnings: &mut Vec<String>,
) -> Result<()> {
    let [along_x, along_z] = entry.blocks;
    ensure!(
        along_x * along_z <= MOST_BLOCKS,
        "`blocks` asks for {along_x} x {along_z}, and a city has at most {MOST_BLOCKS} blocks"
    );
    let (kit, season) = (Kit::built_in()?, world.season);
    let forms = Form::load_all(&kit, warnings)?;
    let plan = Plan::new(&kit, entry.blocks, chance);
    let overrides = Overrides::find(&plan, entry, catalogue)?;
    let offers = catalogue.entries();
    let assigner = Assigner {
        offers,
        kit: &kit,
        overrides: &overrides,
        occupancy: entry.occupancy,
        dusk_delay: season.dusk,
    };
    let cells: Vec<IVec2> = plan.cells().collect();
    let surveys =
        cells.par_iter().map(|&cell| Survey::of(plan.block(cell)?, &assigner, &forms, entry));
    let surveys: Vec<Survey> = surveys.collect::<Result<_>>()?;

    let mut fixed: Vec<_> = surveys.iter().filter_map(|survey| survey.landmark.clone()).collect();
    fixed.push(plan.outskirts()?);
    let mut is_used = vec![false; forms.len()];
    let in_fixed = fixed.iter().flat_map(|assembly| &assembly.pieces).map(|piece| &piece.module);
    for &module in surveys.iter().flat_map(|survey| &survey.modules).chain(in_fixed) {
        is_used[module] = true;
    }
    let shapes: HashMap<usize, u32> = (0..forms.len())
        .filter(|&module| is_used[module])
        .map(|module| (module, forms[module].add_to(&mut world.shapes, &kit.modules[module])))
        .collect();

    let (mut proxy, mut rooms) = (hlod::empty(lighting(chance, entry.power, season)), Vec::new());
    let (mut most, mut total, mut first_windows) =
        (Census::default(), Census::default(), Vec::new());
    for (mut survey, cell) in surveys.into_iter().zip(0..) {
        let (first_room, first_window) =
            ((world.rooms.len() + rooms.len()) as u32, world.windows.len() as u32);
        survey.assigned.renumber(first_room, first_window);
        rooms.extend(survey.assigned.rooms);
        world.windows.extend(survey.assigned.windows);
        world.pictured.extend(survey.assigned.pictured);
        first_windows.push(survey.first_windows.iter().map(|own| first_window + own).collect());
        survey.proxy.add_to(&mut proxy, cell, first_window);
        (most, total) =
            (most.combined(survey.census, usize::max), total.combined(survey.census, |a, b| a + b));
    }

    catalogue.place(rooms, world)?;

    let (corner, pitch) = (plan.corners()[0].as_dvec2() * kit.grid.pitch, kit.grid.pitch);
    let (blocks, power, traffic, outages) =
        (entry.blocks, entry.power, entry.traffic, overrides.outages);
    let town =
        Town { kit, forms, blocks, chance, power, season, traffic, outages, shapes, first_windows };
    let mut always = Cell::default();
    fixed.iter().for_each(|assembly| town.add_unglazed(&mut always, assembly));
    let first = world.instances.len() as u32;
    let placed = |light: OutdoorLight| OutdoorLight { instance: first + light.instance, ..light };
    world.lights.extend(always.lights.into_iter().map(placed));
    world.instances.extend(always.instances);
    let (counts, maker) = (blocks.into(), Box::new(town));
    world.cells = Some(Arc::new(Cells { counts, corner, pitch, most, total, proxy, maker }));
    Ok(())
}
