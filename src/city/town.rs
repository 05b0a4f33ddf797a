//! Makes a block in detail, whenever it is asked for.

use std::collections::{HashMap, HashSet};

use anyhow::Result;

use super::assembly::{Assembly, Piece};
use super::kit::{Form, Kit};
use super::plan::Plan;
use super::traffic::Car;
use crate::hash::Chance;
use crate::interiors::Schedule;
use crate::scene::cells::{Cell, CellMaker};
use crate::scene::site::Season;
use crate::scene::traffic::Vehicle;
use crate::scene::world::{Instance, OutdoorLight};

/// The radius of the kit's lamps, in metres. They are points in glTF, and each stands for a lantern
/// or a fitting of this size.
const LAMP_RADIUS: f32 = 0.4;

/// The hours between which outdoor lamps come on, and the hour at which they go off.
const LIGHTING_UP: [f32; 2] = [18.15, 18.45];
const LIGHTS_OUT: f32 = 5.8;

pub fn lighting(owner: Chance, power: bool, season: Season) -> Schedule {
    let on = owner.about("lighting up").between(LIGHTING_UP[0], LIGHTING_UP[1]);
    if power { season.all_night(on, LIGHTS_OUT) } else { Schedule::Never }
}

#[derive(Debug)]
pub struct Town {
    pub kit: Kit,
    pub forms: Vec<Form>,
    pub blocks: [u32; 2],
    pub chance: Chance,
    pub power: bool,
    pub season: Season,
    pub traffic: bool,
    /// The identities of the buildings that have no power.
    pub outages: HashSet<Chance>,
    /// For each module that is used, its place among the world's shapes.
    pub shapes: HashMap<usize, u32>,
    /// The index of the first window of each piece of each building, by block.
    pub first_windows: Vec<Vec<u32>>,
}

impl CellMaker for Town {
    fn make(&self, index: usize) -> Result<Cell> {
        let plan = Plan::new(&self.kit, self.blocks, self.chance);
        let block = plan.block(plan.cell(index))?;
        let mut cell = Cell::default();
        if !block.is_landmark {
            self.add_unglazed(&mut cell, &block.ground);
        }
        let mut first_windows = self.first_windows[index].iter();
        for building in &block.buildings {
            let power = self.power && !self.outages.contains(&building.chance);
            for (piece, &first_window) in building.pieces.iter().zip(&mut first_windows) {
                self.add(
                    &mut cell,
                    piece,
                    first_window,
                    lighting(building.chance, power, self.season),
                );
            }
        }
        for Car { piece, route, start, speed } in block.cars.into_iter().filter(|_| self.traffic) {
            let instance =
                self.instance(&piece, 0, lighting(block.ground.chance, true, self.season));
            let lights = self.forms[piece.module].lights.clone();
            cell.vehicles.push(Vehicle { instance, lights, route, start, speed });
        }
        Ok(cell)
    }
}

impl Town {
    pub fn add_unglazed(&self, cell: &mut Cell, assembly: &Assembly) {
        for piece in &assembly.pieces {
            self.add(cell, piece, 0, lighting(assembly.chance, self.power, self.season));
        }
    }

    fn add(&self, cell: &mut Cell, piece: &Piece, first_window: u32, glow: Schedule) {
        let glow = if piece.wired { glow } else { Schedule::Never };
        if glow != Schedule::Never {
            let (instance, lights) =
                (cell.instances.len() as u32, &self.forms[piece.module].lights);
            cell.lights.extend(lights.iter().map(|&light| OutdoorLight {
                instance,
                light,
                radius: LAMP_RADIUS,
            }));
        }
        cell.instances.push(self.instance(piece, first_window, glow));
    }

    fn instance(&self, piece: &Piece, first_window: u32, glow: Schedule) -> Instance {
        Instance {
            shape: self.shapes[&piece.module],
            world_from_shape: piece.world_from_module,
            first_window,
            tints: piece.tints,
            glow,
            slide: piece.coursing.slide(self.kit.grid),
        }
    }
}
