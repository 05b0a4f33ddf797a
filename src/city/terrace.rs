//! Four rows of houses round a court.
//!
//! Row space has its origin at the left end of the building line, and the street towards +Z.

use anyhow::{Result, ensure};
use glam::{DAffine3, DVec3, Vec3};

use super::assembly::{Assembly, pose};
use super::house::{End, House};
use super::kit::{Kit, Style};
use crate::hash::Chance;

const GEORGIAN: &str = "georgian";
const TENEMENT: &str = "tenement";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quarter {
    Georgian,
    Tenements,
    /// Its south side is shops to the west and town houses to the east.
    HighStreet,
    /// Georgian and of the least height, so that the sun reaches the street north of it.
    Low,
}

/// Houses that were built together, to one height and from one quarry.
struct Terrace<'a> {
    style: &'a Style,
    stack: &'a [String],
    stone: Vec3,
    chance: Chance,
}

/// The long rows, facing south and north, take the corners, and each is two terraces.
pub fn block(
    kit: &Kit,
    quarter: Quarter,
    world_from_block: DAffine3,
    chance: Chance,
) -> Result<Vec<Assembly>> {
    let grid = kit.grid;
    let mut houses = Vec::new();
    for side in 0..4 {
        let chance = chance.about("row").part(side);
        let is_long = side % 2 == 0;
        let (length, out) = if is_long {
            (grid.plot.x, grid.plot.y / 2.0)
        } else {
            (grid.plot.y - 2.0 * grid.depth, grid.plot.x / 2.0)
        };
        let world_from_row = world_from_block
            * pose(DVec3::ZERO, 90.0 * side as f64)
            * pose(DVec3::new(-length / 2.0, 0.0, out), 0.0);
        let units = grid.units(length);
        let runs = if is_long {
            let split = units / 2 - 6 + chance.about("split").index(13);
            vec![(0..split, [End::Street, End::Wall]), (split..units, [End::Wall, End::Street])]
        } else {
            vec![(0..units, [End::Wall; 2])]
        };
        // The short rows hide the backs of the long ones at both ends.
        let hidden = if is_long { grid.depth } else { 0.0 };
        for ((run, ends), half) in runs.into_iter().zip(0..) {
            let terrace = Terrace::drawn(kit, quarter, (side, half), chance.part(half))?;
            let mut left = run.start as f64 * grid.unit;
            let plans = terrace.plans(kit, run.len(), ends)?;
            for (index, columns) in plans.iter().enumerate() {
                let house = House {
                    kit,
                    style: terrace.style,
                    stack: terrace.stack,
                    columns,
                    ends: [
                        if index == 0 { ends[0] } else { End::Shared },
                        if index + 1 == plans.len() { ends[1] } else { End::Shared },
                    ],
                    open_back: hidden - left..length - hidden - left,
                    world_from_house: world_from_row * pose(DVec3::X * left, 0.0),
                };
                left += house.width()?;
                houses.push(house.build(terrace.shell(kit, index)?)?);
            }
        }
    }
    Ok(houses)
}

impl<'a> Terrace<'a> {
    /// `place` is the side of the block, anticlockwise from the south, and the half of that side.
    fn drawn(kit: &'a Kit, quarter: Quarter, place: (i64, i64), chance: Chance) -> Result<Self> {
        let tenement_share = match (quarter, place) {
            (Quarter::Low, _) | (Quarter::HighStreet, (0, 1)) => 0.0,
            (Quarter::HighStreet, (0, 0)) => 1.0,
            (Quarter::Georgian, _) => 0.15,
            (Quarter::Tenements | Quarter::HighStreet, _) => 0.75,
        };
        let is_tenement = chance.about("style").unit() < tenement_share;
        let style = kit.style(if is_tenement { TENEMENT } else { GEORGIAN })?;
        let stack = match (quarter, place) {
            (Quarter::Low, _) => &style.stacks[0],
            (Quarter::HighStreet, (0, _)) => &style.stacks[style.stacks.len() / 2],
            _ => chance.about("stack").pick(&style.stacks),
        };
        Ok(Self { style, stack, stone: kit.colour("stone", chance)?, chance })
    }

    /// An empty house, which has weathered in its own way.
    fn shell(&self, kit: &Kit, index: usize) -> Result<Assembly> {
        let chance = self.chance.about("house").part(index as i64);
        let mut shell = Assembly::new(kit, chance)?;
        let stone = self.stone.lerp(shell.tints[0], 0.55);
        shell.tints[0] = stone * chance.about("soot").between(0.7, 1.1);
        shell.frame = *chance.about("bars").pick(&self.style.frames);
        Ok(shell)
    }

    /// The columns of houses that are `units` wide in all, with a corner column at a street end.
    fn plans(&self, kit: &Kit, units: usize, ends: [End; 2]) -> Result<Vec<Vec<&'a str>>> {
        let mut options = Vec::new();
        for plan in &self.style.plans {
            let columns: Vec<&str> = plan.iter().map(String::as_str).collect();
            let widths = columns.iter().map(|column| House::column_width(kit, column));
            let width = kit.grid.units(widths.sum::<Result<f64>>()?);
            options.push((width, columns.iter().rev().copied().collect()));
            options.push((width, columns));
        }
        let mut fillable = vec![true];
        for total in 1..=units {
            let fits = |width: usize| total.checked_sub(width).is_some_and(|rest| fillable[rest]);
            fillable.push(options.iter().any(|&(width, _)| fits(width)));
        }
        let mut plans: Vec<Vec<&str>> = Vec::new();
        let mut left = units;
        while left > 0 {
            let at_corner = plans.is_empty() && ends.contains(&End::Street);
            let fitting: Vec<_> = (options.iter())
                .filter(|(width, _)| left.checked_sub(*width).is_some_and(|rest| fillable[rest]))
                .filter(|(_, columns)| !at_corner || columns[0] == self.style.corner)
                .collect();
            ensure!(!fitting.is_empty(), "no {} houses fill {units} units", self.style.name);
            let (width, columns) = self.chance.about("plan").part(left as i64).pick(&fitting);
            plans.push(columns.clone());
            left -= width;
        }
        if ends[1] == End::Street {
            plans.reverse();
            plans.iter_mut().for_each(|columns| columns.reverse());
        }
        Ok(plans)
    }
}
