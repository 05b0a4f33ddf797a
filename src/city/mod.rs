//! Generated streets of the built-in kit.
//!
//! [`plan::Plan::block`] turns a seed and a block's coordinates into plain lists of modules, and
//! [`generate`] adds each block in turn to a world.

mod assembly;
mod house;
mod kit;
mod letting;
mod office;
mod plan;
mod terrace;
#[cfg(test)]
mod tests;
mod traffic;
mod wishes;

use anyhow::{Result, ensure};

use crate::interior::hash::Chance;
use crate::interior::schedule::Schedule;
use crate::scene::file::CityEntry;
use crate::scene::room::Catalogue;
use crate::scene::world::{Instance, OutdoorLight, Vehicle, World};
use assembly::{Assembly, Piece};
use kit::{Kit, Shapes};
use letting::Letting;
use plan::Plan;
use wishes::Wishes;

/// The whole city is held in memory, at about a quarter of a megabyte a block.
const MOST_BLOCKS: u32 = 64 * 64;

/// The hours between which outdoor lamps come on, and the hour at which they go off.
const LIGHTING_UP: [f32; 2] = [18.15, 18.45];
const LIGHTS_OUT: f32 = 5.8;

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
    let kit = Kit::built_in()?;
    let plan = Plan::new(&kit, entry.blocks, chance);
    let wishes = Wishes::find(&plan, entry, catalogue, warnings)?;
    let letting = Letting { kit: &kit, wishes: &wishes, occupancy: entry.occupancy };
    let mut site = Site { world, shapes: Shapes::load(&kit, warnings)? };
    for cell in plan.cells() {
        let block = plan.block(cell)?;
        site.add_unglazed(&block.ground, entry.power);
        for building in &block.buildings {
            let power = entry.power && !wishes.outages.contains(&building.chance);
            let first_windows = letting.move_in(site.world, catalogue, building, power)?;
            for (piece, first_window) in building.pieces.iter().zip(first_windows) {
                site.add(piece, first_window, lighting(building.chance, power));
            }
        }
        for car in block.cars.into_iter().filter(|_| entry.traffic) {
            let instance = site.add(&car.piece, 0, lighting(block.ground.chance, true));
            let (route, start, speed) = (car.route, car.start, car.speed);
            site.world.vehicles.push(Vehicle { instance, route, start, speed });
        }
    }
    site.add_unglazed(&plan.outskirts()?, entry.power);
    Ok(())
}

fn lighting(owner: Chance, power: bool) -> Schedule {
    let on = owner.about("lighting up").between(LIGHTING_UP[0], LIGHTING_UP[1]);
    if power { Schedule::Daily { on, off: LIGHTS_OUT } } else { Schedule::Never }
}

/// The world under construction.
struct Site<'a> {
    world: &'a mut World,
    shapes: Shapes<'a>,
}

impl Site<'_> {
    fn add_unglazed(&mut self, assembly: &Assembly, power: bool) {
        for piece in &assembly.pieces {
            self.add(piece, 0, lighting(assembly.chance, power));
        }
    }

    /// Adds an instance and its lights, and returns its index.
    fn add(&mut self, piece: &Piece, first_window: u32, glow: Schedule) -> u32 {
        let glow = if piece.wired { glow } else { Schedule::Never };
        let instance = self.world.instances.len() as u32;
        let shape = self.shapes.index(self.world, piece.module, piece.coursing);
        let (world_from_shape, tints) = (piece.world_from_module, piece.tints);
        self.world.instances.push(Instance { shape, world_from_shape, first_window, tints, glow });
        if glow != Schedule::Never {
            let lights = self.shapes.lights(piece.module).iter();
            self.world.lights.extend(lights.map(|&light| OutdoorLight { instance, light }));
        }
        instance
    }
}
