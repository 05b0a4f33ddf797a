//! One house of a terrace: its columns stacked, and its back and ends closed.
//!
//! House space has its origin at the left end of the facade's foot, and the street towards +Z.

use std::ops::Range;

use anyhow::Result;
use glam::{DAffine3, DVec3};

use super::assembly::{Address, Assembly, Massing, pose};
use super::kit::{Coursing, Kit, Style};

const FRONT: i32 = 0;
const BACK: i32 = 1;
/// The left flank; the right is the next.
const FLANK: i32 = 2;

/// Metres from a house's edge to its drainpipe.
const PIPE_INSET: f64 = 0.12;

/// What a house has beside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// A house of the same terrace, with which it shares a wall.
    Shared,
    /// A building of any height.
    Wall,
    Street,
}

pub struct House<'a> {
    pub kit: &'a Kit,
    pub style: &'a Style,
    pub stack: &'a [String],
    pub columns: &'a [&'a str],
    /// Left and right.
    pub ends: [End; 2],
    /// The span of X in which no other building stands against its back.
    pub open_back: Range<f64>,
    pub world_from_house: DAffine3,
}

/// One level of the stack.
struct Storey<'a> {
    level: &'a str,
    floor: f64,
    height: f64,
    /// On the front, in the first bay.
    address: Address,
}

impl House<'_> {
    pub fn column_width(kit: &Kit, column: &str) -> Result<f64> {
        Ok(kit.typical(&format!("{column}.ground"))?.width)
    }

    pub fn width(&self) -> Result<f64> {
        self.columns.iter().map(|column| Self::column_width(self.kit, column)).sum()
    }

    pub fn build(&self, mut house: Assembly) -> Result<Assembly> {
        let storeys = self.storeys()?;
        let mut left = 0.0;
        for (column, bay) in self.columns.iter().zip(0..) {
            let span = left..left + Self::column_width(self.kit, column)?;
            for storey in &storeys {
                let address = Address { bay, ..storey.address };
                self.put(&mut house, column, storey, self.world_from_house, &span, address)?;
                self.put_back(&mut house, storey, &span, Address { facade: BACK, ..address })?;
            }
            left = span.end;
        }
        for side in 0..2 {
            self.close_end(&mut house, &storeys, side)?;
        }
        let eaves = storeys.last().map_or(0.0, |roof| roof.floor);
        for (z, yaw) in [(0.0, 0.0), (-self.kit.grid.depth, 180.0)] {
            let pipe = pose(DVec3::new(left - PIPE_INSET, eaves, z), yaw);
            house.add(self.kit, "drainpipe", self.world_from_house * pipe)?;
        }
        let size = DVec3::new(left, eaves, self.kit.grid.depth);
        house.massing =
            Some(Massing { world_from_box: self.world_from_house, size, ends: Some(self.ends) });
        Ok(house)
    }

    fn storeys(&self) -> Result<Vec<Storey<'_>>> {
        let mut floor = 0.0;
        let storeys = self.stack.iter().enumerate().map(|(index, level)| {
            let height = self.kit.typical(&format!("{}.{level}", self.style.corner))?.height;
            let address = Address {
                facade: FRONT,
                storey: index as i32,
                bay: 0,
                street_level: level == "ground",
                top_floor: index + 2 >= self.stack.len(),
            };
            floor += height;
            Ok(Storey { level, floor: floor - height, height, address })
        });
        storeys.collect()
    }

    /// Puts a column's module over a span of a wall that runs along +X and faces +Z.
    fn put(
        &self,
        house: &mut Assembly,
        column: &str,
        storey: &Storey,
        world_from_wall: DAffine3,
        span: &Range<f64>,
        address: Address,
    ) -> Result<()> {
        let foot = DVec3::new(span.start.midpoint(span.end), storey.floor, 0.0);
        let coursing = Coursing {
            across: self.kit.grid.units(2.0 * foot.x),
            up: address.storey as usize + house.chance.about("coursing").index(3),
        };
        let role = format!("{column}.{}", storey.level);
        house.add_at(self.kit, &role, world_from_wall * pose(foot, 0.0), address, coursing)?;
        Ok(())
    }

    fn put_back(
        &self,
        house: &mut Assembly,
        storey: &Storey,
        span: &Range<f64>,
        address: Address,
    ) -> Result<()> {
        if storey.height == 0.0 {
            return Ok(());
        }
        let grid = self.kit.grid;
        let slack = grid.unit / 2.0;
        let is_open =
            self.open_back.start - slack < span.start && span.end < self.open_back.end + slack;
        let role = format!(
            "{}-{}.{}",
            if is_open { "back" } else { "blind" },
            grid.units(span.end - span.start),
            if address.street_level { "ground" } else { "upper" },
        );
        let foot = DVec3::new(span.start.midpoint(span.end), storey.floor, -grid.depth);
        let world_from_module = self.world_from_house * pose(foot, 180.0);
        house.add_at(self.kit, &role, world_from_module, address, Coursing::default())?;
        Ok(())
    }

    /// `side` is 0 for the left end, which is the mirror image of a right end.
    fn close_end(&self, house: &mut Assembly, storeys: &[Storey], side: usize) -> Result<()> {
        let house_from_end = match side {
            0 => DAffine3::from_scale(DVec3::new(-1.0, 1.0, 1.0)),
            _ => pose(DVec3::X * self.width()?, 0.0),
        };
        let world_from_end = self.world_from_house * house_from_end;
        let eaves = pose(DVec3::Y * storeys.last().map_or(0.0, |roof| roof.floor), 0.0);
        let end = self.ends[side];
        if end == End::Street {
            house.add(self.kit, "street-gable", world_from_end * eaves)?;
            self.put_flank(house, storeys, side, world_from_end * pose(DVec3::ZERO, 90.0))?;
        } else if end == End::Wall || side == 1 {
            house.add(self.kit, "party-wall", world_from_end * eaves)?;
        }
        if end != End::Shared {
            self.end_area(house, world_from_end)?;
        }
        Ok(())
    }

    /// The wall on the side street. The windows nearest to the corner look into the front rooms.
    fn put_flank(
        &self,
        house: &mut Assembly,
        storeys: &[Storey],
        side: usize,
        world_from_flank: DAffine3,
    ) -> Result<()> {
        let (middle, depth) =
            (Self::column_width(self.kit, &self.style.flank)?, self.kit.grid.depth);
        let corner_bay = (side * (self.columns.len() - 1)) as i32;
        for storey in &storeys[..storeys.len() - 1] {
            let front_room = Address { bay: corner_bay, ..storey.address };
            self.put(
                house,
                &self.style.flank,
                storey,
                world_from_flank,
                &(0.0..middle),
                front_room,
            )?;
            let own_room = Address { facade: FLANK + side as i32, ..storey.address };
            self.put(
                house,
                &self.style.corner,
                storey,
                world_from_flank,
                &(middle..depth),
                own_room,
            )?;
        }
        self.end_area(house, world_from_flank)?;
        self.end_area(house, world_from_flank * pose(DVec3::X * depth, 0.0))
    }

    /// Rails off the end of a sunken area, in styles that have one.
    fn end_area(&self, house: &mut Assembly, world_from_end: DAffine3) -> Result<()> {
        let role = format!("{}.area-end", self.style.name);
        if self.kit.has(&role) {
            house.add(self.kit, &role, world_from_end)?;
        }
        Ok(())
    }
}
